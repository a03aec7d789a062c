package dev.graftsql.engine.format.cache;

import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import dev.graftsql.format.ColumnCursor;
import dev.graftsql.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** Rows of a decoded page that a filter tests by their ids, with no vector made of them. */
public record CodedRows(FlatVector dictionary, int width, DecodedPage page, int from) implements ColumnCursor.Coded {
    /** Null if the ids are too wide. */
    public static @Nullable CodedRows of(FlatVector dictionary, NarrowNumbers ids, DecodedPage page, int from) {
        return ids.width() <= Character.BYTES ? new CodedRows(dictionary, ids.width(), page, from) : null;
    }

    @Override
    public int select(int rows, byte[] passes, int[] kept) {
        byte[] ids = page.window(from * width, rows * width);
        int found = 0;
        for (int first = 0; first < rows; first += Long.SIZE) {
            int end = Math.min(rows, first + Long.SIZE);
            long passing = width == 1 ? ofBytes(ids, first, end, passes) : ofChars(ids, first, end, passes);
            for (; passing != 0; passing &= passing - 1) {
                kept[found++] = first + Long.numberOfTrailingZeros(passing);
            }
        }
        return found;
    }

    /** A bit for each row. Writing each row's number instead takes up to three times as long where the ids come in runs. */
    private static long ofBytes(byte[] ids, int first, int end, byte[] passes) {
        long passing = 0;
        for (int row = end - 1; row >= first; row--) {
            passing += passing + passes[ids[row] & 0xFF];
        }
        return passing;
    }

    private static long ofChars(byte[] ids, int first, int end, byte[] passes) {
        long passing = 0;
        for (int row = end - 1; row >= first; row--) {
            passing += passing + passes[LittleEndian.getChar(ids, row * Character.BYTES)];
        }
        return passing;
    }
}
