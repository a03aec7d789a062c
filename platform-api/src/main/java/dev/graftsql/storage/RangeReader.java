package dev.graftsql.storage;

import dev.graftsql.Experimental;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;

/** An open file, read at any position. One thread at a time uses it. */
@Experimental
public interface RangeReader extends Closeable {
    long size() throws IOException;

    /** Reads at least one and up to {@code length} bytes, and says how many; -1 at the end of the file. */
    int read(long position, byte[] into, int offset, int length) throws IOException;

    /** Reads exactly {@code length} bytes, or throws {@link EOFException}. */
    default void readFully(long position, byte[] into, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int count = read(position + done, into, offset + done, length - done);
            if (count < 0) {
                throw new EOFException();
            }
            done += count;
        }
    }

    @Override
    default void close() throws IOException {}
}
