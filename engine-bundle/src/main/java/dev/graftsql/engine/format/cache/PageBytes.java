package dev.graftsql.engine.format.cache;

import dev.graftsql.engine.format.parquet.encoding.LittleEndian;

/** The bytes of a decoded page, wherever they lie. A reader fetches only those of the rows that it wants. */
interface PageBytes extends AutoCloseable {
    void copy(int start, byte[] into, int at, int length);

    /** The eight bytes from a place, of which those past the page's end may be anything. */
    long word(int start);

    @Override
    void close();

    /** In an array from the {@link BufferPool}. */
    @SuppressWarnings("ArrayRecordComponent")
    record Pooled(byte[] data) implements PageBytes {
        @Override
        public void copy(int start, byte[] into, int at, int length) {
            System.arraycopy(data, start, into, at, length);
        }

        @Override
        public long word(int start) {
            return LittleEndian.getLong(data, start);
        }

        @Override
        public void close() {
            BufferPool.give(data);
        }
    }
}
