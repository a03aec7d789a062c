package dev.graftsql.examples.lineage;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The events that wait for one destination, up to a size, and the count of what became of the others. For any thread. */
final class Backlog {
    private static final Logger LOG = LoggerFactory.getLogger(Backlog.class);
    private static final Duration BETWEEN_WARNINGS = Duration.ofSeconds(10);
    private static final int JOBS_NAMED = 20;

    /** What {@code lineage_status()} shows. The problem is that of the last attempt. */
    record Status(
            String destination,
            long delivered,
            long waiting,
            long dropped,
            @Nullable String problem) {}

    private final String destination;
    private final long capacity;
    private final Deque<Event> waiting = new ArrayDeque<>();
    private final Map<String, Long> untoldDrops = new LinkedHashMap<>();
    private long size;
    private long delivered;
    private long dropped;
    private @Nullable String problem;
    private long lastWarning = System.nanoTime() - BETWEEN_WARNINGS.toNanos();

    Backlog(String destination, long capacity) {
        this.destination = destination;
        this.capacity = capacity;
    }

    /** Takes all of a run's events or none, since a start alone would seem to run for ever. */
    synchronized void offer(List<Event> run) {
        if (size + sizeOf(run) > capacity) {
            run.forEach(event -> drop(event, "the queue was full"));
        } else {
            addAll(run);
        }
    }

    /** For events that have had their place in a queue before. */
    synchronized void addAll(List<Event> events) {
        waiting.addAll(events);
        size += sizeOf(events);
    }

    synchronized Optional<Event> first() {
        return Optional.ofNullable(waiting.peekFirst());
    }

    synchronized void firstArrived() {
        removeFirst();
        delivered++;
        problem = null;
    }

    synchronized void firstFailed(String reason, boolean forGood) {
        if (forGood) {
            drop(removeFirst(), reason);
        } else if (problem == null) {
            LOG.warn("Lineage events for the {} destination have to wait: {}", destination, reason);
        }
        problem = reason;
    }

    synchronized List<Event> takeAll() {
        List<Event> all = List.copyOf(waiting);
        waiting.clear();
        size = 0;
        return all;
    }

    synchronized void drop(Event event, String reason) {
        dropped++;
        String what = event.job() + " (" + reason + ")";
        untoldDrops.merge(
                untoldDrops.size() < JOBS_NAMED || untoldDrops.containsKey(what) ? what : "other jobs", 1L, Long::sum);
        warnOfDropsIfDue();
    }

    synchronized void warnOfDropsIfDue() {
        if (System.nanoTime() - lastWarning >= BETWEEN_WARNINGS.toNanos()) {
            warnOfDrops();
        }
    }

    synchronized void warnOfDrops() {
        if (!untoldDrops.isEmpty()) {
            LOG.warn(
                    "Lineage events for the {} destination were dropped: {}",
                    destination,
                    untoldDrops.entrySet().stream()
                            .map(drop -> drop.getValue() + " of " + drop.getKey())
                            .collect(Collectors.joining(", ")));
            untoldDrops.clear();
            lastWarning = System.nanoTime();
        }
    }

    synchronized Status status() {
        return new Status(destination, delivered, waiting.size(), dropped, problem);
    }

    private static long sizeOf(List<Event> events) {
        return events.stream().mapToLong(event -> event.json().length()).sum();
    }

    private Event removeFirst() {
        Event first = waiting.removeFirst();
        size -= first.json().length();
        return first;
    }
}
