package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.parquet.schema.HybridCalendar;
import dev.graftsql.engine.format.parquet.schema.ParquetField;
import dev.graftsql.engine.format.parquet.schema.ValueConversion;
import dev.graftsql.format.ColumnCursor;
import dev.graftsql.type.StructField;
import dev.graftsql.vector.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a row group, front to back. For each run of rows, call {@link #available} and then either a read or
 * {@link #skip}.
 */
public interface ColumnReader extends AutoCloseable {
    /** The reader of a file's field as the given type; a field that the file lacks is all NULL. */
    static ColumnReader of(
            ColumnChunks chunks,
            @Nullable ParquetField field,
            StructField wanted,
            HybridCalendar calendar,
            boolean caseSensitive) {
        if (field == null) {
            return new MissingColumn(wanted.type());
        }
        if (field instanceof ParquetField.Leaf leaf) {
            return new FlatColumn(
                    new Pages(chunks, leaf, new ValueConversion(leaf.element(), wanted.type(), calendar)));
        }
        return new NestedColumn(chunks, field, wanted, calendar, caseSensitive);
    }

    /** The most rows that the next call may cover; at least one. */
    int available() throws IOException;

    /** Moves past {@code rows} rows, and returns those at the first {@code count} rising positions, or all for null. */
    Vector read(int rows, int @Nullable [] selection, int count) throws IOException;

    /** As {@link #read}, but numbers too keep their dictionary, so that a filter can test each entry once. */
    default Vector readEncoded(int rows, int @Nullable [] selection, int count) throws IOException {
        return read(rows, selection, count);
    }

    /** See {@link ColumnCursor#coded}. */
    default ColumnCursor.@Nullable Coded coded() throws IOException {
        return null;
    }

    void skip(int rows);

    @Override
    void close();
}
