package dev.graftsql.jdbc;

import java.io.InputStream;
import java.net.URL;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** Refuses to scroll, and to read the kinds of value that Graft does not have. */
abstract class ForwardOnlyResultSet extends ReadOnlyLabelledResultSet {
    /** Only a hint, as JDBC defines it: rows come in the engine's own batches. */
    private int fetchSize;

    final void checkOpen() throws SQLException {
        if (isClosed()) {
            throw SqlErrors.invalidState("The result set is closed.");
        }
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    @Override
    public void setFetchSize(int rows) throws SQLException {
        checkOpen();
        SqlErrors.checkNotNegative("fetch size", rows);
        fetchSize = rows;
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction != FETCH_FORWARD) {
            throw SqlErrors.unsupported("fetching in any direction but forward");
        }
    }

    @Override
    public int getType() {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean isLast() throws SQLException {
        throw SqlErrors.unsupported("isLast on a result set, which only moves forward");
    }

    @Override
    public void beforeFirst() throws SQLException {
        throw SqlErrors.unsupported("beforeFirst on a result set, which only moves forward");
    }

    @Override
    public void afterLast() throws SQLException {
        throw SqlErrors.unsupported("afterLast on a result set, which only moves forward");
    }

    @Override
    public boolean first() throws SQLException {
        throw SqlErrors.unsupported("first on a result set, which only moves forward");
    }

    @Override
    public boolean last() throws SQLException {
        throw SqlErrors.unsupported("last on a result set, which only moves forward");
    }

    @Override
    public boolean absolute(int row) throws SQLException {
        throw SqlErrors.unsupported("absolute on a result set, which only moves forward");
    }

    @Override
    public boolean relative(int rows) throws SQLException {
        throw SqlErrors.unsupported("relative on a result set, which only moves forward");
    }

    @Override
    public boolean previous() throws SQLException {
        throw SqlErrors.unsupported("previous on a result set, which only moves forward");
    }

    @Override
    public InputStream getAsciiStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getAsciiStream");
    }

    @Override
    @SuppressWarnings("deprecation")
    public InputStream getUnicodeStream(int column) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public InputStream getAsciiStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getAsciiStream");
    }

    @Override
    @SuppressWarnings("deprecation")
    public InputStream getUnicodeStream(String label) throws SQLException {
        throw SqlErrors.unsupported("getUnicodeStream");
    }

    @Override
    public String getCursorName() throws SQLException {
        throw SqlErrors.unsupported("getCursorName");
    }

    @Override
    public Ref getRef(int column) throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob(int column) throws SQLException {
        throw SqlErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob(int column) throws SQLException {
        throw SqlErrors.unsupported("getClob");
    }

    @Override
    public Ref getRef(String label) throws SQLException {
        throw SqlErrors.unsupported("getRef");
    }

    @Override
    public Blob getBlob(String label) throws SQLException {
        throw SqlErrors.unsupported("getBlob");
    }

    @Override
    public Clob getClob(String label) throws SQLException {
        throw SqlErrors.unsupported("getClob");
    }

    @Override
    public URL getURL(int column) throws SQLException {
        throw SqlErrors.unsupported("getURL");
    }

    @Override
    public URL getURL(String label) throws SQLException {
        throw SqlErrors.unsupported("getURL");
    }

    @Override
    public RowId getRowId(int column) throws SQLException {
        throw SqlErrors.unsupported("getRowId");
    }

    @Override
    public RowId getRowId(String label) throws SQLException {
        throw SqlErrors.unsupported("getRowId");
    }

    @Override
    public NClob getNClob(int column) throws SQLException {
        throw SqlErrors.unsupported("getNClob");
    }

    @Override
    public NClob getNClob(String label) throws SQLException {
        throw SqlErrors.unsupported("getNClob");
    }

    @Override
    public SQLXML getSQLXML(int column) throws SQLException {
        throw SqlErrors.unsupported("getSQLXML");
    }

    @Override
    public SQLXML getSQLXML(String label) throws SQLException {
        throw SqlErrors.unsupported("getSQLXML");
    }
}
