package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.parquet.encoding.CorruptDataException;
import dev.graftsql.storage.RangeReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** The bytes of one column chunk. Page headers are read through a small window, and page bodies past it. */
final class ChunkInput extends InputStream {
    private static final int WINDOW_BYTES = 512;

    private final RangeReader file;
    private final long end;
    private final byte[] window = new byte[WINDOW_BYTES];
    private long windowStart;
    private int windowLength;
    private long position;

    ChunkInput(RangeReader file, long start, long end) {
        this.file = file;
        this.position = start;
        this.windowStart = start;
        this.end = end;
    }

    long position() {
        return position;
    }

    /** Moves past a page's body without reading it. */
    void pass(int length) {
        if (length < 0 || length > end - position) {
            throw new CorruptDataException("a page reaches past the end of the data");
        }
        position += length;
    }

    @Override
    public int read() throws IOException {
        return fillWindow() ? window[(int) (position++ - windowStart)] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fillWindow()) {
            return -1;
        }
        int count = (int) Math.min(length, windowStart + windowLength - position);
        System.arraycopy(window, (int) (position - windowStart), into, offset, count);
        position += count;
        return count;
    }

    /** Whether there is a byte at the position, which is then in the window. */
    boolean fillWindow() throws IOException {
        if (position >= windowStart + windowLength && position < end) {
            int length = (int) Math.min(WINDOW_BYTES, end - position);
            readFromFile(position, window, length);
            windowStart = position;
            windowLength = length;
        }
        return position < end;
    }

    /** Reads {@code length} bytes at {@code start} of the file into the beginning of {@code into}. */
    void readAt(long start, byte[] into, int length) throws IOException {
        if (start >= windowStart && start + length <= windowStart + windowLength) {
            System.arraycopy(window, (int) (start - windowStart), into, 0, length);
        } else {
            readFromFile(start, into, length);
        }
    }

    private void readFromFile(long start, byte[] into, int length) throws IOException {
        try {
            file.readFully(start, into, 0, length);
        } catch (EOFException e) {
            throw new CorruptDataException("it has become shorter since its footer was read", e);
        }
    }
}
