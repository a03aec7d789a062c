package dev.graftsql.engine.function.aggregate;

import dev.graftsql.engine.cast.Decimals;
import dev.graftsql.engine.cast.Integers;
import dev.graftsql.engine.datetime.Intervals;
import dev.graftsql.engine.function.arithmetic.Checked;
import dev.graftsql.engine.function.arithmetic.OnError;
import dev.graftsql.function.Binding;
import dev.graftsql.function.Trait;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.Storage;
import dev.graftsql.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The types of sums and means, and how an exact sum becomes one. */
final class Totals {
    static final int SUM_HEADROOM = 10;
    private static final int MEAN_EXTRA_SCALE = 4;
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private Totals() {}

    static Binding sum(DataType input, OnError onError) {
        if (input == AtomicType.TIMESTAMP) {
            return floating(0, false).castingArguments(AtomicType.DOUBLE);
        }
        return input.storage() == Storage.DOUBLE ? floating(0, false) : exact(0, new Sum(sumType(input), onError));
    }

    /** The mean of the argument at {@code column}, over the rows in which no argument is NULL. */
    static Binding mean(DataType input, int column, OnError onError) {
        if (input == AtomicType.TIMESTAMP) {
            return floating(column, true).castingArguments(AtomicType.DOUBLE);
        }
        if (input.storage() == Storage.DOUBLE) {
            return floating(column, true);
        }
        Sum sum = new Sum(sumType(input), onError);
        if (input instanceof DecimalType decimal) {
            DecimalType type =
                    Decimals.bounded(decimal.precision() + MEAN_EXTRA_SCALE, decimal.scale() + MEAN_EXTRA_SCALE);
            return exact(column, new DecimalMean(type, decimal.scale(), sum));
        }
        return exact(
                column,
                Intervals.isInterval(input)
                        ? new IntervalMean(Intervals.widest(input), sum)
                        : new IntegerMean(AtomicType.DOUBLE));
    }

    private static DataType sumType(DataType input) {
        if (input instanceof DecimalType decimal) {
            return Decimals.bounded(decimal.precision() + SUM_HEADROOM, decimal.scale());
        }
        return Intervals.isInterval(input) ? input : AtomicType.LONG;
    }

    private static Binding floating(int column, boolean mean) {
        return Binding.accumulators(AtomicType.DOUBLE, () -> new FloatingSumAccumulator(column, mean))
                .with(Trait.NULL_IN_NULL_OUT, Trait.CANNOT_FAIL);
    }

    private static Binding exact(int column, ExactSumAccumulator.Finisher finisher) {
        return Binding.accumulators(finisher.type(), () -> new ExactSumAccumulator(column, finisher))
                .with(Trait.NULL_IN_NULL_OUT);
    }

    private record Sum(DataType type, OnError onError, long largest) implements ExactSumAccumulator.Finisher {
        Sum(DataType type, OnError onError) {
            this(
                    type,
                    onError,
                    type instanceof DecimalType decimal
                            ? Decimals.largest(decimal)
                            : -1L >>> (Long.SIZE + 1 - Integers.bits(type)));
        }

        @Override
        public void append(long sum, long count, VectorBuilder results) {
            if (sum <= largest && sum >= -largest) {
                results.appendLong(sum);
            } else {
                append(BigInteger.valueOf(sum), count, results);
            }
        }

        @Override
        public void append(BigInteger sum, long count, VectorBuilder results) {
            if (!accepts(sum)) {
                results.appendNull();
            } else if (type instanceof DecimalType decimal) {
                results.append(new BigDecimal(sum, decimal.scale()));
            } else {
                results.appendLong(sum.longValue());
            }
        }

        /** Whether the sum fits its type or may wrap around. If not, it is an error or the result is NULL. */
        boolean accepts(BigInteger sum) {
            if (type instanceof DecimalType decimal) {
                return Decimals.fit(new BigDecimal(sum, decimal.scale()), decimal, onError == OnError.FAIL) != null;
            }
            if (sum.bitLength() < Integers.bits(type) || (onError == OnError.WRAP && type == AtomicType.LONG)) {
                return true;
            }
            if (onError == OnError.FAIL || (onError == OnError.WRAP && Intervals.isInterval(type))) {
                throw (Intervals.isInterval(type) ? Checked.INTERVAL : Checked.NUMBER).overflow("a sum", type);
            }
            return false;
        }
    }

    private record IntegerMean(DataType type) implements ExactSumAccumulator.Finisher {
        @Override
        public void append(long sum, long count, VectorBuilder results) {
            results.appendDouble((double) sum / count);
        }

        @Override
        public void append(BigInteger sum, long count, VectorBuilder results) {
            results.appendDouble(sum.doubleValue() / count);
        }
    }

    private record IntervalMean(DataType type, Sum total) implements ExactSumAccumulator.Finisher {
        @Override
        public void append(long sum, long count, VectorBuilder results) {
            append(BigInteger.valueOf(sum), count, results);
        }

        @Override
        public void append(BigInteger sum, long count, VectorBuilder results) {
            results.append(total.accepts(sum) ? Decimals.divideHalfUp(sum.longValue(), count) : null);
        }
    }

    private record DecimalMean(DecimalType type, int inputScale, Sum total) implements ExactSumAccumulator.Finisher {
        @Override
        public void append(long sum, long count, VectorBuilder results) {
            long factor = Decimals.powerOfTen(type.scale() - inputScale);
            if (type.precision() <= DIGITS_OF_A_DOUBLE) {
                results.appendLong(throughDouble(sum, count));
            } else if (sum < Long.MAX_VALUE / factor && sum > Long.MIN_VALUE / factor) {
                results.appendLong(Decimals.divideHalfUp(sum * factor, count));
            } else {
                append(BigInteger.valueOf(sum), count, results);
            }
        }

        /** Spark takes the mean of narrow decimals as a double, which shows where the exact mean ends in a half. */
        private long throughDouble(long sum, long count) {
            double mean = (double) sum / count / (double) Decimals.powerOfTen(inputScale);
            double unscaled = mean * (double) Decimals.powerOfTen(type.scale());
            boolean nearHalf = Math.abs(unscaled - Math.floor(unscaled) - 0.5) <= 4 * Math.ulp(unscaled);
            return nearHalf
                    ? BigDecimal.valueOf(mean)
                            .setScale(type.scale(), RoundingMode.HALF_UP)
                            .unscaledValue()
                            .longValue()
                    : Math.round(unscaled);
        }

        @Override
        public void append(BigInteger sum, long count, VectorBuilder results) {
            BigDecimal mean = new BigDecimal(sum, inputScale)
                    .divide(BigDecimal.valueOf(count), type.scale(), RoundingMode.HALF_UP);
            results.append(total.accepts(sum) ? Decimals.fit(mean, type, total.onError() == OnError.FAIL) : null);
        }
    }
}
