package dev.graftsql.examples.lineage;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Delivers events to one destination in their order, on a thread of its own, so that no statement waits for it. */
final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final Duration IDLE = Duration.ofMillis(500);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

    /** After a stop: how long events are still sent if the rest can be kept, and how long the last one's answer is awaited. */
    private static final Duration LAST_SEND = Duration.ofSeconds(2);

    private static final Duration LAST_ANSWER = Duration.ofSeconds(5);

    private final Destination destination;
    private final Backlog backlog;
    private final Optional<Unsent> unsent;
    private final Semaphore arrivals = new Semaphore(0);
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread;
    private volatile long stopTime;

    Courier(Destination destination, long capacity, Optional<Path> home) {
        this.destination = destination;
        backlog = new Backlog(destination.kind(), capacity);
        unsent = home.map(folder -> Unsent.in(folder, destination, capacity));
        thread = Thread.ofPlatform()
                .daemon()
                .name("graft-lineage-" + destination.kind())
                .unstarted(this::run);
    }

    void start() {
        thread.start();
    }

    void offer(List<Event> run) {
        backlog.offer(run);
        arrivals.release();
    }

    Backlog.Status status() {
        return backlog.status();
    }

    void beginStop() {
        stopTime = System.nanoTime();
        stopping.countDown();
        arrivals.release();
    }

    /** With no home to keep events in, it goes on for as long as the destination takes them. */
    void awaitStop() throws InterruptedException {
        if (!thread.join(LAST_ANSWER.minus(sinceStop()))) {
            if (unsent.isPresent()) {
                thread.interrupt();
            } else {
                backlog.warnOfDrops();
                LOG.warn(
                        "{} lineage events still wait for the {} destination, and are lost if the process ends first.",
                        status().waiting(),
                        destination.kind());
            }
            thread.join();
        }
    }

    private void run() {
        try (destination) {
            takeUnsent();
            deliver();
        } catch (InterruptedException _) {
            LOG.debug("The last lineage event got no answer in time.");
        } finally {
            keepRest();
            backlog.warnOfDrops();
        }
    }

    private void deliver() throws InterruptedException {
        while (true) {
            boolean last = isStopping();
            backlog.warnOfDropsIfDue();
            Event event = backlog.first().orElse(null);
            if (event != null) {
                if ((last && unsent.isPresent() && sinceStop().compareTo(LAST_SEND) > 0) || !send(event)) {
                    return;
                }
            } else if (last) {
                return;
            } else if (!takeUnsent()) {
                var _ = arrivals.tryAcquire(IDLE.toMillis(), TimeUnit.MILLISECONDS);
                arrivals.drainPermits();
            }
        }
    }

    /** Tries until the event has arrived or is dropped. False if it still waits, because an attempt after the stop has failed. */
    private boolean send(Event event) throws InterruptedException {
        long pause = FIRST_PAUSE.toMillis();
        int refusals = 0;
        while (true) {
            Destination.Failure failure = destination.send(event.json()).orElse(null);
            if (failure == null) {
                backlog.firstArrived();
                return true;
            }
            boolean forGood = !failure.isPassing() && ++refusals >= failure.attemptsWorthMaking();
            backlog.firstFailed(failure.reason(), forGood);
            if (forGood || isStopping()) {
                return forGood;
            }
            backlog.warnOfDropsIfDue();
            var _ = stopping.await(pause, TimeUnit.MILLISECONDS);
            pause = Math.min(2 * pause, LONGEST_PAUSE.toMillis());
        }
    }

    private boolean takeUnsent() {
        try {
            List<Event> events = unsent.isPresent() ? unsent.get().take() : List.of();
            backlog.addAll(events);
            return !events.isEmpty();
        } catch (IOException | IllegalArgumentException e) {
            LOG.debug("The unsent lineage events cannot be read.", e);
            return false;
        }
    }

    private void keepRest() {
        // An interrupt that came late would close the file's channel.
        var _ = Thread.interrupted();
        List<Event> rest = backlog.takeAll();
        int kept = 0;
        String reason =
                unsent.isPresent() ? "the home's store was full" : "not delivered, and there is no home to keep them";
        try {
            kept = unsent.isPresent() && !rest.isEmpty() ? unsent.get().save(rest) : 0;
        } catch (IOException e) {
            reason = "not delivered, and not kept: " + e;
        }
        if (kept > 0) {
            LOG.warn(
                    "{} lineage events for the {} destination are kept in the home until it takes them.",
                    kept,
                    destination.kind());
        }
        for (Event event : rest.subList(kept, rest.size())) {
            backlog.drop(event, reason);
        }
    }

    private boolean isStopping() {
        return stopping.getCount() == 0;
    }

    private Duration sinceStop() {
        return Duration.ofNanos(System.nanoTime() - stopTime);
    }
}
