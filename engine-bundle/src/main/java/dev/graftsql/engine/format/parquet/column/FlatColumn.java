package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.parquet.encoding.HybridDecoder;
import dev.graftsql.engine.format.parquet.encoding.Validity;
import dev.graftsql.format.ColumnCursor;
import dev.graftsql.vector.Vector;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A column that is not nested. A read never spans two pages, so each vector has one encoding and one dictionary. */
final class FlatColumn implements ColumnReader {
    private final Pages pages;
    private final Slots slots = new Slots();
    private int[] positions = new int[0];

    private int pageRows;
    private int row;
    /** Null until a row of the page is read. */
    private @Nullable PageValues values;
    /** Null if the page has no NULLs. */
    private @Nullable Validity validity;

    private int valuesPassed;
    private boolean askedCache;
    /** The whole page, if it is one that the cache keeps. */
    private @Nullable DecodedValues decoded;

    FlatColumn(Pages pages) {
        this.pages = pages;
    }

    @Override
    public int available() throws IOException {
        if (row == pageRows) {
            pageRows = pages.next();
            row = 0;
            values = null;
            decoded = null;
            askedCache = false;
        }
        return pageRows - row;
    }

    @Override
    public void skip(int rows) {
        row += rows;
    }

    @Override
    public Vector read(int rows, int @Nullable [] selection, int count) throws IOException {
        return read(rows, selection, count, false);
    }

    @Override
    public Vector readEncoded(int rows, int @Nullable [] selection, int count) throws IOException {
        return read(rows, selection, count, true);
    }

    @Override
    public ColumnCursor.@Nullable Coded coded() throws IOException {
        askCache();
        return decoded == null ? null : decoded.coded(row);
    }

    /** Once a page, since the cache counts each time as a read. */
    private void askCache() throws IOException {
        if (!askedCache) {
            askedCache = true;
            decoded = pages.cached(() -> prepare(0, pageRows, null, pageRows).decode(slots));
        }
    }

    private Vector read(int rows, int @Nullable [] selection, int count, boolean encoded) throws IOException {
        askCache();
        int from = row;
        row += rows;
        if (decoded != null) {
            return decoded.read(from, selection, count, encoded);
        }
        PageValues page = prepare(from, rows, selection, count);
        return encoded ? page.read(slots) : page.readForOutput(slots);
    }

    /** Brings the page's values up to a row, and describes the wanted ones in {@link #slots}. */
    private PageValues prepare(int from, int rows, int @Nullable [] selection, int count) throws IOException {
        PageValues page = values != null ? values : openPage();
        int first = valuesBefore(from);
        page.skip(first - valuesPassed);
        valuesPassed = valuesBefore(from + rows);
        slots.span = valuesPassed - first;
        slots.positions = selection;
        slots.nullCount = 0;
        if (validity != null && slots.span < rows) {
            findNulls(validity, from, rows, selection, count);
        }
        slots.count = count - slots.nullCount;
        return page;
    }

    private void findNulls(Validity present, int from, int rows, int @Nullable [] selection, int count) {
        if (positions.length < rows) {
            positions = new int[rows];
            slots.nullRows = new int[rows];
        }
        if (selection == null) {
            slots.nullCount = present.findNulls(from, rows, slots.nullRows);
        } else {
            slots.nullCount = present.locate(from, selection, count, positions, slots.nullRows);
            slots.positions = positions;
        }
    }

    private int valuesBefore(int pageRow) {
        return validity == null ? pageRow : validity.valuesBefore(pageRow);
    }

    private PageValues openPage() throws IOException {
        Pages.Page page = pages.open();
        HybridDecoder definitions = page.definitions();
        validity = definitions == null ? null : Validity.read(definitions, pageRows);
        valuesPassed = 0;
        values = page.values();
        return values;
    }

    @Override
    public void close() {
        pages.close();
    }
}
