package dev.graftsql.format;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a scan's request over consecutive rows of a file, for one thread. In each round {@link SelectiveScan} asks what is
 * {@link #available}, and then reads or skips that many rows of every column, once each and in any order.
 */
@Experimental
public interface ColumnCursor extends AutoCloseable {
    /** How many columns the request has. */
    int width();

    /** The most rows, from 1 up to {@code wanted}, that every column can give at once. */
    int available(int wanted);

    /**
     * Moves a column past {@code rows} rows, and gives {@code count} of them.
     *
     * @param selection those rows in rising order, or null for all; it is reused, so do not keep it
     * @param encoded whether numbers too had best keep their dictionary, as a filter will test its entries
     */
    Vector read(int column, int rows, int @Nullable [] selection, int count, boolean encoded);

    void skip(int column, int rows);

    /** A column's available rows as ids that can be tested where they lie, if it has them so. It does not move the column. */
    default @Nullable Coded coded(int column) {
        return null;
    }

    /** Rows that are each an entry of a dictionary, until the column moves. */
    interface Coded {
        /** The same instance for as long as the entries are the same. */
        FlatVector dictionary();

        /** Writes those of the first {@code rows} rows whose entries have a 1 in {@code passes}, and returns how many. */
        int select(int rows, byte[] passes, int[] kept);
    }

    @Override
    void close();
}
