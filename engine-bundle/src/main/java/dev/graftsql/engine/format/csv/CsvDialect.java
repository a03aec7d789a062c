package dev.graftsql.engine.format.csv;

import dev.graftsql.engine.format.lines.TextWindow;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How CSV text is cut into fields. A character that is not used is {@link #NONE}.
 *
 * @param multiLine whether a line break within quotes is part of the field
 * @param strict whether a quote out of place is a problem, and not text
 */
public record CsvDialect(
        String separator,
        int quote,
        int escape,
        int comment,
        int lineBreak,
        boolean multiLine,
        boolean trimLeading,
        boolean trimTrailing,
        boolean strict) {
    /** No byte or character has this value. */
    public static final int NONE = Character.MAX_VALUE + 1;

    /** Spark's options and defaults. */
    public static CsvDialect of(FormatOptions options) {
        byte[] lineBreak = TextWindow.lineBreakOf(options);
        if (lineBreak.length > 1) {
            throw options.invalid("lineSep", "one ASCII character or CRLF");
        }
        String unescaped = options.get("unescapedQuoteHandling")
                .orElse("STOP_AT_DELIMITER")
                .toUpperCase(Locale.ROOT);
        if (!unescaped.equals("STOP_AT_DELIMITER") && !unescaped.equals("RAISE_ERROR")) {
            throw GraftException.unsupported(
                    "unescapedQuoteHandling " + unescaped + "; it has STOP_AT_DELIMITER and RAISE_ERROR");
        }
        int escape = character(options, "escape", '\\');
        if (character(options, "charToEscapeQuoteEscaping", escape) != escape) {
            throw GraftException.unsupported("a charToEscapeQuoteEscaping that differs from the escape");
        }
        return new CsvDialect(
                separatorOf(options).orElse(","),
                character(options, "quote", '"'),
                escape,
                character(options, "comment", NONE),
                lineBreak.length == 0 ? NONE : lineBreak[0],
                options.getBoolean("multiLine", false),
                options.getBoolean("ignoreLeadingWhiteSpace", false),
                options.getBoolean("ignoreTrailingWhiteSpace", false),
                unescaped.equals("RAISE_ERROR"));
    }

    /** The option {@code sep} or {@code delimiter}, in which a backslash escapes as in a string. */
    public static Optional<String> separatorOf(FormatOptions options) {
        String name = options.get("sep").isPresent() ? "sep" : "delimiter";
        Optional<String> separator = options.get(name)
                .map(text -> Pattern.compile("\\\\(u0000|.)")
                        .matcher(text)
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                switch (escape.group(1)) {
                                    case "t" -> "\t";
                                    case "r" -> "\r";
                                    case "b" -> "\b";
                                    case "f" -> "\f";
                                    case "u0000" -> "\0";
                                    case "\"", "'", "\\" -> escape.group(1);
                                    default ->
                                        throw options.invalid(
                                                name, "text whose only escapes are \\t, \\b, \\f, \\\\ and quotes");
                                })));
        if (separator
                .filter(text -> text.isEmpty() || text.contains("\n") || text.contains("\r"))
                .isPresent()) {
            throw options.invalid(name, "at least one character, and no line break");
        }
        return separator;
    }

    /** The separator that a file's extension names. */
    public static Optional<String> separatorOf(String extension) {
        return Optional.ofNullable(Map.of("tsv", "\t", "tab", "\t", "psv", "|").get(extension));
    }

    /** An option that is one character, or empty for none. */
    public static int character(FormatOptions options, String name, int otherwise) {
        String text = options.get(name).orElse(null);
        if (text != null && (text.length() > 1 || text.chars().anyMatch(character -> character > 0x7F))) {
            throw options.invalid(name, "one ASCII character");
        }
        return text == null ? otherwise : text.isEmpty() || text.charAt(0) == 0 ? NONE : text.charAt(0);
    }

    public CsvDialect trimmingLeading() {
        return new CsvDialect(separator, quote, escape, comment, lineBreak, multiLine, true, trimTrailing, strict);
    }

    /** The line break as a {@link TextWindow} takes it. */
    public byte[] lineBreakBytes() {
        return lineBreak == NONE ? new byte[0] : new byte[] {(byte) lineBreak};
    }
}
