package dev.graftsql.format;

import dev.graftsql.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** What a filter has cost and dropped so far in a scan, over all threads. */
final class FilterProfile {
    /** Fewer rows would measure the call and not the test. */
    private static final int FEWEST_TIMED_ROWS = 128;

    private double tested;
    private double dropped;
    /** The best time seen, since the others include opening a page or waiting for the processor. */
    private double nanosPerRow = Double.NaN;

    private @Nullable FlatVector lastDictionary;
    private byte @Nullable [] lastPasses;

    /** Which entries pass, if this was the last dictionary that any thread tested. */
    synchronized byte @Nullable [] passesOf(FlatVector dictionary) {
        return dictionary == lastDictionary ? lastPasses : null;
    }

    synchronized void notePasses(FlatVector dictionary, byte[] passes) {
        lastDictionary = dictionary;
        lastPasses = passes;
    }

    synchronized void record(int rows, int kept, long nanos) {
        // Older batches fade, as the data may be sorted.
        tested = tested * 0.95 + rows;
        dropped = dropped * 0.95 + (rows - kept);
        double latest = (double) nanos / Math.max(rows, FEWEST_TIMED_ROWS);
        nanosPerRow = Double.isNaN(nanosPerRow) ? latest : Math.min(nanosPerRow * 1.02, latest);
    }

    /** The time spent for each row dropped; the lowest runs first. One that has not run yet gets its turn at once. */
    synchronized double rank() {
        return tested == 0 ? 0 : nanosPerRow * tested / (dropped + 0.01);
    }
}
