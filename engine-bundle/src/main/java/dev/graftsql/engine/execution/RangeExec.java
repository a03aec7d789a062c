package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Source;
import dev.graftsql.type.AtomicType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.LongVector;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Counts. */
public final class RangeExec extends BuiltInExec {
    private final long first;
    private final long step;
    private final long count;
    private final List<Attribute> output;

    public RangeExec(long first, long step, long count, List<Attribute> output) {
        super(List.of());
        this.first = first;
        this.step = step;
        this.count = count;
        this.output = List.copyOf(output);
    }

    public long first() {
        return first;
    }

    public long step() {
        return step;
    }

    public long count() {
        return count;
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    @Override
    protected List<?> fields() {
        return List.of(first, step, count, output);
    }

    private static final long MIN_ROWS_A_SPLIT = 64L * Batch.TARGET_ROWS;
    private static final long MAX_SPLITS = 1 << 14;

    @Override
    Pipeline start(OperatorRun run) {
        long share = Math.max(MIN_ROWS_A_SPLIT, Math.ceilDiv(count, MAX_SPLITS));
        List<Source.Split> splits = LongStream.range(0, Math.ceilDiv(count, share))
                .<Source.Split>mapToObj(split -> () -> read(split * share, Math.min(share, count - split * share)))
                .toList();
        return Pipeline.of(run.query.progress.track(this, () -> splits));
    }

    private BatchReader read(long from, long rows) {
        return new BatchReader() {
            private long done;

            @Override
            public @Nullable Batch next() {
                var values = new long[(int) Math.min(Batch.TARGET_ROWS, rows - done)];
                long value = first + (from + done) * step;
                for (int row = 0; row < values.length; row++, value += step) {
                    values[row] = value;
                }
                done += values.length;
                return values.length == 0
                        ? null
                        : new Batch(values.length, new LongVector(AtomicType.LONG, values, values.length, null));
            }
        };
    }

    @Override
    protected String details() {
        return output + ", " + count + " rows from " + first + " by " + step;
    }
}
