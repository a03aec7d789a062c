package dev.graftsql.storage;

import java.io.IOException;
import java.io.InputStream;

/** An open file from a position to its end, as one range after another. */
final class RangeStream extends InputStream {
    private final RangeReader file;
    private long position;

    RangeStream(RangeReader file, long position) {
        this.file = file;
        this.position = position;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = length == 0 ? 0 : file.read(position, into, offset, length);
        position += Math.max(0, count);
        return count;
    }

    /** Gzip asks this to learn whether another member follows. */
    @Override
    public int available() throws IOException {
        return Math.clamp(file.size() - position, 0, Integer.MAX_VALUE);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
