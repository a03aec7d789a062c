package dev.graftsql.engine.format.cache;

import dev.graftsql.format.ColumnCursor;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Integers, as distances from the least. If there are NULLs, they are a number that no row has. */
record IntegerLayout(NarrowNumbers distances, long least, boolean hasNulls, long ofNull) implements PageLayout.Plain {
    /** With fewer, testing each number of the range would take about as long as testing the rows. */
    private static final int ROWS_A_NUMBER = 3;

    static DecodedPage of(LongVector stored) {
        long[] values = stored.values();
        boolean[] nulls = stored.nulls();
        int rows = stored.size();
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            if (nulls == null || !nulls[row]) {
                least = Math.min(least, values[row]);
                greatest = Math.max(greatest, values[row]);
            }
        }
        if (least > greatest) {
            least = 0;
            greatest = 0;
        }
        boolean spansAll = greatest - least == -1;
        long ofNull = spansAll ? absentFrom(values, rows) : greatest + 1;
        var distances = NarrowNumbers.upTo((nulls == null || spansAll ? greatest : ofNull) - least);
        int length = rows * distances.width();
        byte[] data = BufferPool.take(length);
        for (int row = 0; row < rows; row++) {
            distances.put(data, row, (nulls != null && nulls[row] ? ofNull : values[row]) - least);
        }
        return new DecodedPage(new IntegerLayout(distances, least, nulls != null, ofNull), data, length);
    }

    private static long absentFrom(long[] values, int rows) {
        var taken = new BitSet();
        Arrays.stream(values, 0, rows)
                .filter(value -> value >= 0 && value < rows)
                .forEach(value -> taken.set((int) value));
        return taken.nextClearBit(0);
    }

    @Override
    public FlatVector read(DecodedPage page, int from, int @Nullable [] selection, int count) {
        long[] values = distances.longs(page, from, selection, count, least);
        return new LongVector(AtomicType.LONG, values, count, hasNulls ? takeNulls(values, ofNull, least) : null);
    }

    /** A distance is the id of its number among all those of the page's range. */
    @Override
    public ColumnCursor.@Nullable Coded coded(DecodedPage page, int from, DataType type) {
        long numbers = ofNull - least;
        return distances.width() <= Character.BYTES && numbers * ROWS_A_NUMBER <= page.length() / distances.width()
                ? CodedRows.of(NumberRanges.of(type, least, (int) numbers), distances, page, from)
                : null;
    }

    /** A conversion checks the slots of NULLs too, so they become the least value. */
    private static boolean @Nullable [] takeNulls(long[] values, long ofNull, long least) {
        boolean[] nulls = null;
        for (int row = 0; row < values.length; row++) {
            if (values[row] == ofNull) {
                nulls = nulls == null ? new boolean[values.length] : nulls;
                nulls[row] = true;
                values[row] = least;
            }
        }
        return nulls;
    }
}
