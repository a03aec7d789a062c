package dev.graftsql.internal.base;

import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.Storage;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.lang.Character.UnicodeBlock;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Draws a result as a table for a terminal, which no value can send commands to. */
public final class TextTable {
    /** Widths are measured over this many rows, so that a large result is never held whole. */
    private static final int PAGE_ROWS = 1000;

    /** A longer cell overhangs its column, so that one huge value does not pad every other row. */
    private static final int MAX_WIDTH = 120;

    private final Consumer<String> lines;
    private final String[] header;
    private final boolean[] rightAligned;
    private final int[] widths;
    private boolean begun;

    private TextTable(StructType schema, Consumer<String> lines) {
        this.lines = lines;
        header = schema.names().stream().map(TextTable::escape).toArray(String[]::new);
        widths = new int[header.length];
        rightAligned = new boolean[header.length];
        for (int column = 0; column < header.length; column++) {
            DataType type = schema.field(column).type();
            rightAligned[column] = type instanceof DecimalType
                    || type.storage() == Storage.DOUBLE
                    || type == AtomicType.BYTE
                    || type == AtomicType.SHORT
                    || type == AtomicType.INT
                    || type == AtomicType.LONG;
        }
        widen(header);
    }

    /** Reads batches up to a null, and gives the table's lines. If later rows need wider columns, the header comes again. */
    public static void print(
            StructType schema,
            Supplier<@Nullable Batch> batches,
            BiFunction<Object, DataType, String> text,
            Consumer<String> lines) {
        TextTable table = new TextTable(schema, lines);
        List<String[]> page = new ArrayList<>();
        for (Batch batch = batches.get(); batch != null; batch = batches.get()) {
            for (int row = 0; row < batch.size(); row++) {
                String[] cells = new String[schema.size()];
                for (int column = 0; column < cells.length; column++) {
                    Object value = batch.column(column).get(row);
                    cells[column] = value == null
                            ? "NULL"
                            : escape(text.apply(value, schema.field(column).type()));
                }
                page.add(cells);
                if (page.size() == PAGE_ROWS) {
                    table.printPage(page);
                    page.clear();
                }
            }
        }
        table.printPage(page);
        table.printRule();
    }

    /** Spells out line breaks, other control characters and the marks that reorder text, as Java's escapes. */
    public static String escape(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || c == '\r' || c == '\t') {
                escaped.append('\\').append("nrt".charAt("\n\r\t".indexOf(c)));
            } else if (Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069)) {
                escaped.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** Returns the number of terminal cells that escaped text takes: two for East Asian letters and emoji, none for accents. */
    public static int width(String text) {
        int width = 0;
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            width += codePoint < 0x300 ? 1 : width(codePoint);
            i += Character.charCount(codePoint);
        }
        return width;
    }

    private static int width(int codePoint) {
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        if (UnicodeBlock.HALFWIDTH_AND_FULLWIDTH_FORMS.equals(UnicodeBlock.of(codePoint))) {
            return codePoint <= 0xFF60 || (codePoint >= 0xFFE0 && codePoint <= 0xFFE6) ? 2 : 1;
        }
        UnicodeScript script = UnicodeScript.of(codePoint);
        boolean kanaOrPunctuation = codePoint >= 0x3000 && codePoint <= 0x30FF;
        return kanaOrPunctuation
                        || script == UnicodeScript.HAN
                        || script == UnicodeScript.HANGUL
                        || Character.isEmojiPresentation(codePoint)
                ? 2
                : 1;
    }

    private void printPage(List<String[]> page) {
        boolean widened = false;
        for (String[] cells : page) {
            widened |= widen(cells);
        }
        if (widened || !begun) {
            begun = true;
            printRule();
            printRow(header);
            printRule();
        }
        page.forEach(this::printRow);
    }

    private boolean widen(String[] cells) {
        boolean widened = false;
        for (int column = 0; column < cells.length; column++) {
            int width = Math.min(width(cells[column]), MAX_WIDTH);
            widened |= width > widths[column];
            widths[column] = Math.max(widths[column], width);
        }
        return widened;
    }

    private void printRule() {
        StringBuilder line = new StringBuilder("+");
        for (int width : widths) {
            line.repeat('-', width + 2).append('+');
        }
        lines.accept(line.toString());
    }

    private void printRow(String[] cells) {
        StringBuilder line = new StringBuilder("|");
        for (int column = 0; column < cells.length; column++) {
            int padding = Math.max(0, widths[column] - width(cells[column]));
            int before = rightAligned[column] ? padding : 0;
            line.repeat(' ', before + 1)
                    .append(cells[column])
                    .repeat(' ', padding - before + 1)
                    .append('|');
        }
        lines.accept(line.toString());
    }
}
