package dev.graftsql.engine.format.parquet.column;

import java.util.Arrays;

/** Copies values out of a page, so that its buffer can be reused and a few kept rows do not hold all of it. */
final class ByteSlices {
    private ByteSlices() {}

    /** Copies {@code count} strings that were chosen from {@code span}, and makes their starts point into the copy. */
    static byte[] copy(byte[] data, int[] starts, int[] lengths, int count, int span) {
        return count * 4 >= span ? copyRange(data, starts, lengths, count) : copyEach(data, starts, lengths, count);
    }

    private static byte[] copyRange(byte[] data, int[] starts, int[] lengths, int count) {
        if (count == 0) {
            return new byte[0];
        }
        int first = starts[0];
        byte[] copied = Arrays.copyOfRange(data, first, starts[count - 1] + lengths[count - 1]);
        for (int i = 0; i < count; i++) {
            starts[i] -= first;
        }
        return copied;
    }

    private static byte[] copyEach(byte[] data, int[] starts, int[] lengths, int count) {
        int total = 0;
        for (int i = 0; i < count; i++) {
            total += lengths[i];
        }
        byte[] copied = new byte[total];
        int end = 0;
        for (int i = 0; i < count; i++) {
            System.arraycopy(data, starts[i], copied, end, lengths[i]);
            starts[i] = end;
            end += lengths[i];
        }
        return copied;
    }
}
