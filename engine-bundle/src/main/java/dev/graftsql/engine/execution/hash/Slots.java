package dev.graftsql.engine.execution.hash;

import dev.graftsql.error.GraftException;
import org.jspecify.annotations.Nullable;

/** An open-addressing index from hashes to ids. A slot holds the hash's high half and the id, so growing reads no key. */
final class Slots {
    private static final int CACHED_SLOTS = 1 << 15;

    long[] slots = new long[16];
    int shift = Long.SIZE - 4;

    /** What {@link #prefetch} read, kept so that the reads are not optimized away. */
    @SuppressWarnings("unused")
    private long touched;

    static long entry(long hash, int id) {
        return hash & 0xFFFFFFFF00000000L | id + 1;
    }

    static boolean sameHash(long entry, long hash) {
        return (entry ^ hash) >>> 32 == 0;
    }

    static int id(long entry) {
        return (int) entry - 1;
    }

    boolean hasRoomFor(long entries) {
        return slotsFor(entries) <= slots.length;
    }

    /** An index that the cache holds is kept emptier, so that fewer lookups take a second step. */
    private static long slotsFor(long entries) {
        return Math.max(Math.min(entries * 3, CACHED_SLOTS), Math.ceilDiv(entries * 8, 5));
    }

    void makeRoomFor(long entries) {
        if (hasRoomFor(entries)) {
            return;
        }
        if (entries > 1 << 29) {
            throw new GraftException("MEMORY_LIMIT_EXCEEDED", "A hash table cannot hold " + entries + " keys.");
        }
        long[] old = slots;
        int bits = Long.SIZE - Long.numberOfLeadingZeros(slotsFor(entries) - 1);
        slots = new long[1 << bits];
        shift = Long.SIZE - bits;
        for (long entry : old) {
            if (entry != 0) {
                putNew(entry);
            }
        }
    }

    void putNew(long entry) {
        int slot = (int) (entry >>> shift);
        while (slots[slot] != 0) {
            slot = slot + 1 & slots.length - 1;
        }
        slots[slot] = entry;
    }

    /** Reads each hash's first slot in a loop without branches, so that the cache misses overlap. */
    void prefetch(long[] hashes, int count) {
        if (slots.length > CACHED_SLOTS) {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += slots[(int) (hashes[i] >>> shift)];
            }
            if (sum == 1) {
                touched = sum;
            }
        }
    }

    /** The same for the strings that are about to be hashed, if they may be scattered. */
    void touch(byte[] text, int[] starts, int count) {
        if (text.length > CACHED_SLOTS * Long.BYTES) {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += text[Math.clamp(starts[i], 0, text.length - 1)];
            }
            if (sum == Long.MIN_VALUE) {
                touched = sum;
            }
        }
    }

    /**
     * Writes for each hash the id of the first entry that has it, or -1. All hashes take each step together, so that no branch
     * depends on a slot.
     */
    void findAll(long[] hashes, int count, int[] ids) {
        var open = new int[count];
        int left = step(hashes, null, count, 0, ids, open);
        for (int distance = 1; left > 0; distance++) {
            left = step(hashes, open, left, distance, ids, open);
        }
    }

    private int step(long[] hashes, int @Nullable [] rows, int count, int distance, int[] ids, int[] open) {
        long[] all = slots;
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = rows == null ? i : rows[i];
            long entry = all[(int) (hashes[row] >>> shift) + distance & all.length - 1];
            int differs = (int) (-((entry ^ hashes[row]) >>> 32) >>> 63);
            ids[row] = id(entry) | -differs;
            open[left] = row;
            left += differs & -(int) entry >>> 31;
        }
        return left;
    }

    long bytes() {
        return (long) Long.BYTES * slots.length;
    }
}
