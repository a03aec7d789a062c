package dev.graftsql.engine.stream.plan;

import dev.graftsql.StreamingQueryProgress;
import dev.graftsql.vector.Vector;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** The event times that have passed one watermark in a batch, on any thread. */
final class SeenTimes {
    private final Duration delay;
    private final DoubleSummaryStatistics mean = new DoubleSummaryStatistics();
    private long earliest = Long.MAX_VALUE;
    private long latest = Watermarks.NONE;

    SeenTimes(Duration delay) {
        this.delay = delay;
    }

    void add(Vector times) {
        var seen = new DoubleSummaryStatistics();
        long first = Long.MAX_VALUE;
        long last = Watermarks.NONE;
        for (int row = 0; row < times.size(); row++) {
            if (!times.isNull(row)) {
                long time = times.getLong(row);
                first = Math.min(first, time);
                last = Math.max(last, time);
                seen.accept((double) time);
            }
        }
        synchronized (this) {
            earliest = Math.min(earliest, first);
            latest = Math.max(latest, last);
            mean.combine(seen);
        }
    }

    /** The watermark that these times allow, or {@link Watermarks#NONE}. */
    synchronized long reached() {
        return latest == Watermarks.NONE
                ? Watermarks.NONE
                : Math.floorDiv(latest, 1000) * 1000 - TimeUnit.MICROSECONDS.convert(delay);
    }

    synchronized Optional<StreamingQueryProgress.EventTimes> summary() {
        return mean.getCount() == 0
                ? Optional.empty()
                : Optional.of(new StreamingQueryProgress.EventTimes(
                        at(earliest), at(Math.round(mean.getAverage())), at(latest)));
    }

    private static Instant at(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
