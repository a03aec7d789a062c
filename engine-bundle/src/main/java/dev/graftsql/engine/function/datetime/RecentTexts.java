package dev.graftsql.engine.function.datetime;

import dev.graftsql.engine.datetime.Timestamps;
import dev.graftsql.value.Bytes;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Remembers an instant's text for each day, since the instants are often dates, which repeat. Threads may race: an entry is immutable. */
final class RecentTexts {
    static final int YEARS_OF_DAYS = 1 << 12;

    private record Entry(long instant, Bytes text) {}

    private final LongFunction<String> printer;
    private final @Nullable Entry[] entries;

    /** {@code days} is a power of two. */
    RecentTexts(LongFunction<String> printer, int days) {
        this.printer = printer;
        this.entries = new Entry[days];
    }

    Bytes of(long instant) {
        int slot = (int) Math.floorDiv(instant, Timestamps.MICROS_PER_DAY) & (entries.length - 1);
        Entry entry = entries[slot];
        if (entry == null || entry.instant != instant) {
            entry = new Entry(instant, Bytes.of(printer.apply(instant)));
            entries[slot] = entry;
        }
        return entry.text;
    }
}
