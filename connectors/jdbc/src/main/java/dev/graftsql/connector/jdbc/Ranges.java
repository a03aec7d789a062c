package dev.graftsql.connector.jdbc;

import dev.graftsql.JavaValues;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import dev.graftsql.type.TypeSet;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Divides a table by the option {@code partitionColumn}. The bounds only place the cuts: every row is in one range. */
final class Ranges {
    private static final int MAX_RANGES = 10_000;
    private static final List<String> OPTIONS = List.of("partitionColumn", "lowerBound", "upperBound");

    private Ranges() {}

    /** A condition for each range; none if the table is read whole. */
    static List<Sql> of(JdbcOptions options, List<Column> columns, Dialect dialect) {
        int count = options.number("numPartitions", 1, 1);
        List<String> given =
                OPTIONS.stream().flatMap(key -> options.get(key).stream()).toList();
        if (given.isEmpty()) {
            return List.of();
        }
        if (given.size() < OPTIONS.size() || options.get("numPartitions").isEmpty()) {
            throw JdbcOptions.invalid(
                    "The options partitionColumn, lowerBound, upperBound and numPartitions go together.");
        }
        if (count > MAX_RANGES) {
            throw JdbcOptions.invalid("The option numPartitions is at most " + MAX_RANGES + ".");
        }
        Column column = column(given.get(0), columns, dialect);
        BigInteger lower = BigInteger.valueOf(bound(given.get(1), column.natural()));
        BigInteger width =
                BigInteger.valueOf(bound(given.get(2), column.natural())).subtract(lower);
        if (width.signum() < 0) {
            throw JdbcOptions.invalid("The option lowerBound is above upperBound.");
        }
        List<Object> cuts = IntStream.range(1, count)
                .mapToObj(i -> lower.add(width.multiply(BigInteger.valueOf(i)).divide(BigInteger.valueOf(count))))
                .distinct()
                .map(cut -> value(cut.longValueExact(), column.natural()))
                .toList();
        return cuts.isEmpty() ? List.of() : between(dialect.quote(column.name()), cuts);
    }

    private static List<Sql> between(String name, List<Object> cuts) {
        List<Sql> ranges = new ArrayList<>();
        ranges.add(Sql.of("(" + name + " < ? OR " + name + " IS NULL)", cuts.getFirst()));
        for (int i = 1; i < cuts.size(); i++) {
            ranges.add(Sql.of("(" + name + " >= ? AND " + name + " < ?)", cuts.get(i - 1), cuts.get(i)));
        }
        ranges.add(Sql.of(name + " >= ?", cuts.getLast()));
        return ranges;
    }

    private static Column column(String name, List<Column> columns, Dialect dialect) {
        int index = new StructType(columns.stream().map(Column::field).toList())
                .indexOf(name.replaceFirst("^([\"`])(.*)\\1$", "$2"));
        Column column = index < 0 ? null : columns.get(index);
        if (column == null
                || !dialect.canPartition(column)
                || !(TypeSet.NUMERIC.contains(column.natural()) || isTime(column.natural()))) {
            throw JdbcOptions.invalid("The partitionColumn " + Identifiers.quote(name)
                    + " is no column that the database orders as numbers, dates or timestamps.");
        }
        return column;
    }

    private static boolean isTime(DataType type) {
        return type == AtomicType.DATE || type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ;
    }

    /** A number, or days or microseconds since 1970. */
    private static long bound(String text, DataType type) {
        try {
            if (!isTime(type)) {
                return Long.parseLong(text.strip());
            }
            if (text.matches("\\d{4}-.*")
                    && TimeText.parse(text, AtomicType.TIMESTAMP_NTZ) instanceof LocalDateTime time) {
                return type == AtomicType.DATE
                        ? time.toLocalDate().toEpochDay()
                        : time.toEpochSecond(ZoneOffset.UTC) * 1_000_000;
            }
        } catch (NumberFormatException e) {
            throw JdbcOptions.invalid("The bound '" + text + "' is not a whole number.");
        }
        throw JdbcOptions.invalid("The bound '" + text + "' is not a date, or a time such as 2024-05-31 12:00:00.");
    }

    private static Object value(long bound, DataType type) {
        return isTime(type) ? Objects.requireNonNull(JavaValues.toJava(bound, type)) : bound;
    }
}
