package dev.graftsql.engine.execution.join;

import dev.graftsql.engine.execution.memory.KeptDictionaries;
import dev.graftsql.engine.execution.memory.OperatorMemory;
import dev.graftsql.engine.execution.memory.PartitionedRows;
import dev.graftsql.engine.execution.memory.RowBuffer;
import dev.graftsql.engine.execution.schedule.Chunks;
import dev.graftsql.engine.execution.schedule.PooledSink;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Selector;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a join. It takes in the build side; if that fits in memory it probes it, else it joins partitions on disk. */
public final class HashJoin {
    private final JoinShape shape;
    private final OperatorMemory memory;
    private final Tasks tasks;
    private final PooledSink<BuildBuffer> sink = new PooledSink<>(BuildBuffer::new);
    private final List<OperatorMemory.Reservation> reservations = new ArrayList<>();
    private volatile @Nullable PartitionedRows spilled;
    private volatile boolean buildHasRows;
    private volatile boolean buildHasNullKey;
    private @Nullable JoinTable table;

    public HashJoin(JoinShape shape, OperatorMemory memory, Tasks tasks) {
        this.shape = shape;
        this.memory = memory;
        this.tasks = tasks;
    }

    public void build(Pipeline buildSide, ExecutionContext context) {
        context.run(buildSide, sink);
        List<BuildBuffer> buffers = sink.takeStates();
        if (spilled != null) {
            tasks.forEach(buffers.size(), i -> buffers.get(i).spill().flush());
        } else {
            List<Batch> chunks = buffers.stream()
                    .flatMap(buffer -> buffer.rows.take().stream())
                    .toList();
            table = new JoinTable(
                    Chunks.join(shape.build().types(), chunks, tasks, KeptDictionaries::merge), shape, tasks);
        }
    }

    /** Whether the join has no rows, whatever the probe side has. */
    public boolean isEmpty() {
        return !buildHasRows && shape.dropsUnmatchedProbeRows();
    }

    /** A test that the probe side's values of a key must pass to have any effect, if there is one worth making. */
    public Optional<KeyFilter> filter(int key) {
        if (table == null
                || !shape.dropsUnmatchedProbeRows()
                || shape.nullAware()
                || shape.nullSafe().get(key)) {
            return Optional.empty();
        }
        return KeyFilter.of(table.keys.column(key).flat(), table.bitmap);
    }

    public Pipeline probe(Pipeline probeSide, ExecutionContext context) {
        JoinTable built = table;
        if (built == null) {
            return new SpilledJoin(shape, Objects.requireNonNull(spilled), this::newFlags, memory, tasks)
                    .join(probeSide, context);
        }
        return Pipeline.concat(List.of(
                probeSide.then(downstream -> prober(built, downstream)),
                Pipeline.of(() -> built.outcome(shape)),
                Pipeline.of(() -> {
                    reservations.forEach(OperatorMemory.Reservation::release);
                    return List.of();
                })));
    }

    private BatchConsumer prober(JoinTable built, BatchConsumer downstream) {
        JoinTable.Lookup lookup = built.newLookup();
        Selector residual = shape.residual() == null ? null : shape.residual().get();
        return batch -> {
            boolean[] matched = newFlags(batch);
            var matches = new Matches(shape, built, lookup, residual, batch, matched);
            for (Batch pairs = matches.next(); pairs != null; pairs = matches.next()) {
                downstream.accept(pairs);
            }
            if (shape.tracksProbe()) {
                downstream.accept(shape.outcome(false, shape.probe().ownColumns(batch), matched));
            }
        };
    }

    /** Which rows of a probe batch have a match before any is looked for. */
    private boolean[] newFlags(Batch batch) {
        var matched = new boolean[shape.tracksProbe() ? batch.size() : 0];
        if (shape.nullAware() && buildHasRows) {
            Vector key = batch.column(shape.probe().keys()[0]);
            for (int row = 0; row < matched.length; row++) {
                matched[row] = buildHasNullKey || key.isNull(row);
            }
        }
        return matched;
    }

    private synchronized PartitionedRows partitions() {
        PartitionedRows partitions = spilled;
        if (partitions == null) {
            partitions = new PartitionedRows(shape.build().types(), memory, /* keepWhatFits= */ false);
            spilled = partitions;
        }
        return partitions;
    }

    private final class BuildBuffer implements BatchConsumer {
        final RowBuffer rows = RowBuffer.keepingDictionaries(shape.build().types());
        final OperatorMemory.Reservation reservation = memory.newReservation();
        PartitionedRows.@Nullable Writer writer;

        BuildBuffer() {
            reservations.add(reservation);
        }

        @Override
        public void accept(Batch batch) {
            buildHasRows = true;
            if (shape.nullAware()
                    && IntStream.range(0, batch.size())
                            .anyMatch(batch.column(shape.build().keys()[0])::isNull)) {
                buildHasNullKey = true;
            }
            if (spilled != null) {
                spill().add(batch, shape.build().keys());
                return;
            }
            rows.add(batch);
            if (!reservation.tryResize(rows.bytes() + rows.rows() * JoinTable.OVERHEAD_BYTES_A_ROW)
                    || rows.bytes() > (1L << 31) / (tasks.threads() + 1)) {
                spill();
            }
        }

        PartitionedRows.Writer spill() {
            PartitionedRows.Writer out = writer;
            if (out == null) {
                out = partitions().newWriter(0);
                writer = out;
                for (Batch chunk : rows.take()) {
                    tasks.checkCancelled();
                    out.add(chunk, shape.build().keys());
                }
                reservation.release();
            }
            return out;
        }
    }
}
