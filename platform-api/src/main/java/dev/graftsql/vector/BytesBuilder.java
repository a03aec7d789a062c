package dev.graftsql.vector;

import dev.graftsql.error.GraftException;
import dev.graftsql.type.DataType;
import dev.graftsql.value.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

final class BytesBuilder extends VectorBuilder {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;
    private static final int TWO_WORDS = 2 * Long.BYTES;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private byte[] data = new byte[0];
    private int[] starts;
    private int[] lengths;
    private int used;

    BytesBuilder(DataType type, int capacity) {
        super(type, capacity);
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    @Override
    public void appendBytes(byte[] source, int start, int length) {
        reserve(1);
        reserveBytes(length, 1);
        put(source, start, length);
    }

    @Override
    void appendValue(Object value) {
        Bytes bytes = switch (value) {
            case String text -> Bytes.of(text);
            case byte[] array -> Bytes.of(array);
            default -> (Bytes) value;
        };
        appendBytes(bytes.data(), bytes.start(), bytes.length());
    }

    @Override
    void copyValue(Vector source, int row) {
        Bytes bytes = source.getBytes(row);
        appendBytes(bytes.data(), bytes.start(), bytes.length());
    }

    @Override
    public void appendAll(Vector source) {
        var flat = (BytesVector) source.flat();
        int rows = flat.size();
        int[] sourceStarts = flat.starts();
        int[] sourceLengths = flat.lengths();
        long bytes = 0;
        for (int row = 0; row < rows; row++) {
            bytes += flat.isNull(row) ? 0 : sourceLengths[row];
        }
        reserve(rows);
        reserveBytes(bytes, rows);
        copyNulls(flat);
        // Strings that already stand one after the other are copied together.
        int runStart = 0;
        int runLength = 0;
        for (int row = 0; row < rows; row++) {
            int length = flat.isNull(row) ? 0 : sourceLengths[row];
            if (length > 0 && sourceStarts[row] != runStart + runLength) {
                copyRun(flat.data(), runStart, runLength);
                runStart = sourceStarts[row];
                runLength = 0;
            }
            starts[size] = used;
            lengths[size++] = length;
            used += length;
            runLength += length;
        }
        copyRun(flat.data(), runStart, runLength);
    }

    /** Fills the last bytes in use. A short run is moved as two words, whose excess the next run overwrites. */
    private void copyRun(byte[] source, int start, int length) {
        int at = used - length;
        if (length <= TWO_WORDS && start <= source.length - TWO_WORDS && at <= data.length - TWO_WORDS) {
            long first = (long) WORDS.get(source, start);
            long second = (long) WORDS.get(source, start + Long.BYTES);
            WORDS.set(data, at, first);
            WORDS.set(data, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, start, data, at, length);
        }
    }

    private void put(byte[] source, int start, int length) {
        System.arraycopy(source, start, data, used, length);
        starts[size] = used;
        lengths[size++] = length;
        used += length;
    }

    private void reserveBytes(long bytes, int rows) {
        long needed = used + bytes;
        if (needed <= data.length) {
            return;
        }
        if (needed > MAX_BYTES) {
            throw new GraftException(
                    "MEMORY_LIMIT_EXCEEDED", "One column of rows held together cannot pass 2 GiB of text.");
        }
        // Aim at the size that the rows so far predict, but never trust a few rows with a huge allocation.
        long predicted = size + rows == capacity ? needed : needed * capacity / (size + rows) * 9 / 8;
        long next = Math.max(data.length * 3L / 2, Math.min(predicted, Math.max(needed * 4, 1 << 14)));
        data = Arrays.copyOf(data, Math.clamp(next, (int) needed, MAX_BYTES));
    }

    @Override
    void grow(int newCapacity) {
        starts = Arrays.copyOf(starts, newCapacity);
        lengths = Arrays.copyOf(lengths, newCapacity);
    }

    @Override
    public FlatVector build() {
        return new BytesVector(type, data, starts, lengths, size, nulls);
    }
}
