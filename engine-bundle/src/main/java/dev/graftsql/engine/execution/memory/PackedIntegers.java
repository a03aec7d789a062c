package dev.graftsql.engine.execution.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Whole numbers in a spilled batch: the least of them, and each one's distance from it in as few bytes as the greatest needs. */
final class PackedIntegers {
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.nativeOrder());
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.nativeOrder());

    private PackedIntegers() {}

    static long mostBytes(int size) {
        return 1 + Long.BYTES * (size + 1L);
    }

    static void write(long[] values, int size, ByteBuffer out) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            least = Math.min(least, values[row]);
            greatest = Math.max(greatest, values[row]);
        }
        long span = greatest - least;
        int width = span >>> 8 == 0 ? 1 : span >>> 16 == 0 ? 2 : span >>> 32 == 0 ? 4 : 8;
        int at = out.put((byte) width).putLong(least).position() + out.arrayOffset();
        byte[] bytes = out.array();
        switch (width) {
            case 1 -> {
                for (int row = 0; row < size; row++) {
                    bytes[at + row] = (byte) (values[row] - least);
                }
            }
            case 2 -> {
                for (int row = 0; row < size; row++) {
                    SHORTS.set(bytes, at + 2 * row, (short) (values[row] - least));
                }
            }
            case 4 -> {
                for (int row = 0; row < size; row++) {
                    INTS.set(bytes, at + 4 * row, (int) (values[row] - least));
                }
            }
            default -> out.asLongBuffer().put(values, 0, size);
        }
        out.position(out.position() + size * width);
    }

    static long[] read(ByteBuffer in, int size) {
        int width = in.get();
        long least = in.getLong();
        int at = in.position() + in.arrayOffset();
        byte[] bytes = in.array();
        var values = new long[size];
        switch (width) {
            case 1 -> {
                for (int row = 0; row < size; row++) {
                    values[row] = least + Byte.toUnsignedLong(bytes[at + row]);
                }
            }
            case 2 -> {
                for (int row = 0; row < size; row++) {
                    values[row] = least + Short.toUnsignedLong((short) SHORTS.get(bytes, at + 2 * row));
                }
            }
            case 4 -> {
                for (int row = 0; row < size; row++) {
                    values[row] = least + Integer.toUnsignedLong((int) INTS.get(bytes, at + 4 * row));
                }
            }
            default -> in.asLongBuffer().get(values);
        }
        in.position(in.position() + size * width);
        return values;
    }

    /** Lengths and ids are nearly always small, and so take a byte each or else all four. */
    static void writeCounts(int[] counts, int size, ByteBuffer out) {
        int bits = 0;
        for (int row = 0; row < size; row++) {
            bits |= counts[row];
        }
        int width = bits >>> 8 == 0 ? 1 : 4;
        int at = out.put((byte) width).position() + out.arrayOffset();
        if (width == 1) {
            byte[] bytes = out.array();
            for (int row = 0; row < size; row++) {
                bytes[at + row] = (byte) counts[row];
            }
        } else {
            out.asIntBuffer().put(counts, 0, size);
        }
        out.position(out.position() + size * width);
    }

    static int[] readCounts(ByteBuffer in, int size) {
        int width = in.get();
        int at = in.position() + in.arrayOffset();
        var counts = new int[size];
        if (width == 1) {
            byte[] bytes = in.array();
            for (int row = 0; row < size; row++) {
                counts[row] = Byte.toUnsignedInt(bytes[at + row]);
            }
        } else {
            in.asIntBuffer().get(counts);
        }
        in.position(in.position() + size * width);
        return counts;
    }
}
