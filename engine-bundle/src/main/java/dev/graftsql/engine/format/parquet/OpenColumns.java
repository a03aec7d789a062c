package dev.graftsql.engine.format.parquet;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.parquet.column.ColumnReader;
import dev.graftsql.format.ColumnCursor;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.RangeReader;
import dev.graftsql.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file and the readers of a row group's columns. What they throw comes out naming the file. */
final class OpenColumns implements ColumnCursor {
    private final Location location;
    private final RangeReader input;
    private final List<ColumnReader> readers = new ArrayList<>();

    OpenColumns(Location location, RangeReader input) {
        this.location = location;
        this.input = input;
    }

    void add(ColumnReader reader) {
        readers.add(reader);
    }

    @Override
    public int width() {
        return readers.size();
    }

    /** The most rows, up to {@code wanted}, that every column can give from its current page. */
    @Override
    public int available(int wanted) {
        try {
            int rows = wanted;
            for (ColumnReader reader : readers) {
                rows = Math.min(rows, reader.available());
            }
            return rows;
        } catch (IOException | RuntimeException e) {
            throw ParquetErrors.naming(location, e);
        }
    }

    @Override
    public Vector read(int column, int rows, int @Nullable [] selection, int count, boolean encoded) {
        try {
            return encoded
                    ? readers.get(column).readEncoded(rows, selection, count)
                    : readers.get(column).read(rows, selection, count);
        } catch (IOException | RuntimeException e) {
            throw ParquetErrors.naming(location, e);
        }
    }

    @Override
    public @Nullable Coded coded(int column) {
        try {
            return readers.get(column).coded();
        } catch (IOException | RuntimeException e) {
            throw ParquetErrors.naming(location, e);
        }
    }

    /** Moves all columns past the first rows, reading only the headers of their pages. */
    void skipRows(long rows) throws IOException {
        for (ColumnReader reader : readers) {
            for (long left = rows; left > 0; ) {
                int step = (int) Math.min(left, reader.available());
                reader.skip(step);
                left -= step;
            }
        }
    }

    @Override
    public void skip(int column, int rows) {
        readers.get(column).skip(rows);
    }

    @Override
    public void close() {
        readers.forEach(ColumnReader::close);
        try {
            input.close();
        } catch (IOException e) {
            throw FileErrors.unreadable(location, e);
        }
    }
}
