package dev.graftsql.engine.format.parquet.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Decompresses a Snappy block.
 *
 * <p>A scan spends most of its time here. Columns compress to a long row of tiny literals and copies, on which a
 * general decoder mispredicts the kind of almost every element; this one looks copies up in a table instead, and is
 * over twice as fast on such pages as the native library.
 */
final class SnappyDecoder {
    /** Input bytes for each call of the hot loop, so that it is compiled as a method and not in mid-run. */
    private static final int STRIDE = 2048;

    /** The tag of a four-byte literal, the longest that leaves room in its word for the copy after it. */
    private static final int LONGEST_SHORT_LITERAL = 3 << 2;

    /** The hot loop copies through this, and by no method: one rare call that is not inlined has it keep its variables in memory. */
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** By tag: the length in bits 0 to 7, the offset's high bits in 8 to 10, the mask of its other bits from 16. */
    private static final int[] COPIES = new int[256];

    static {
        for (int upper = 0; upper < 64; upper++) {
            COPIES[upper << 2 | 1] = 0xFF << 16 | (upper >>> 3) << 8 | (4 + (upper & 7));
            COPIES[upper << 2 | 2] = 0xFFFF << 16 | (upper + 1);
        }
    }

    private final byte[] input;
    private final int inputEnd;
    private final byte[] output;
    private int read;
    private int written;

    private SnappyDecoder(byte[] input, int start, int end, byte[] output) {
        this.input = input;
        this.read = start;
        this.inputEnd = end;
        this.output = output;
    }

    /**
     * Returns the number of bytes produced. Both arrays are padded; damaged input throws, at the latest at their bounds.
     */
    static int decompress(byte[] input, int start, int length, byte[] output) {
        ByteCursor header = new ByteCursor(input, start, start + length);
        long declared = header.readVarint();
        SnappyDecoder decoder = new SnappyDecoder(input, header.position(), start + length, output);
        while (decoder.read < decoder.inputEnd) {
            decoder.decodeCommonElements();
            if (decoder.read < decoder.inputEnd) {
                decoder.decodeAnyElement();
            }
        }
        if (decoder.read != decoder.inputEnd || decoder.written != declared) {
            throw new CorruptDataException("a Snappy block does not end where it should");
        }
        return decoder.written;
    }

    /** Decodes short literals and copies from at least a word back, and stops at anything else. */
    private void decodeCommonElements() {
        byte[] in = input;
        byte[] out = output;
        int from = read;
        int to = written;
        // A last literal must not be followed by a copy made of padding.
        int limit = Math.min(inputEnd - Long.BYTES, from + STRIDE);
        while (from < limit) {
            long word = (long) WORDS.get(in, from);
            int copyAt = from;
            if (((int) word & 3) == 0) {
                int tag = (int) word & 0xFF;
                if (tag > LONGEST_SHORT_LITERAL) {
                    break;
                }
                WORDS.set(out, to, word >>> 8);
                to += (tag >>> 2) + 1;
                copyAt = from + 2 + (tag >>> 2);
                // Each round waits for this shift. Only the tag's bits reach its count, so they need no mask first.
                word >>>= (int) word * 2 + 16;
            }
            int copy = COPIES[(int) word & 0xFF];
            int offset = (((int) word >>> 8) & (copy >>> 16)) | (copy & 0x700);
            if (offset < Long.BYTES) {
                from = copyAt;
                break;
            }
            from = copyAt + 1 + ((int) word & 3);
            int length = copy & 0xFF;
            int source = to - offset;
            WORDS.set(out, to, (long) WORDS.get(out, source));
            WORDS.set(out, to + 8, (long) WORDS.get(out, source + 8));
            if (length > 16) {
                WORDS.set(out, to + 16, (long) WORDS.get(out, source + 16));
                WORDS.set(out, to + 24, (long) WORDS.get(out, source + 24));
                if (length > 32) {
                    WORDS.set(out, to + 32, (long) WORDS.get(out, source + 32));
                    WORDS.set(out, to + 40, (long) WORDS.get(out, source + 40));
                    WORDS.set(out, to + 48, (long) WORDS.get(out, source + 48));
                    WORDS.set(out, to + 56, (long) WORDS.get(out, source + 56));
                }
            }
            to += length;
        }
        read = from;
        written = to;
    }

    private void decodeAnyElement() {
        int tag = input[read++] & 0xFF;
        int upper = tag >>> 2;
        switch (tag & 3) {
            case 0 -> copyLiteral(1 + (upper < 60 ? upper : readNumber(upper - 59)));
            case 1 -> repeat((upper >>> 3) << 8 | readNumber(1), 4 + (upper & 7));
            case 2 -> repeat(readNumber(2), upper + 1);
            default -> repeat(readNumber(4), upper + 1);
        }
    }

    private int readNumber(int bytes) {
        long value = LittleEndian.getLong(input, read) & ((1L << (8 * bytes)) - 1);
        read += bytes;
        return Math.toIntExact(value);
    }

    private void copyLiteral(int length) {
        System.arraycopy(input, read, output, written, length);
        read += length;
        written += length;
    }

    private void repeat(int offset, int length) {
        if (offset == 0) {
            throw new CorruptDataException("a Snappy copy has no offset");
        }
        // The bytes repeat with the offset as their period, so each round can copy twice as many as the last.
        int from = written - offset;
        for (int end = written + length; written < end; ) {
            int part = Math.min(written - from, end - written);
            System.arraycopy(output, from, output, written, part);
            written += part;
        }
    }
}
