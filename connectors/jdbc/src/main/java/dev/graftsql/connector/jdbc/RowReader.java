package dev.graftsql.connector.jdbc;

import dev.graftsql.JavaValues;
import dev.graftsql.error.GraftException;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.VectorBuilder;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one query, fetched as they are asked for. */
final class RowReader implements BatchReader {
    private static final int DEFAULT_FETCH_SIZE = 2_048;
    private static final int MAX_SHOWN_CHARACTERS = 100;

    private final JdbcTable table;
    private final List<Column> columns;
    private final List<DataType> types;
    private final Link link;
    private final ResultSet rows;
    private boolean ended;

    RowReader(JdbcTable table, Select select, String snapshot) {
        this.table = table;
        columns = select.columns();
        types = columns.stream().map(Column::type).toList();
        int fetchSize = table.options().number("fetchsize", Integer.MIN_VALUE, 0);
        Link opened = new Link(table.options(), table.context(), false);
        try {
            rows = opened.get(() -> {
                table.dialect().beginRead(opened, snapshot);
                PreparedStatement statement = select.prepare(opened);
                statement.setFetchSize(fetchSize == 0 ? defaultFetchSize(statement) : fetchSize);
                return statement.executeQuery();
            });
        } catch (RuntimeException | Error e) {
            opened.close();
            throw e;
        }
        link = opened;
    }

    /** Drivers refuse to fetch more rows than the statement may give. */
    private static int defaultFetchSize(Statement statement) throws SQLException {
        return statement.getMaxRows() == 0 ? DEFAULT_FETCH_SIZE : Math.min(statement.getMaxRows(), DEFAULT_FETCH_SIZE);
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = link.get(this::read);
        return batch.size() == 0 ? null : batch;
    }

    private Batch read() throws SQLException {
        List<VectorBuilder> builders = types.stream()
                .map(type -> VectorBuilder.of(type, Batch.TARGET_ROWS))
                .toList();
        int size = 0;
        while (size < Batch.TARGET_ROWS && hasRow()) {
            for (int i = 0; i < builders.size(); i++) {
                builders.get(i).append(value(i));
            }
            size++;
        }
        return new Batch(size, builders.stream().map(VectorBuilder::build).toList());
    }

    private boolean hasRow() throws SQLException {
        ended = ended || !rows.next();
        return !ended;
    }

    private @Nullable Object value(int index) throws SQLException {
        try {
            Object value = table.dialect().read(rows, index + 1, columns.get(index));
            if (value == null) {
                Fit.require(columns.get(index).field().nullable());
                return null;
            }
            Object fitted = Fit.to(types.get(index), value);
            return fitted instanceof Temporal || fitted instanceof List
                    ? JavaValues.toEngine(fitted, types.get(index))
                    : fitted;
        } catch (Fit.Misfit | GraftException e) {
            throw misfit(index);
        }
    }

    private GraftException misfit(int index) throws SQLException {
        Column column = columns.get(index);
        String text = rows.getString(index + 1);
        String shown = table.context().isRestricted()
                ? "a value"
                : text == null
                        ? "NULL"
                        : "'"
                                + (text.length() > MAX_SHOWN_CHARACTERS
                                        ? text.substring(0, MAX_SHOWN_CHARACTERS) + "..."
                                        : text)
                                + "'";
        return new GraftException(
                "FAILED_JDBC.VALUE_DOES_NOT_FIT",
                "The column " + Identifiers.quote(column.name()) + " of " + table.origin() + " holds " + shown
                        + ", which does not fit " + column.type().sql()
                        + (column.field().nullable() ? "" : " NOT NULL")
                        + ". Give it another type with the option customSchema, or convert it in the option query.");
    }

    @Override
    public void close() {
        try (link) {
            rows.close();
        } catch (SQLException broken) {
            // The connection is closed all the same.
        }
    }
}
