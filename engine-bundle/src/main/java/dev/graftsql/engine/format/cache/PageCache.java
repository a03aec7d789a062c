package dev.graftsql.engine.format.cache;

import dev.graftsql.setting.Setting;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the decoded pages that are read again and again. A page is known by its file's stamp or its own checksum, so a changed
 * file is never answered from here. It comes in at its second read, and displaces only pages that were not read since its first: a scan
 * that is larger than the cache then leaves it as it is.
 */
public final class PageCache {
    public static final Setting<Boolean> ENABLED = Setting.ofBoolean(
            "graft.pageCache", true, "Whether pages of columns that are read repeatedly are kept decoded.");

    /** A small page decodes about as fast as it is looked up, and a large one would displace many. */
    public static final int FEWEST_ROWS = 1024;

    public static final long MOST_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 256);

    public static final PageCache SHARED =
            new PageCache(Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 24));

    private static final int BYTES_A_SIGHTING = 8 << 10;

    /** All that decides what a page decodes to. No part may be of a plugin's class, which it would keep loaded. */
    public record Key(Object file, long start, Object decoding) {}

    private static final class Entry {
        final PageLayout layout;
        final int length;
        final int[] blocks;
        long lastRead;
        /** The readers that have it open, and the cache itself while it lists it. The last one frees the blocks. */
        int holders = 1;

        Entry(DecodedPage page, int[] blocks) {
            this.layout = page.layout();
            this.length = page.length();
            this.blocks = blocks;
        }
    }

    private final long budget;
    private final Blocks blocks;
    private final long mostSightings;
    private final LinkedHashMap<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    /** When each page that is not kept was last read. */
    private final LinkedHashMap<Key, Long> sightings = new LinkedHashMap<>();

    private long clock;

    PageCache(long budget) {
        this.budget = budget;
        blocks = new Blocks(budget);
        mostSightings = budget / BYTES_A_SIGHTING;
    }

    /** Whether a good part of a scan of so many values could be kept. A larger one would only decode pages whole to displace others. */
    public boolean isWorthAsking(double values) {
        return values <= budget;
    }

    /** The page, which stays in place until it is closed. */
    public synchronized @Nullable DecodedPage get(Key key) {
        Entry entry = entries.get(key);
        if (entry == null) {
            return null;
        }
        entry.lastRead = ++clock;
        entry.holders++;
        return new DecodedPage(entry.layout, new Held(entry), entry.length);
    }

    /** Notes a read of a page that is not kept, and tells whether to decode all of it and {@link #put} it. */
    public synchronized boolean wants(Key key, int likelyBytes) {
        Long before = sightings.remove(key);
        sightings.put(key, ++clock);
        if (sightings.size() > mostSightings) {
            sightings.pollFirstEntry();
        }
        return before != null
                && (blocks.hasRoomFor(likelyBytes)
                        || !entries.isEmpty() && entries.firstEntry().getValue().lastRead < before);
    }

    /** Keeps a copy of a page that has just been decoded. */
    public void put(Key key, DecodedPage page) {
        int[] taken;
        synchronized (this) {
            sightings.remove(key);
            while (!blocks.hasRoomFor(page.length()) && !entries.isEmpty()) {
                release(entries.pollFirstEntry().getValue());
            }
            taken = blocks.take(page.length());
        }
        if (taken != null) {
            blocks.write(taken, ((PageBytes.Pooled) page.bytes()).data(), page.length());
            list(key, new Entry(page, taken));
        }
    }

    private synchronized void list(Key key, Entry entry) {
        entry.lastRead = ++clock;
        Entry replaced = entries.put(key, entry);
        if (replaced != null) {
            release(replaced);
        }
    }

    private synchronized void release(Entry entry) {
        if (--entry.holders == 0) {
            blocks.give(entry.blocks);
        }
    }

    private final class Held implements PageBytes {
        private final Entry entry;

        Held(Entry entry) {
            this.entry = entry;
        }

        @Override
        public void copy(int start, byte[] into, int at, int length) {
            blocks.read(entry.blocks, start, into, at, length);
        }

        @Override
        public long word(int start) {
            return blocks.word(entry.blocks, start);
        }

        @Override
        public void close() {
            release(entry);
        }
    }
}
