package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.datetime.Timestamps;
import dev.graftsql.engine.format.parquet.encoding.ByteSink;
import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import dev.graftsql.vector.BooleanVector;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.DoubleVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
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
    private final Scratch scratch;
    private long[] values = new long[0];
    private int[] ids = new int[0];
    private int count;
    private long[] entries = new long[0];
    private long least = Long.MAX_VALUE;
    private long greatest = Long.MIN_VALUE;
    private int measured;

    NumberValues(Type type, @Nullable LongUnaryOperator conversion, Scratch scratch) {
        this.scratch = scratch;
        this.conversion = conversion;
        this.type = type;
    }

    @Override
    public void expect(int more) {
        if (count + more > values.length) {
            values = count == 0 ? scratch.takeLongs(more) : Arrays.copyOf(values, Math.max(count + more, count * 2));
        }
    }

    @Override
    public void addAll(Vector vector) {
        int size = vector.size();
        expect(size);
        if (conversion == null
                && vector instanceof DictionaryVector view
                && view.dictionary() instanceof LongVector longs) {
            gather(longs.values(), view.ids(), size);
            return;
        }
        FlatVector flat = vector.flat();
        if (conversion == null && flat instanceof LongVector longs) {
            System.arraycopy(longs.values(), 0, values, count, size);
            count += size;
        } else {
            for (int row = 0; row < size; row++) {
                add(flat, row);
            }
        }
    }

    private void gather(long[] source, int[] rows, int size) {
        for (int i = 0; i < size; i++) {
            values[count + i] = source[rows[i]];
        }
        count += size;
    }

    @Override
    public void add(FlatVector vector, int row) {
        expect(1);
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

    private void measure() {
        long low = least;
        long high = greatest;
        for (int i = measured; i < count; i++) {
            low = Math.min(low, values[i]);
            high = Math.max(high, values[i]);
        }
        least = low;
        greatest = high;
        measured = count;
    }

    @Override
    public @Nullable ValueDictionary dictionary() {
        int most = ValueDictionary.mostEntries(count);
        if (most == 0) {
            return null;
        }
        measure();
        entries = new long[most];
        ids = scratch.takeInts(count);
        long span = greatest - least;
        int size = span >= 0 && span < 2L * count ? numberDirectly((int) span + 1) : numberByHash();
        if (size < 0) {
            return null;
        }
        entries = Arrays.copyOf(entries, size);
        return new ValueDictionary(size, ids);
    }

    /** Like the next, gives how many distinct values there are, or -1 for too many. */
    private int numberDirectly(int span) {
        int[] slots = new int[span];
        int size = 0;
        for (int i = 0; i < count; i++) {
            int slot = (int) (values[i] - least);
            if (slots[slot] == 0) {
                if (size == entries.length) {
                    return -1;
                }
                entries[size++] = values[i];
                slots[slot] = size;
            }
            ids[i] = slots[slot] - 1;
        }
        return size;
    }

    private int numberByHash() {
        int[] slots = ValueDictionary.newSlots(entries.length);
        int size = 0;
        for (int i = 0; i < count; i++) {
            long value = values[i];
            int slot = ValueDictionary.slot(value, slots);
            while (slots[slot] != 0 && entries[slots[slot] - 1] != value) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0) {
                if (size == entries.length) {
                    return -1;
                }
                entries[size++] = value;
                slots[slot] = size;
            }
            ids[i] = slots[slot] - 1;
        }
        return size;
    }

    @Override
    public void writeDictionary(ByteSink out) {
        writePlain(entries, 0, entries.length, out);
    }

    @Override
    public void writePlain(int from, int to, ByteSink out) {
        writePlain(values, from, to, out);
    }

    private void writePlain(long[] numbers, int from, int to, ByteSink out) {
        if (type == Type.BOOLEAN) {
            writeBits(from, to, out);
            return;
        }
        if (type == Type.INT96) {
            for (int i = from; i < to; i++) {
                writeInt96(numbers[i], out);
            }
            return;
        }
        int width = width();
        int start = out.extend((to - from) * width);
        byte[] data = out.data();
        for (int i = from; i < to; i++) {
            // The upper half of a narrow value is overwritten by the next, or falls into the padding.
            LittleEndian.putLong(data, start + (i - from) * width, numbers[i]);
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
        measure();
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
    public void release() {
        scratch.giveBack(values);
        scratch.giveBack(ids);
        ids = new int[0];
        values = new long[0];
        entries = values;
    }
}
