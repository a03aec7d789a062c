package dev.graftsql.engine.format.parquet.encoding;

import java.util.Arrays;

/** A growing byte buffer with Parquet's ways to write numbers. */
public final class ByteSink {
    private byte[] data = new byte[64];
    private int size;

    public byte[] data() {
        return data;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Adds {@code length} bytes for the caller to fill, and returns where they start in {@link #data()}. */
    public int extend(int length) {
        reserve(length);
        size += length;
        return size - length;
    }

    /** Makes room for {@code length} more bytes. */
    public void reserve(int length) {
        int needed = Math.addExact(size + LittleEndian.PADDING, length);
        if (needed > data.length) {
            data = Arrays.copyOf(data, Math.max(needed, data.length + (data.length >>> 1)));
        }
    }

    public void writeByte(int value) {
        int at = extend(1);
        data[at] = (byte) value;
    }

    public void writeInt(int value) {
        int at = extend(Integer.BYTES);
        LittleEndian.putInt(data, at, value);
    }

    public void writeLong(long value) {
        int at = extend(Long.BYTES);
        LittleEndian.putLong(data, at, value);
    }

    public void write(byte[] bytes, int start, int length) {
        int at = extend(length);
        System.arraycopy(bytes, start, data, at, length);
    }

    void writeVarint(int value) {
        int rest = value;
        while ((rest & ~0x7F) != 0) {
            writeByte(rest | 0x80);
            rest >>>= 7;
        }
        writeByte(rest);
    }
}
