package dev.graftsql.engine.format.lines;

import dev.graftsql.format.FormatOptions;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A file's text: the opening, each row and its terminator with the separator between two, and the closing. */
public record TextLayout(
        String opening,
        BiConsumer<List<@Nullable Object>, StringBuilder> printer,
        String terminator,
        String separator,
        String closing) {
    /** A line for each row, ended by the option {@code lineSep}, below the header unless that is empty. */
    public static TextLayout ofLines(
            FormatOptions options, String header, BiConsumer<List<@Nullable Object>, StringBuilder> printer) {
        String lineBreak = options.get("lineSep").orElse("\n");
        return new TextLayout(header.isEmpty() ? "" : header + lineBreak, printer, lineBreak, "", "");
    }
}
