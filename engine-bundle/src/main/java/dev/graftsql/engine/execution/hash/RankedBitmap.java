package dev.graftsql.engine.execution.hash;

import dev.graftsql.vector.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * A set of longs that lie fairly close together: a bit for each value in their range. Counting the bits before a member
 * numbers it, which makes this a perfect hash table of two bits a value that stays in the cache.
 */
public final class RankedBitmap {
    private static final long MAX_SPAN = 1L << 29;
    private static final long SPAN_A_MEMBER = 256;
    private static final long SPAN_FOR_FREE = 1 << 18;
    private static final int FEWEST_WORDS = 128;
    private static final int MOST_ROUNDED_WORDS = 1 << 15;
    private static final int SAMPLED_ROWS = 256;
    /** With fewer members than one row in this many, a branch for each row is seldom mispredicted. */
    private static final int ROWS_A_RARE_MEMBER = 16;

    private final long min;
    private final long span;
    /** The last word is empty, and takes the lookups from outside the range. Unless they are many, their number is a power of two. */
    private final long[] words;

    private final int[] ranks;

    private RankedBitmap(long min, long span, LongVector members) {
        this.min = min;
        this.span = span;
        int needed = (int) (span >>> 6) + 2;
        words = new long
                [needed > MOST_ROUNDED_WORDS ? needed : Math.max(FEWEST_WORDS, Integer.highestOneBit(2 * needed - 1))];
        long[] values = members.values();
        for (int row = 0; row < members.size(); row++) {
            if (!members.isNull(row)) {
                words[(int) (values[row] - min >>> 6)] |= 1L << values[row] - min;
            }
        }
        ranks = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(words[word - 1]);
        }
    }

    /** The set of the values that are not NULL, which lie from {@code min} to {@code max}; null if they are too far apart. */
    public static @Nullable RankedBitmap of(LongVector members, long min, long max) {
        long span = max - min;
        long allowed =
                Math.min(MAX_SPAN, SPAN_A_MEMBER * members.size() + SPAN_FOR_FREE * Math.min(members.size(), 32));
        return max < min || span < 0 || span > allowed ? null : new RankedBitmap(min, span, members);
    }

    public int size() {
        return ranks[ranks.length - 1];
    }

    /** Whether every value of the range is a member. */
    public boolean isFull() {
        return size() == span + 1;
    }

    public long bytes() {
        return (long) (Long.BYTES + Integer.BYTES) * words.length;
    }

    /** Writes the rows whose values are members, and returns how many. */
    public int select(long[] values, int size, int[] rows) {
        int sampled = Math.min(size, SAMPLED_ROWS);
        int count = selectAny(values, 0, sampled, rows, 0);
        return count * ROWS_A_RARE_MEMBER < sampled && Integer.bitCount(words.length) == 1
                ? selectRare(values, sampled, size, rows, count)
                : selectAny(values, sampled, size, rows, count);
    }

    /** A value outside the range wraps around into it, and is told apart only if its bit is set. */
    private int selectRare(long[] values, int from, int to, int[] rows, int found) {
        long[] bits = words;
        int count = found;
        for (int row = from; row < to; row++) {
            long offset = values[row] - min;
            if ((bits[(int) offset >>> 6 & bits.length - 1] >>> offset & 1) != 0 && offset >= 0 && offset <= span) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private int selectAny(long[] values, int from, int to, int[] rows, int found) {
        long outside = (words.length - 1L) << 6;
        int count = found;
        for (int row = from; row < to; row++) {
            long offset = values[row] - min;
            long missed = (offset | span - offset) >> 63;
            offset = offset & ~missed | outside & missed;
            rows[count] = row;
            count += (int) (words[(int) (offset >>> 6)] >>> offset) & 1;
        }
        return count;
    }

    /** Writes the number of the member at each of the given rows, from one place in their list up to another. */
    public void rank(long[] values, int[] rows, int from, int to, int[] ids) {
        for (int i = from; i < to; i++) {
            long offset = values[rows[i]] - min;
            int word = (int) (offset >>> 6);
            ids[i] = ranks[word] + Long.bitCount(words[word] & ~(-1L << offset));
        }
    }

    /** Whether any member lies from {@code low} to {@code high}. */
    public boolean intersects(long low, long high) {
        if (high < min || low > min + span) {
            return false;
        }
        int firstWord = (int) (Math.max(low, min) - min >>> 6);
        int lastWord = (int) (Math.min(high, min + span) - min >>> 6);
        return ranks[lastWord + 1] > ranks[firstWord];
    }
}
