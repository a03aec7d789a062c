package dev.graftsql.engine.execution.schedule;

import dev.graftsql.error.GraftException;
import dev.graftsql.physical.Workers;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spreads numbered tasks over one statement's threads. */
public final class Tasks {
    static final long POLL_MILLIS = 20;
    static final long PATIENCE_MILLIS = 50;
    private static final int BLOCK_ROWS = 1 << 18;

    /** Work on a range of an array. */
    @FunctionalInterface
    public interface Block {
        void run(int from, int to);
    }

    private final ExecutorService pool;
    private final int threads;
    private final Runnable checkCancelled;
    private final Semaphore freeJobs;
    private volatile boolean stopped;

    public Tasks(ExecutorService pool, int threads, Runnable checkCancelled) {
        this.pool = pool;
        this.threads = threads;
        this.checkCancelled = checkCancelled;
        freeJobs = new Semaphore(threads == 1 ? 0 : threads);
    }

    public int threads() {
        return threads;
    }

    public void checkCancelled() {
        checkCancelled.run();
        if (stopped) {
            throw stopped();
        }
    }

    /** Makes every later check fail, since nobody wants the statement's rows any more. */
    void stop() {
        stopped = true;
    }

    static GraftException stopped() {
        return new GraftException("QUERY_CANCELLED", "The statement's result was closed.");
    }

    /** Runs the task for each number below {@code count}, and returns when all are done. */
    public void forEach(int count, IntConsumer task) {
        forEach(count, true, task);
    }

    /** The same, and on this thread alone if the work is not worth waking another. */
    public void forEach(int count, boolean worthThreads, IntConsumer task) {
        var next = new AtomicInteger();
        together(worthThreads ? count : 1, failed -> {
            for (int i = next.getAndIncrement(); i < count && !failed.getAsBoolean(); i = next.getAndIncrement()) {
                checkCancelled();
                task.accept(i);
            }
        });
    }

    /** Starts the work on another thread, unless as many such jobs are running as the statement has threads. */
    public <T> Optional<Workers.Job<T>> tryStart(Supplier<T> work) {
        if (!freeJobs.tryAcquire()) {
            return Optional.empty();
        }
        var done = new CountDownLatch(1);
        var result = new FutureTask<>(work::get);
        start(() -> {
            result.run();
            freeJobs.release();
            done.countDown();
        });
        return Optional.of(new Workers.Job<>() {
            @Override
            public boolean isDone() {
                return done.getCount() == 0;
            }

            @Override
            public T await() {
                while (!Tasks.await(done, POLL_MILLIS)) {
                    checkCancelled();
                }
                if (result.state() == Future.State.FAILED) {
                    throw rethrow(result.exceptionNow());
                }
                return result.resultNow();
            }
        });
    }

    /** Works through a range that may be very long, in order, with checks for a cancel. */
    public void inBlocks(int from, int to, Block block) {
        int at = from;
        for (; to - at > BLOCK_ROWS; at += BLOCK_ROWS) {
            block.run(at, at + BLOCK_ROWS);
            checkCancelled();
        }
        block.run(at, to);
    }

    /** The same in any order, on all threads. */
    public void inParallelBlocks(int from, int to, Block block) {
        forEach(Math.ceilDiv(to - from, BLOCK_ROWS), number -> {
            int start = from + number * BLOCK_ROWS;
            block.run(start, start + Math.min(BLOCK_ROWS, to - start));
        });
    }

    /** Runs the same work on up to {@code most} threads, this one among them. The work is told when another's has failed. */
    void together(int most, Consumer<BooleanSupplier> work) {
        int helpers = Math.min(most, threads) - 1;
        if (helpers <= 0) {
            work.accept(() -> false);
            return;
        }
        var failure = new AtomicReference<@Nullable Throwable>();
        var done = new CountDownLatch(helpers + 1);
        Runnable guarded = () -> {
            try {
                work.accept(() -> failure.get() != null);
            } catch (Throwable e) {
                failure.compareAndSet(null, e);
            } finally {
                done.countDown();
            }
        };
        for (int i = 0; i < helpers; i++) {
            start(guarded);
        }
        guarded.run();
        // A worker that a plugin's code holds is abandoned when the statement is cancelled.
        while (!await(done, PATIENCE_MILLIS)) {
            checkCancelled();
        }
        Throwable thrown = failure.get();
        if (thrown != null) {
            throw rethrow(thrown);
        }
    }

    void start(Runnable work) {
        pool.execute(work);
    }

    static boolean await(CountDownLatch latch, long millis) {
        try {
            return latch.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    static GraftException interrupted() {
        Thread.currentThread().interrupt();
        return new GraftException("QUERY_CANCELLED", "The statement's thread was interrupted.");
    }

    static RuntimeException rethrow(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException unchecked
                ? unchecked
                : new GraftException("INTERNAL_ERROR", thrown.toString(), thrown);
    }
}
