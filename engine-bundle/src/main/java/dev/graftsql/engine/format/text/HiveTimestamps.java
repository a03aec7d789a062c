package dev.graftsql.engine.format.text;

import dev.graftsql.engine.datetime.DateTimePattern;
import dev.graftsql.engine.datetime.DateTimeText;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The serde property {@code timestamp.formats}: Joda's patterns, or {@code millis}, tried in order before Hive's own form. */
record HiveTimestamps(List<ToLongFunction<String>> parsers) {
    private static final Pattern PART = Pattern.compile("'[^']*'|([a-zA-Z])\\1*|[\\[\\]{}#]");
    private static final Pattern MILLIS = Pattern.compile("(-?\\d{1,15})(\\.\\d*)?");

    static HiveTimestamps of(FormatOptions properties) {
        return new HiveTimestamps(
                Stream.of(properties.get("timestamp.formats").orElse("").split("(?<!\\\\),"))
                        .filter(format -> !format.isEmpty())
                        .map(format -> parserOf(format.replace("\\,", ","), properties.zone()))
                        .toList());
    }

    /** {@link DateTimeText#INVALID} if no format fits. */
    long parse(String text) {
        for (ToLongFunction<String> parser : parsers) {
            long value = parser.applyAsLong(text);
            if (value != DateTimeText.INVALID) {
                return value;
            }
        }
        return DateTimeText.INVALID;
    }

    private static ToLongFunction<String> parserOf(String format, ZoneId zone) {
        if (format.equalsIgnoreCase("millis")) {
            return text -> {
                Matcher number = MILLIS.matcher(text);
                return number.matches() ? Long.parseLong(number.group(1)) * 1000 : DateTimeText.INVALID;
            };
        }
        DateTimePattern pattern = DateTimePattern.forParsing(
                PART.matcher(format)
                        .replaceAll(part -> Matcher.quoteReplacement(translate(
                                part.group(), isLetter(format, part.start() - 1) || isLetter(format, part.end())))),
                Locale.US);
        return text -> pattern.parseTimestamp(text, zone);
    }

    private static boolean isLetter(String format, int at) {
        return at >= 0 && at < format.length() && Character.isLetter(format.charAt(at));
    }

    /** Joda reads a number of any width, unless it touches another field. */
    private static String translate(String part, boolean touchesField) {
        return switch (part.charAt(0)) {
            case '\'', 'S' -> part;
            case '[', ']', '{', '}', '#' -> "'" + part + "'";
            case 'a' -> "a";
            case 'M', 'd', 'H', 'h', 'K', 'k', 'm', 's' ->
                touchesField || part.length() > 2 ? part : part.substring(0, 1);
            case 'y', 'Y' -> {
                if (part.length() == 2) {
                    // Hive's century for these moves with today's date.
                    throw GraftException.unsupported("a year of two digits in timestamp.formats");
                }
                yield part.toLowerCase(Locale.ROOT);
            }
            case 'Z' -> part.length() > 2 ? "VV" : "[XXX][XX][X]";
            default -> throw GraftException.unsupported("the field " + part + " in timestamp.formats");
        };
    }
}
