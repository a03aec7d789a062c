package dev.graftsql.engine.format.parquet.encoding;

import java.util.Arrays;

/** Writes small integers as repeated and bit-packed runs. */
public final class HybridEncoder {
    /** A shorter repetition saves too little to pay for interrupting a packed run. */
    private static final int SHORTEST_REPETITION = 32;

    private HybridEncoder() {}

    public static void encode(int[] values, int from, int to, int width, ByteSink out) {
        int written = from;
        // A packed run holds whole groups of eight, so a repetition can only begin at a multiple of eight after it.
        for (int at = from; at < to; ) {
            int end = at + 1;
            while (end < to && values[end] == values[at]) {
                end++;
            }
            if (end - at >= SHORTEST_REPETITION || (end == to && at == written)) {
                writePacked(values, written, at, width, out);
                writeRepeated(values[at], end - at, width, out);
                written = end;
                at = end;
            } else {
                at += 8;
            }
        }
        writePacked(values, written, to, width, out);
    }

    public static void writeRepeated(int value, int count, int width, ByteSink out) {
        out.writeVarint(count << 1);
        for (int shift = 0; shift < width; shift += 8) {
            out.writeByte(value >>> shift);
        }
    }

    private static void writePacked(int[] values, int from, int to, int width, ByteSink out) {
        if (from == to) {
            return;
        }
        int groups = (to - from + 7) >>> 3;
        out.writeVarint(groups << 1 | 1);
        int at = out.extend(groups * width);
        byte[] data = out.data();
        Arrays.fill(data, at, out.size(), (byte) 0);
        long pending = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            pending |= Integer.toUnsignedLong(values[i]) << bits;
            bits += width;
            if (bits >= Integer.SIZE) {
                LittleEndian.putInt(data, at, (int) pending);
                at += Integer.BYTES;
                pending >>>= Integer.SIZE;
                bits -= Integer.SIZE;
            }
        }
        LittleEndian.putInt(data, at, (int) pending);
    }
}
