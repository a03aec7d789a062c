package dev.graftsql.engine.execution.schedule;

import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.physical.Transform;
import dev.graftsql.vector.Batch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Computes a stage's splits on worker threads and gives their batches in split order. Workers wait when they are too far
 * ahead of the reader, and an error surfaces only when the reader gets to its place.
 */
final class OrderedStream implements BatchReader {
    private static final int MAX_BATCHES_AHEAD = 64;
    private static final long MAX_BYTES_AHEAD = 16 << 20;

    private record Weighed(Batch rows, long bytes) {}

    /** What one split has given so far. */
    private static final class Output {
        final Deque<Weighed> batches = new ArrayDeque<>();
        boolean done;

        @Nullable
        Throwable failure;
    }

    private final List<Source.Split> splits;
    private final List<Transform> transforms;
    private final Tasks tasks;
    private final Consumer<OrderedStream> onClose;
    private final int workers;
    private final CountDownLatch ended;
    /** One for each split that is begun, and after those one for each worker's finishing. */
    private final Deque<Output> outputs = new ArrayDeque<>();

    private int nextSplit;
    private int workersLeft;
    private int batchesAhead;
    private long bytesAhead;
    private volatile boolean closed;

    OrderedStream(List<Source.Split> splits, List<Transform> transforms, Tasks tasks, Consumer<OrderedStream> onClose) {
        this.splits = splits;
        this.transforms = transforms;
        this.tasks = tasks;
        this.onClose = onClose;
        workers = Math.min(splits.size(), tasks.threads());
        workersLeft = workers;
        ended = new CountDownLatch(workers);
    }

    void start() {
        for (int i = 0; i < workers; i++) {
            tasks.start(new Worker());
        }
    }

    @Override
    public synchronized @Nullable Batch next() {
        while (!closed && (workersLeft > 0 || !outputs.isEmpty())) {
            Output first = outputs.peekFirst();
            if (first != null && !first.batches.isEmpty()) {
                Weighed batch = first.batches.remove();
                batchesAhead--;
                bytesAhead -= batch.bytes;
                notifyAll();
                return batch.rows;
            }
            if (first != null && first.failure != null) {
                throw Tasks.rethrow(first.failure);
            }
            if (first != null && first.done) {
                outputs.remove();
                notifyAll();
            } else {
                pause();
            }
        }
        // A worker that reads this stream must not take a stop for the end of the rows.
        if (closed) {
            throw Tasks.stopped();
        }
        return null;
    }

    @Override
    public void close() {
        stop(List.of(this));
    }

    /** Gives the workers a moment to let go of their files, and leaves behind those that take longer. */
    static void stop(List<OrderedStream> streams) {
        List<OrderedStream> stopped =
                streams.stream().filter(OrderedStream::tellToStop).toList();
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Tasks.PATIENCE_MILLIS);
        for (OrderedStream stream : stopped) {
            if (!Thread.currentThread().isInterrupted()) {
                Tasks.await(stream.ended, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()));
            }
        }
    }

    private synchronized boolean tellToStop() {
        boolean wasOpen = !closed;
        closed = true;
        outputs.clear();
        notifyAll();
        onClose.accept(this);
        return wasOpen;
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private void pause() {
        tasks.checkCancelled();
        try {
            wait(Tasks.POLL_MILLIS);
        } catch (InterruptedException e) {
            throw Tasks.interrupted();
        }
    }

    private final class Worker implements Runnable, BatchConsumer {
        private Output output = new Output();

        @Override
        public void run() {
            try {
                Source.Split split = claim();
                if (split != null) {
                    var chain = new Chain(transforms, this, tasks);
                    for (; split != null; split = claim()) {
                        chain.drain(split, () -> closed);
                    }
                    if (!closed) {
                        chain.finish();
                    }
                }
                end(null);
            } catch (Throwable e) {
                end(e);
            }
        }

        private Source.@Nullable Split claim() {
            synchronized (OrderedStream.this) {
                output.done = true;
                output = new Output();
                outputs.add(output);
                OrderedStream.this.notifyAll();
                return closed || nextSplit == splits.size() ? null : splits.get(nextSplit++);
            }
        }

        private void end(@Nullable Throwable failure) {
            synchronized (OrderedStream.this) {
                output.done = true;
                output.failure = failure;
                workersLeft--;
                OrderedStream.this.notifyAll();
            }
            ended.countDown();
        }

        @Override
        public void accept(Batch rows) {
            var batch = new Weighed(rows, OwnBytes.of(rows));
            synchronized (OrderedStream.this) {
                while (!closed && mustWait()) {
                    pause();
                }
                if (closed) {
                    throw Tasks.stopped();
                }
                output.batches.add(batch);
                batchesAhead++;
                bytesAhead += batch.bytes;
                OrderedStream.this.notifyAll();
            }
        }

        private boolean mustWait() {
            boolean readerIsWaiting = output == outputs.peekFirst() && output.batches.size() < 4;
            return !readerIsWaiting && (batchesAhead >= MAX_BATCHES_AHEAD * workers || bytesAhead >= MAX_BYTES_AHEAD);
        }
    }
}
