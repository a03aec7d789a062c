package dev.graftsql.cli;

import dev.graftsql.ScriptStatement;
import dev.graftsql.error.GraftException;
import dev.graftsql.error.Origin;
import dev.graftsql.internal.base.TextTable;
import java.util.stream.Collectors;

/** Writes an error for a person: its message, and the line that caused it with carets under the place. */
final class ErrorReport {
    /** So much of a long line is shown on each side of where the place begins. */
    private static final int CONTEXT = 60;

    private ErrorReport() {}

    /** For an error whose place, if it has one, is in text that the user did not write. */
    static String of(RuntimeException error) {
        return error instanceof GraftException known
                ? headline(known)
                : "[INTERNAL_ERROR] " + escapeLines(error.toString());
    }

    /** Lines and columns count from the start of the script, not of the statement. */
    static String of(GraftException error, String script, ScriptStatement statement) {
        Origin origin = error.origin().orElse(null);
        if (origin != null && origin.text().equals(statement.text())) {
            Origin place = new Origin(script, statement.offset() + origin.start(), statement.offset() + origin.end());
            return headline(error) + " (" + place + ")\n" + excerpt(place);
        }
        int start = statement.offset()
                + statement.text().length()
                - statement.text().stripLeading().length();
        String where = "the statement at line " + new Origin(script, start, start).line();
        if (origin != null) {
            return headline(error) + " (" + origin + " of this text, which " + where + " uses)\n" + excerpt(origin);
        }
        return script.strip().lines().limit(2).count() > 1 ? headline(error) + " (in " + where + ")" : headline(error);
    }

    private static String headline(GraftException error) {
        return "[" + error.condition() + "] " + escapeLines(error.detail());
    }

    private static String escapeLines(String text) {
        return text.lines().map(TextTable::escape).collect(Collectors.joining("\n"));
    }

    private static String excerpt(Origin place) {
        String text = place.text();
        int start = place.start();
        int lineStart = text.lastIndexOf('\n', start - 1) + 1;
        int lineEnd = start;
        while (lineEnd < text.length() && text.charAt(lineEnd) != '\n' && text.charAt(lineEnd) != '\r') {
            lineEnd++;
        }
        int from = Math.max(lineStart, start - CONTEXT);
        int to = Math.min(lineEnd, start + CONTEXT);
        int end = Math.clamp(place.end(), start, to);
        String before = (from > lineStart ? "..." : "") + shown(text.substring(from, start));
        String marked = shown(text.substring(start, end));
        String after = shown(text.substring(end, to)) + (to < lineEnd ? "..." : "");
        return "  " + before + marked + after + "\n  " + " ".repeat(TextTable.width(before))
                + "^".repeat(Math.max(1, TextTable.width(marked)));
    }

    private static String shown(String sql) {
        return TextTable.escape(sql.replace('\t', ' '));
    }
}
