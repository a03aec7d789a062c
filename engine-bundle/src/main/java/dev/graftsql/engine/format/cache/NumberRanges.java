package dev.graftsql.engine.format.cache;

import dev.graftsql.type.DataType;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import java.util.ArrayDeque;
import java.util.Deque;

/** Dictionaries of consecutive numbers. The last few are kept: a column's pages often span one range, and a filter then tests it once. */
final class NumberRanges {
    private static final int KEPT = 8;
    private static final Deque<LongVector> RECENT = new ArrayDeque<>();

    private NumberRanges() {}

    /** So many numbers from the least, and then NULL. */
    static synchronized FlatVector of(DataType type, long least, int count) {
        for (LongVector known : RECENT) {
            if (known.size() == count + 1
                    && known.values()[0] == least
                    && known.type().equals(type)) {
                return known;
            }
        }
        var values = new long[count + 1];
        for (int i = 0; i < count; i++) {
            values[i] = least + i;
        }
        values[count] = least;
        var nulls = new boolean[count + 1];
        nulls[count] = true;
        if (RECENT.size() == KEPT) {
            RECENT.removeLast();
        }
        RECENT.addFirst(new LongVector(type, values, count + 1, nulls));
        return RECENT.getFirst();
    }
}
