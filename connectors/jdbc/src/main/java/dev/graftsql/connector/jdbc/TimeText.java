package dev.graftsql.connector.jdbc;

import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;

/** Dates and times as ISO text, which SQLite's own functions take. A number is none: nothing tells its unit. */
final class TimeText {
    private static final DateTimeFormatter WRITTEN =
            DateTimeFormatter.ofPattern("uuuu-MM-dd[ HH:mm:ss.SSSSSS][XXX]", Locale.ROOT);
    private static final DateTimeFormatter READ = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[XXX]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private TimeText() {}

    static String format(Object time) {
        TemporalAccessor fields =
                time instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : (TemporalAccessor) time;
        Fit.require(fields.get(ChronoField.YEAR) >= 0 && fields.get(ChronoField.YEAR) <= 9999);
        return WRITTEN.format(fields);
    }

    /** A date may be written as its midnight, and a midnight as its date. */
    static Object parse(String text, DataType type) {
        try {
            TemporalAccessor time =
                    READ.parseBest(text.replace('T', ' '), OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
            if (type == AtomicType.DATE) {
                return time instanceof LocalDateTime local
                                && local.toLocalTime().equals(LocalTime.MIDNIGHT)
                        ? local.toLocalDate()
                        : time;
            }
            return time instanceof LocalDate date ? date.atStartOfDay() : time;
        } catch (DateTimeException notATime) {
            return text;
        }
    }
}
