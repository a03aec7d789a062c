package dev.graftsql.engine.execution;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Sink;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.table.RowOrder;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Write;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Runs its child into the sinks of a table's write, and commits. It gives no rows. */
public final class WriteExec extends BuiltInExec {
    private final Write write;
    private final RowOrder.Kind order;
    private final List<Integer> keys;

    /** {@code keys} are the positions of the order's columns. If it asks for sorted rows, the child gives them so. */
    public WriteExec(Write write, RowOrder.Kind order, List<Integer> keys, PhysicalPlan child) {
        super(List.of(child));
        this.write = write;
        this.order = order;
        this.keys = List.copyOf(keys);
    }

    @Override
    Pipeline start(OperatorRun run) {
        CommandContext command = run.command();
        try (TableWrite table = write.target().write(write.request())) {
            if (table.isNeeded()) {
                LongAdder rows = new LongAdder();
                feed(run, counting(table.begin(run), rows));
                table.complete();
                command.beginCommit();
                table.commit();
                command.wrote(rows.sum());
            }
        } catch (GraftException e) {
            throw e.at(write.origin());
        }
        return new Pipeline(List.of());
    }

    private void feed(OperatorRun run, Sink sink) {
        Pipeline rows = run.open(children().getFirst());
        if (order == RowOrder.Kind.ANY) {
            run.run(rows, sink);
            return;
        }
        if (order == RowOrder.Kind.SORTED || keys.isEmpty()) {
            try (BatchReader ordered = run.stream(rows)) {
                run.run(Pipeline.of(() -> List.of(() -> ordered)), sink);
            }
            return;
        }
        try (Clusters clusters = new Clusters(typesOf(children().getFirst().output()), keys, run.memory, run.tasks());
                BatchReader ordered = run.stream(rows)) {
            for (Batch batch; (batch = ordered.next()) != null; ) {
                clusters.add(batch);
            }
            run.run(Pipeline.of(clusters::splits), sink);
        }
    }

    private static Sink counting(Sink sink, LongAdder rows) {
        return () -> new BatchConsumer() {
            private final BatchConsumer own = sink.open();

            @Override
            public void accept(Batch batch) {
                own.accept(batch);
                rows.add(batch.size());
            }

            @Override
            public void finish() {
                own.finish();
            }
        };
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return List.of();
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new WriteExec(write, order, keys, children.getFirst());
    }

    @Override
    protected List<?> fields() {
        return List.of(write.target(), write.request());
    }

    @Override
    protected String details() {
        return write.label().substring(write.nodeName().length()).strip();
    }
}
