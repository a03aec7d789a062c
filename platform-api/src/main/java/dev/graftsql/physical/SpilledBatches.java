package dev.graftsql.physical;

import dev.graftsql.vector.Batch;
import java.util.function.Supplier;

/** Batches on disk, which any thread may add and read. They go when this is closed, the statement ends or the process dies. */
public interface SpilledBatches extends AutoCloseable {
    /** Writes a batch. Each call of the result reads it again. */
    Supplier<Batch> add(Batch batch);

    @Override
    void close();
}
