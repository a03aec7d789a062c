package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.parquet.encoding.ByteSink;
import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import java.util.Arrays;

/** A list of byte strings, laid out as in a PLAIN page: each after its length, unless all have the same. */
final class PlainStrings {
    private final int prefix;
    private final ByteSink data = new ByteSink();
    private int[] offsets;
    private int size;

    PlainStrings(boolean fixedLength, int capacity) {
        prefix = fixedLength ? 0 : Integer.BYTES;
        offsets = new int[capacity + 1];
    }

    void add(byte[] source, int start, int length) {
        int at = data.extend(prefix + length);
        LittleEndian.putInt(data.data(), at, length);
        System.arraycopy(source, start, data.data(), at + prefix, length);
        if (++size == offsets.length) {
            offsets = Arrays.copyOf(offsets, size * 2);
        }
        offsets[size] = data.size();
    }

    void addFrom(PlainStrings other, int index) {
        add(other.data.data(), other.start(index), other.length(index));
    }

    void reserve(int bytes) {
        data.reserve(bytes);
    }

    int size() {
        return size;
    }

    int bytes() {
        return data.size();
    }

    int length(int index) {
        return offsets[index + 1] - start(index);
    }

    /** Up to eight of a string's first bytes, in a word whose unsigned order is theirs. */
    long head(int index) {
        long word = Long.reverseBytes(LittleEndian.getLong(data.data(), start(index)));
        int length = length(index);
        return length >= Long.BYTES ? word : word & ~(-1L >>> length * Byte.SIZE);
    }

    boolean holds(int index, byte[] source, int start, int length) {
        return Arrays.equals(data.data(), start(index), offsets[index + 1], source, start, start + length);
    }

    int compare(int left, int right) {
        byte[] bytes = data.data();
        return Arrays.compareUnsigned(bytes, start(left), offsets[left + 1], bytes, start(right), offsets[right + 1]);
    }

    byte[] copy(int index) {
        return Arrays.copyOfRange(data.data(), start(index), offsets[index + 1]);
    }

    void writeTo(ByteSink out, int from, int to) {
        out.write(data.data(), offsets[from], offsets[to] - offsets[from]);
    }

    private int start(int index) {
        return offsets[index] + prefix;
    }
}
