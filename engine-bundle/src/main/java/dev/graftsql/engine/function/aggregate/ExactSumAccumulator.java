package dev.graftsql.engine.function.aggregate;

import dev.graftsql.engine.cast.Decimals;
import dev.graftsql.engine.cast.Integers;
import dev.graftsql.function.Accumulator;
import dev.graftsql.function.Kernel;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sums integers, intervals or unscaled decimals exactly, and counts them. Each group has a long; what would overflow it
 * is set aside as a {@link BigInteger}, so that a result does not depend on the order of the rows.
 */
final class ExactSumAccumulator implements Accumulator {
    /** Turns the sum of a group that has rows into its result. */
    interface Finisher {
        DataType type();

        void append(long sum, long count, VectorBuilder results);

        void append(BigInteger sum, long count, VectorBuilder results);
    }

    private final int column;
    private final Finisher finisher;

    /** The sum and then the count of each group, side by side so that they share a cache line. */
    private long[] state = new long[0];

    private final Map<Integer, BigInteger> setAside = new HashMap<>();

    ExactSumAccumulator(int column, Finisher finisher) {
        this.column = column;
        this.finisher = finisher;
    }

    Finisher finisher() {
        return finisher;
    }

    @Override
    public void resize(int groupCount) {
        state = Capacity.atLeast(state, Math.multiplyExact(2, groupCount));
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        boolean[] nulls = Kernel.nullsOf(arguments);
        FlatVector values = arguments.column(column).flat();
        if (!(values instanceof LongVector longs)) {
            addWide(groups, values, nulls);
        } else if (nulls == null) {
            addPresent(groups, longs.values(), arguments.size());
        } else {
            addNullable(groups, longs.values(), nulls, arguments.size());
        }
    }

    private void addPresent(int[] groups, long[] values, int size) {
        long[] slots = state;
        for (int i = 0; i < size; i++) {
            addTo(slots, groups[i], values[i], 1);
        }
    }

    private void addNullable(int[] groups, long[] values, boolean[] nulls, int size) {
        long[] slots = state;
        for (int i = 0; i < size; i++) {
            long present = nulls[i] ? 0 : 1;
            addTo(slots, groups[i], values[i] & -present, present);
        }
    }

    private void addWide(int[] groups, FlatVector values, boolean @Nullable [] nulls) {
        for (int i = 0; i < values.size(); i++) {
            if (nulls == null || !nulls[i]) {
                setAside(groups[i], Decimals.at(values, i).unscaledValue());
                state[2 * groups[i] + 1]++;
            }
        }
    }

    private void addTo(long[] slots, int group, long value, long count) {
        long before = slots[2 * group];
        long sum = before + value;
        if (((before ^ sum) & (value ^ sum)) < 0) {
            setAside(group, BigInteger.valueOf(before));
            sum = value;
        }
        slots[2 * group] = sum;
        slots[2 * group + 1] += count;
    }

    private void setAside(int group, BigInteger amount) {
        setAside.merge(group, amount, BigInteger::add);
    }

    @Override
    public void addAll(int group, Batch arguments) {
        int size = arguments.size();
        if (arguments.column(column).flat() instanceof LongVector longs
                && size > 0
                && Integers.magnitude(longs.values(), size) < Long.MAX_VALUE / size) {
            boolean[] nulls = Kernel.nullsOf(arguments);
            addTo(
                    state,
                    group,
                    nulls == null ? sum(longs.values(), size) : sum(longs.values(), nulls, size),
                    CountAccumulator.present(nulls, size));
        } else {
            Accumulator.super.addAll(group, arguments);
        }
    }

    private static long sum(long[] values, int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += values[i];
        }
        return sum;
    }

    private static long sum(long[] values, boolean[] nulls, int size) {
        long sum = 0;
        for (int i = 0; i < size; i++) {
            sum += values[i] & (nulls[i] ? 0L : -1L);
        }
        return sum;
    }

    @Override
    public void merge(Accumulator source, int[] sourceGroups, int[] groups, int count) {
        ExactSumAccumulator other = (ExactSumAccumulator) source;
        for (int i = 0; i < count; i++) {
            BigInteger excess = other.excess(sourceGroups[i]);
            addTo(state, groups[i], other.state[2 * sourceGroups[i]], other.state[2 * sourceGroups[i] + 1]);
            if (excess != null) {
                setAside(groups[i], excess);
            }
        }
    }

    private @Nullable BigInteger excess(int group) {
        return setAside.isEmpty() ? null : setAside.get(group);
    }

    @Override
    public Vector results(int from, int count) {
        VectorBuilder results = VectorBuilder.of(finisher.type(), count);
        for (int group = from; group < from + count; group++) {
            long rows = state[2 * group + 1];
            BigInteger excess = excess(group);
            if (rows == 0) {
                results.appendNull();
            } else if (excess == null) {
                finisher.append(state[2 * group], rows, results);
            } else {
                finisher.append(excess.add(BigInteger.valueOf(state[2 * group])), rows, results);
            }
        }
        return results.build();
    }

    @Override
    public long retainedBytes() {
        return 8L * state.length + 128L * setAside.size();
    }
}
