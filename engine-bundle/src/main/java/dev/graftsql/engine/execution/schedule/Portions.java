package dev.graftsql.engine.execution.schedule;

import dev.graftsql.vector.Batch;

/** How many rows one thread takes at a time, so that what it computes from them stays within a few megabytes. */
final class Portions {
    private static final long BYTES = 4 << 20;

    /** Few enough for values of a megabyte, before anything is known of them. */
    private static final int FIRST_ROWS = 32;

    private long rows = FIRST_ROWS;

    /** The next rows of a batch, from a position on. */
    Batch of(Batch batch, int from) {
        return batch.slice(from, (int) Math.min(rows, batch.size() - from));
    }

    /** A portion grows by steps, since the first rows may be unlike the rest. */
    void learn(Batch portion, long resultBytes) {
        rows = Math.clamp(BYTES * portion.size() / Math.max(1, resultBytes), 1, Math.min(64 * rows, Integer.MAX_VALUE));
    }
}
