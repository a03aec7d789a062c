package dev.graftsql.cli.shell;

import dev.graftsql.QueryResult;
import dev.graftsql.internal.base.TextTable;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The first and last rows of a result, in as many columns as a terminal has room for. It holds no other rows. */
public final class FittedTable {
    /** Rather than narrow a column below this, the table hides the last ones. */
    private static final int MIN_WIDTH = 12;

    private static final int CELL_FRAME = "| ".length() + " ".length();
    private static final int USUAL_WIDTH = 80;
    private static final Set<DataType> BINARY_NUMBERS = Set.of(
            AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG, AtomicType.FLOAT, AtomicType.DOUBLE);

    private final StructType schema;
    /** The names, the types, then the rows. */
    private final List<List<String>> lines = new ArrayList<>();

    private final long rowCount;
    private final int headRows;
    private final int[] widths;

    private record Position(Batch batch, int row) {}

    private FittedTable(QueryResult result, List<Position> shown, int headRows, long rowCount, int terminalWidth) {
        this.schema = result.schema();
        this.rowCount = rowCount;
        this.headRows = headRows;
        int columns = Math.min(schema.size(), terminalWidth / CELL_FRAME + 1);
        lines.add(schema.names().stream().limit(columns).map(TextTable::escape).toList());
        lines.add(schema.types().stream()
                .limit(columns)
                .map(type -> TextTable.escape(type.typeName()))
                .toList());
        for (Position position : shown) {
            List<String> cells = new ArrayList<>();
            for (int column = 0; column < columns; column++) {
                Object value = position.batch().column(column).get(position.row());
                String text = value == null
                        ? "NULL"
                        : result.text(value, schema.field(column).type());
                cells.add(cut(TextTable.escape(text), terminalWidth));
            }
            lines.add(cells);
        }
        this.widths = fit(terminalWidth);
    }

    /** Reads the whole result, to count its rows. A width of zero stands for a terminal that does not tell its own. */
    public static FittedTable read(QueryResult result, int rowLimit, int terminalWidth) {
        int tailRows = rowLimit / 2;
        int headRows = rowLimit - tailRows;
        List<Position> shown = new ArrayList<>();
        Deque<Position> tail = new ArrayDeque<>();
        long rowCount = 0;
        for (Batch batch = result.next(); batch != null; batch = result.next()) {
            int row = 0;
            for (; row < batch.size() && shown.size() < headRows; row++) {
                shown.add(new Position(batch, row));
            }
            for (row = Math.max(row, batch.size() - tailRows); row < batch.size(); row++) {
                tail.addLast(new Position(batch, row));
                if (tail.size() > tailRows) {
                    tail.removeFirst();
                }
            }
            rowCount += batch.size();
        }
        shown.addAll(tail);
        return new FittedTable(result, shown, headRows, rowCount, terminalWidth > 0 ? terminalWidth : USUAL_WIDTH);
    }

    /** Returns, for example, "1 row" or "1,000 rows". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Says how many rows there are, and how many rows and columns are hidden. */
    public String summary() {
        String rows = count(rowCount, "row") + hidden(hiddenRows());
        int hiddenColumns = schema.size() - widths.length;
        return hiddenColumns == 0 ? rows : rows + ", " + count(schema.size(), "column") + hidden(hiddenColumns);
    }

    public void write(Writer out) throws IOException {
        StringBuilder rule = new StringBuilder("+");
        for (int width : widths) {
            rule.repeat('-', width + 2).append('+');
        }
        rule.append('\n');
        out.append(rule).append(line(lines.get(0))).append(line(lines.get(1))).append(rule);
        for (int row = 2; row < lines.size(); row++) {
            out.write(line(lines.get(row)));
            if (row - 1 == headRows && hiddenRows() > 0) {
                out.write(line(Collections.nCopies(widths.length, "…")));
            }
        }
        if (rowCount > 0) {
            out.append(rule);
        }
    }

    private long hiddenRows() {
        return rowCount - (lines.size() - 2);
    }

    private static String hidden(long count) {
        return count == 0 ? "" : String.format(Locale.ROOT, " (%,d hidden)", count);
    }

    /** Takes the columns that fit at their narrowest, then shares the room left among those that want more. */
    private int[] fit(int terminalWidth) {
        int[] wanted = new int[lines.getFirst().size()];
        for (List<String> cells : lines) {
            for (int column = 0; column < wanted.length; column++) {
                wanted[column] = Math.max(wanted[column], TextTable.width(cells.get(column)));
            }
        }
        int[] fitted = new int[wanted.length];
        int room = terminalWidth - "|".length();
        int columns = 0;
        for (; columns < wanted.length; columns++) {
            int narrowest = Math.min(wanted[columns], MIN_WIDTH);
            if (isNumber(columns)) {
                // A number that has lost digits would mislead.
                for (List<String> cells : lines.subList(2, lines.size())) {
                    narrowest = Math.max(narrowest, cells.get(columns).length());
                }
            }
            if (columns > 0 && narrowest + CELL_FRAME > room) {
                break;
            }
            fitted[columns] = Math.max(1, Math.min(narrowest, room - CELL_FRAME));
            room -= fitted[columns] + CELL_FRAME;
        }
        for (int before = -1; room != before; ) {
            before = room;
            for (int column = 0; column < columns && room > 0; column++) {
                if (fitted[column] < wanted[column]) {
                    fitted[column]++;
                    room--;
                }
            }
        }
        return Arrays.copyOf(fitted, columns);
    }

    private boolean isNumber(int column) {
        DataType type = schema.field(column).type();
        return type instanceof DecimalType || BINARY_NUMBERS.contains(type);
    }

    private String line(List<String> cells) {
        StringBuilder line = new StringBuilder("|");
        for (int column = 0; column < widths.length; column++) {
            String cell = cut(cells.get(column), widths[column]);
            int padding = widths[column] - TextTable.width(cell);
            int before = isNumber(column) ? padding : 0;
            line.repeat(' ', before + 1)
                    .append(cell)
                    .repeat(' ', padding - before + 1)
                    .append('|');
        }
        return line.append('\n').toString();
    }

    private static String cut(String text, int width) {
        if (TextTable.width(text) <= width) {
            return text;
        }
        int end = 0;
        int used = 0;
        while (true) {
            int next = text.offsetByCodePoints(end, 1);
            used += TextTable.width(text.substring(end, next));
            if (used >= width) {
                return text.substring(0, end) + "…";
            }
            end = next;
        }
    }
}
