package dev.graftsql.engine.execution;

import dev.graftsql.physical.BatchReader;
import dev.graftsql.vector.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Shares sorted rows among threads, so that those with equal keys go to one thread, in batches of their own. */
final class Clusters {
    /** A thread takes a cluster up to this size at once, and lets the next thread go on while it works. */
    private static final long TAKEN_BYTES = 8L << 20;

    private final BatchReader sorted;
    private final int[] keys;
    private final Semaphore turn = new Semaphore(1);
    private @Nullable Batch rest;
    private boolean ended;

    Clusters(BatchReader sorted, List<Integer> keys) {
        this.sorted = sorted;
        this.keys = keys.stream().mapToInt(Integer::intValue).toArray();
    }

    /** One thread's clusters. */
    BatchReader newReader() {
        return new BatchReader() {
            private final Deque<Batch> taken = new ArrayDeque<>();
            private @Nullable List<@Nullable Object> unfinished;
            private boolean hasTurn;

            @Override
            public @Nullable Batch next() {
                if (taken.isEmpty()) {
                    if (!hasTurn) {
                        turn.acquireUninterruptibly();
                        hasTurn = true;
                    }
                    unfinished = take(unfinished, taken);
                    if (unfinished == null) {
                        close();
                    }
                }
                return taken.poll();
            }

            @Override
            public void close() {
                if (hasTurn) {
                    hasTurn = false;
                    turn.release();
                }
            }
        };
    }

    /** Takes more of the cluster with this key, or of the next one. Gives its key if it may go on. */
    private @Nullable List<@Nullable Object> take(@Nullable List<@Nullable Object> key, Deque<Batch> taken) {
        long bytes = 0;
        for (Batch batch; bytes < TAKEN_BYTES && (batch = peek()) != null; ) {
            Batch keyColumns = batch.project(keys);
            if (!keyColumns.row(0).equals(key)) {
                if (!taken.isEmpty()) {
                    return null;
                }
                key = keyColumns.row(0);
            }
            int end = endOfFirstCluster(keyColumns);
            taken.add(end == batch.size() ? batch : batch.slice(0, end));
            rest = end == batch.size() ? null : batch.slice(end, batch.size() - end);
            bytes += batch.retainedBytes();
            if (rest != null) {
                return null;
            }
        }
        return ended ? null : key;
    }

    private @Nullable Batch peek() {
        while (!ended && (rest == null || rest.size() == 0)) {
            rest = sorted.next();
            ended = rest == null;
        }
        return rest;
    }

    private static int endOfFirstCluster(Batch keys) {
        List<@Nullable Object> first = keys.row(0);
        int low = 1;
        int high = keys.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (keys.row(middle).equals(first)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
