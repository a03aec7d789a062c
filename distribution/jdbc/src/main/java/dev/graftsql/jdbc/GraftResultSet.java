package dev.graftsql.jdbc;

import dev.graftsql.type.DataType;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of a query, read as they are made. {@link Cell} says how each getter converts. */
final class GraftResultSet extends LabelledResultSet {
    private final @Nullable GraftStatement statement;
    private final RowCursor cursor;
    private final DataType[] types;
    private final Map<String, Integer> columnsByLabel = new HashMap<>();
    private volatile boolean closed;
    private boolean wasNull;

    GraftResultSet(@Nullable GraftStatement statement, RowCursor cursor) {
        this.statement = statement;
        this.cursor = cursor;
        this.types = cursor.schema().types().toArray(new DataType[0]);
    }

    @Override
    public boolean next() throws SQLException {
        checkOpen();
        try {
            if (cursor.next()) {
                return true;
            }
        } catch (RuntimeException e) {
            throw SqlErrors.translate(e);
        }
        // Rows that another thread's close cut short must not look complete.
        checkOpen();
        return false;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return cursor.warnings().chain();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        cursor.warnings().clear();
    }

    void skipRest() throws SQLException {
        boolean more = next();
        while (more) {
            more = next();
        }
    }

    private @Nullable Cell cell(int column) throws SQLException {
        checkOpen();
        Object value = cursor.get(column);
        wasNull = value == null;
        return value == null ? null : new Cell(value, types[column - 1], cursor.zone());
    }

    private long whole(int column, long min, long max) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? 0 : cell.toLong(min, max);
    }

    /** An exact match wins; otherwise the first column that matches whatever the case. */
    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        Integer known = columnsByLabel.get(label);
        if (known != null) {
            return known;
        }
        List<String> names = cursor.schema().names();
        int index = names.indexOf(label);
        for (int i = 0; index < 0 && i < names.size(); i++) {
            index = names.get(i).equalsIgnoreCase(label) ? i : -1;
        }
        if (index < 0) {
            throw SqlErrors.of(
                    "UNRESOLVED_COLUMN", "42703", "The result has no column '" + label + "', only " + names + ".");
        }
        columnsByLabel.put(label, index + 1);
        return index + 1;
    }

    @Override
    public void close() throws SQLException {
        if (!closed) {
            closed = true;
            SqlErrors.running(cursor::close);
            if (statement != null) {
                statement.resultClosed(this);
            }
        }
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public boolean wasNull() {
        return wasNull;
    }

    @Override
    public @Nullable Statement getStatement() {
        return statement;
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return new GraftResultSetMetaData(cursor.schema());
    }

    @Override
    public boolean isBeforeFirst() {
        return cursor.isBeforeFirst();
    }

    @Override
    public boolean isAfterLast() {
        return cursor.isAfterLast();
    }

    @Override
    public boolean isFirst() {
        return cursor.rowNumber() == 1;
    }

    @Override
    public int getRow() {
        return Math.clamp(cursor.rowNumber(), 0, Integer.MAX_VALUE);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cursor.text(cell.value(), cell.type());
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        Cell cell = cell(column);
        return cell != null && cell.toBoolean();
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) whole(column, Byte.MIN_VALUE, Byte.MAX_VALUE);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) whole(column, Short.MIN_VALUE, Short.MAX_VALUE);
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) whole(column, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    @Override
    public long getLong(int column) throws SQLException {
        return whole(column, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    @Override
    public float getFloat(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? 0 : cell.toFloat();
    }

    @Override
    public double getDouble(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? 0 : cell.toDouble();
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.toDecimal();
    }

    @Override
    @SuppressWarnings("deprecation")
    public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.toDecimal().setScale(scale, RoundingMode.HALF_UP);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.toBytes();
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.toDate(LegacyTimes.zone(calendar));
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.toTime(LegacyTimes.zone(calendar));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.toTimestamp(LegacyTimes.zone(calendar));
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : new ByteArrayInputStream(cell.toBytes());
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : new StringReader(cell.toText());
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.to(Array.class);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.toObject();
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        Cell cell = cell(column);
        return cell == null ? null : cell.to(type);
    }

    @Override
    public @Nullable Object getObject(int column, Map<String, Class<?>> typeMap) throws SQLException {
        SqlErrors.checkNoTypeMap(typeMap);
        return getObject(column);
    }
}
