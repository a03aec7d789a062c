package dev.graftsql.engine.function.aggregate;

import dev.graftsql.engine.cast.Decimals;
import dev.graftsql.function.Binding;
import dev.graftsql.function.Trait;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.TypeSet;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * A sum of integers or decimals, taken over parts of its rows. The parts are exact however large they grow, so that only the
 * whole can overflow, as it does when it is summed at once.
 */
public final class PartialSums {
    private PartialSums() {}

    /** Whether the aggregate is such a sum. */
    public static boolean isExactSum(Binding aggregate) {
        return aggregate.has(Trait.ADDITIVE)
                && TypeSet.NUMERIC.contains(aggregate.type())
                && aggregate.newAccumulator() instanceof ExactSumAccumulator;
    }

    /** Whether a sum of the type's values has room for billions of them. */
    public static boolean hasHeadroom(DataType input) {
        return input instanceof DecimalType decimal
                ? decimal.precision() + Totals.SUM_HEADROOM <= DecimalType.MAX_PRECISION
                : TypeSet.NUMERIC.contains(input) && input != AtomicType.LONG;
    }

    /** The sum of a part, or of parts. It may have more digits than its type, so only {@link #whole} and itself may read it. */
    public static Binding part(DataType input) {
        var unbounded = new Unbounded(
                new DecimalType(DecimalType.MAX_PRECISION, input instanceof DecimalType decimal ? decimal.scale() : 0));
        return Binding.accumulators(unbounded.type(), () -> new ExactSumAccumulator(0, unbounded))
                .with(Trait.NULL_IN_NULL_OUT, Trait.CANNOT_FAIL, Trait.ADDITIVE);
    }

    /** The scalar that turns the sum of all parts into the result of a call that {@link #isExactSum}. */
    public static Binding whole(Binding sum) {
        ExactSumAccumulator.Finisher finisher = ((ExactSumAccumulator) sum.newAccumulator()).finisher();
        return Binding.batches(sum.type(), totals -> finish(totals.column(0).flat(), finisher))
                .with(Trait.NULL_IN_NULL_OUT)
                .withVariant(sum.variant());
    }

    private static Vector finish(FlatVector totals, ExactSumAccumulator.Finisher finisher) {
        VectorBuilder results = VectorBuilder.of(finisher.type(), totals.size());
        for (int row = 0; row < totals.size(); row++) {
            if (totals.isNull(row)) {
                results.appendNull();
            } else if (totals instanceof LongVector longs) {
                finisher.append(longs.getLong(row), 1, results);
            } else {
                finisher.append(Decimals.at(totals, row).unscaledValue(), 1, results);
            }
        }
        return results.build();
    }

    private record Unbounded(DecimalType type) implements ExactSumAccumulator.Finisher {
        @Override
        public void append(long sum, long count, VectorBuilder results) {
            results.appendLong(sum);
        }

        @Override
        public void append(BigInteger sum, long count, VectorBuilder results) {
            results.append(new BigDecimal(sum, type.scale()));
        }
    }
}
