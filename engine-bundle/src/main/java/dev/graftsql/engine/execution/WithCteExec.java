package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.memory.RowStore;
import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets the scans beneath it read its definitions, each of which is computed when it is first needed. */
public final class WithCteExec extends BuiltInExec {
    private final List<Long> ids;
    private final List<PhysicalPlan> definitions;
    private final PhysicalPlan child;

    public WithCteExec(List<Long> ids, List<? extends PhysicalPlan> definitions, PhysicalPlan child) {
        super(concat(definitions, List.of(child)));
        this.ids = List.copyOf(ids);
        this.definitions = List.copyOf(definitions);
        this.child = child;
    }

    public List<Long> ids() {
        return ids;
    }

    public List<PhysicalPlan> definitions() {
        return definitions;
    }

    public PhysicalPlan child() {
        return child;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new WithCteExec(ids, children.subList(0, definitions.size()), children.get(definitions.size()));
    }

    @Override
    protected List<?> fields() {
        return List.of(ids);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return child.output();
    }

    @Override
    Pipeline start(OperatorRun run) {
        List<Definition> all =
                definitions.stream().map(plan -> new Definition(plan, run)).toList();
        for (int i = 0; i < all.size(); i++) {
            run.query.ctes.put(ids.get(i), all.get(i));
        }
        return thenRelease(run.open(child), () -> all.forEach(Definition::release));
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        target.accept(child, column);
    }

    private static final class Definition implements Supplier<RowStore> {
        private final PhysicalPlan plan;
        private final OperatorRun run;
        private @Nullable RowStore rows;

        Definition(PhysicalPlan plan, OperatorRun run) {
            this.plan = plan;
            this.run = run;
        }

        @Override
        public synchronized RowStore get() {
            if (rows == null) {
                rows = new RowStore(run.stream(run.open(plan)), typesOf(plan.output()), run.memory);
            }
            return rows;
        }

        synchronized void release() {
            if (rows != null) {
                rows.release();
                rows = null;
            }
        }
    }
}
