package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.datetime.Timestamps;
import dev.graftsql.engine.format.parquet.encoding.ByteSink;
import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import dev.graftsql.vector.BooleanVector;
import dev.graftsql.vector.DoubleVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Booleans, integers and floating-point numbers, each as the bits that are stored; an INT96 as microseconds. */
final class NumberValues implements LeafValues {
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    private final Type type;
    private final @Nullable LongUnaryOperator conversion;
    private long[] values = new long[16];
    private int count;

    NumberValues(Type type, @Nullable LongUnaryOperator conversion) {
        this.conversion = conversion;
        this.type = type;
    }

    @Override
    public void add(FlatVector vector, int row) {
        if (count == values.length) {
            values = Arrays.copyOf(values, count * 2);
        }
        values[count++] = switch (vector) {
            case LongVector longs ->
                conversion == null ? longs.getLong(row) : conversion.applyAsLong(longs.getLong(row));
            case DoubleVector doubles -> bitsOf(doubles.getDouble(row));
            case BooleanVector booleans -> booleans.getBoolean(row) ? 1 : 0;
            default ->
                ((BigDecimal) Objects.requireNonNull(vector.get(row)))
                        .unscaledValue()
                        .longValueExact();
        };
    }

    private long bitsOf(double value) {
        return type == Type.FLOAT ? Float.floatToIntBits((float) value) : Double.doubleToLongBits(value);
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long bytes() {
        return (long) count * Long.BYTES;
    }

    @Override
    public long hash(int index) {
        return values[index];
    }

    @Override
    public boolean equal(int left, int right) {
        return values[left] == values[right];
    }

    @Override
    public void writePlain(int @Nullable [] indexes, int from, int to, ByteSink out) {
        if (type == Type.BOOLEAN) {
            writeBits(from, to, out);
            return;
        }
        if (type == Type.INT96) {
            for (int i = from; i < to; i++) {
                writeInt96(values[indexes == null ? i : indexes[i]], out);
            }
            return;
        }
        int width = width();
        int start = out.extend((to - from) * width);
        byte[] data = out.data();
        for (int i = from; i < to; i++) {
            // The upper half of a narrow value is overwritten by the next, or falls into the padding.
            LittleEndian.putLong(data, start + (i - from) * width, values[indexes == null ? i : indexes[i]]);
        }
    }

    /** The nanoseconds of the day, then the Julian day. */
    private static void writeInt96(long micros, ByteSink out) {
        out.writeLong(Math.floorMod(micros, Timestamps.MICROS_PER_DAY) * 1000);
        out.writeInt((int) (Math.floorDiv(micros, Timestamps.MICROS_PER_DAY) + JULIAN_DAY_OF_EPOCH));
    }

    private void writeBits(int from, int to, ByteSink out) {
        for (int start = from; start < to; start += Byte.SIZE) {
            int bits = 0;
            for (int i = start; i < Math.min(to, start + Byte.SIZE); i++) {
                bits |= (int) values[i] << (i - start);
            }
            out.writeByte(bits);
        }
    }

    private int width() {
        return type == Type.BOOLEAN ? 1 : type == Type.INT32 || type == Type.FLOAT ? Integer.BYTES : Long.BYTES;
    }

    @Override
    public void describeRange(Statistics statistics) {
        if (type == Type.INT96) {
            // Parquet defines no order for it.
            return;
        }
        if (type == Type.FLOAT || type == Type.DOUBLE) {
            describeFloatingRange(statistics);
            return;
        }
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        statistics.setMin_value(plain(least)).setMax_value(plain(greatest));
    }

    private void describeFloatingRange(Statistics statistics) {
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            double value =
                    type == Type.FLOAT ? Float.intBitsToFloat((int) values[i]) : Double.longBitsToDouble(values[i]);
            least = Math.min(least, value);
            greatest = Math.max(greatest, value);
        }
        // Readers that trust a range would skip a NaN, which SQL orders above every number.
        if (!Double.isNaN(greatest)) {
            statistics
                    .setMin_value(plain(bitsOf(least == 0 ? -0.0 : least)))
                    .setMax_value(plain(bitsOf(greatest == 0 ? 0.0 : greatest)));
        }
    }

    private byte[] plain(long value) {
        byte[] word = new byte[Long.BYTES];
        LittleEndian.putLong(word, 0, value);
        return Arrays.copyOf(word, width());
    }

    @Override
    public void clear() {
        count = 0;
    }
}
