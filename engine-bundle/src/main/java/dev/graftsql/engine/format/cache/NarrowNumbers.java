package dev.graftsql.engine.format.cache;

import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import org.jspecify.annotations.Nullable;

/** Unsigned numbers at the start of a page, each in {@code width} whole bytes. */
public record NarrowNumbers(int width) {
    /** Fetching one number alone takes about as long as copying this many bytes. */
    private static final int BYTES_WORTH_A_PICK = 64;

    static NarrowNumbers upTo(long greatest) {
        return new NarrowNumbers(Math.max(1, Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(greatest), Byte.SIZE)));
    }

    /** Numbers are written in rising places, since each overwrites the next. */
    void put(byte[] data, int place, long number) {
        LittleEndian.putLong(data, place * width, number);
    }

    void putAll(byte[] data, int[] numbers) {
        for (int place = 0; place < numbers.length; place++) {
            LittleEndian.putInt(data, place * width, numbers[place]);
        }
    }

    /** Writes {@code count} numbers: those at the selected places after {@code from}, or for null the next ones. */
    public int[] ints(DecodedPage page, int from, int @Nullable [] selection, int count, int[] out) {
        if (selection != null && isSparse(selection, count)) {
            PageBytes bytes = page.bytes();
            long mask = maskOf(width);
            for (int i = 0; i < count; i++) {
                out[i] = (int) (bytes.word((from + selection[i]) * width) & mask);
            }
            return out;
        }
        byte[] data = page.window(from * width, spanOf(selection, count) * width);
        if (selection != null) {
            pickInts(data, width, selection, count, out);
        } else if (width == 1) {
            copyBytes(data, count, out);
        } else if (width == Character.BYTES) {
            copyChars(data, count, out);
        } else {
            copyInts(data, width, count, out);
        }
        return out;
    }

    /** The same, each added to {@code base}. */
    long[] longs(DecodedPage page, int from, int @Nullable [] selection, int count, long base) {
        long[] out = new long[count];
        if (selection == null) {
            copyLongs(page.window(from * width, count * width), width, base, out);
        } else if (isSparse(selection, count)) {
            PageBytes bytes = page.bytes();
            long mask = maskOf(width);
            for (int i = 0; i < count; i++) {
                out[i] = base + (bytes.word((from + selection[i]) * width) & mask);
            }
        } else {
            pickLongs(page.window(from * width, spanOf(selection, count) * width), width, selection, base, out);
        }
        return out;
    }

    /** The rows up to the last one that is wanted. */
    static int spanOf(int @Nullable [] selection, int count) {
        return selection == null || count == 0 ? count : selection[count - 1] + 1;
    }

    private boolean isSparse(int[] selection, int count) {
        return (long) count * BYTES_WORTH_A_PICK < (long) spanOf(selection, count) * width;
    }

    private static void copyBytes(byte[] data, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = data[i] & 0xFF;
        }
    }

    private static void copyChars(byte[] data, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = LittleEndian.getChar(data, i * Character.BYTES);
        }
    }

    private static void copyInts(byte[] data, int width, int count, int[] out) {
        int mask = (int) maskOf(width);
        for (int i = 0; i < count; i++) {
            out[i] = LittleEndian.getInt(data, i * width) & mask;
        }
    }

    private static void pickInts(byte[] data, int width, int[] selection, int count, int[] out) {
        int mask = (int) maskOf(width);
        for (int i = 0; i < count; i++) {
            out[i] = LittleEndian.getInt(data, selection[i] * width) & mask;
        }
    }

    private static void copyLongs(byte[] data, int width, long base, long[] out) {
        long mask = maskOf(width);
        for (int i = 0; i < out.length; i++) {
            out[i] = base + (LittleEndian.getLong(data, i * width) & mask);
        }
    }

    private static void pickLongs(byte[] data, int width, int[] selection, long base, long[] out) {
        long mask = maskOf(width);
        for (int i = 0; i < out.length; i++) {
            out[i] = base + (LittleEndian.getLong(data, selection[i] * width) & mask);
        }
    }

    private static long maskOf(int width) {
        return -1L >>> Long.SIZE - width * Byte.SIZE;
    }
}
