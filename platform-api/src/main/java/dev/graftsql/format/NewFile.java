package dev.graftsql.format;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.vector.Batch;

/** A file that is being written, with its rows in the order they are given. One thread at a time uses it. */
@Experimental
public interface NewFile extends AutoCloseable {
    /** An error in these rows may be thrown by a later call. */
    void write(Batch batch);

    /** How many rows it has been given. */
    long rows();

    /** How much of it has been encoded: once it is finished, its size. */
    long bytes();

    /** Completes and closes the file. */
    void finish();

    /** Lets go of the file. What an unfinished one has left in its storage is the caller's to delete. */
    @Override
    void close();
}
