package dev.graftsql.connector.jdbc;

import dev.graftsql.expression.And;
import dev.graftsql.expression.Expression;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The query that a scan sends. The engine applies all the filters again, so the database only has to keep their rows.
 *
 * @param limit given only if the database applies every filter
 */
record Select(Origin origin, Dialect dialect, List<Column> columns, List<Sql> conditions, OptionalLong limit) {
    /** Within what databases take in one statement: values, and terms, which SQLite nests a level each. */
    private static final int MAX_VALUES = 2_000;

    private static final int MAX_TERMS = 400;
    private static final Pattern CONNECTIVE = Pattern.compile(" AND | OR |NOT ");

    static Select of(JdbcTable table, ScanRequest request) {
        Map<String, Column> byName = new HashMap<>();
        table.columns().forEach(column -> byName.put(column.field().name(), column));
        Conditions translator =
                new Conditions(table.dialect(), byName, table.context().session());
        boolean pushes = table.options().flag("pushDownPredicate", true);
        boolean isComplete = true;
        List<Sql> conditions = new ArrayList<>();
        long values = 0;
        long terms = 0;
        for (ScanFilter filter : request.filters()) {
            isComplete &= filter.condition().isPresent() && !filter.isOptional();
            for (Expression term : And.terms(filter.condition().orElse(null))) {
                Sql sql = pushes ? translator.of(term).orElse(null) : null;
                long size = sql == null
                        ? 0
                        : 1 + CONNECTIVE.matcher(sql.text()).results().count();
                if (sql != null && values + sql.values().size() <= MAX_VALUES && terms + size <= MAX_TERMS) {
                    conditions.add(sql);
                    values += sql.values().size();
                    terms += size;
                } else {
                    isComplete = false;
                }
            }
        }
        return new Select(
                table.origin(),
                table.dialect(),
                request.columns().names().stream()
                        .map(name -> Objects.requireNonNull(byName.get(name)))
                        .toList(),
                conditions,
                isComplete && table.options().flag("pushDownLimit", true) ? request.limit() : OptionalLong.empty());
    }

    Select within(Sql range) {
        return new Select(
                origin,
                dialect,
                columns,
                Stream.concat(conditions.stream(), Stream.of(range)).toList(),
                limit);
    }

    PreparedStatement prepare(Link link) throws SQLException {
        PreparedStatement statement = link.prepare(
                origin.select(names(), dialect) + where() + (dialect.hasLimitClause() ? limitClause() : ""));
        if (!dialect.hasLimitClause() && limit.isPresent() && limit.getAsLong() <= Integer.MAX_VALUE) {
            statement.setMaxRows((int) limit.getAsLong());
        }
        int index = 1;
        for (Sql condition : conditions) {
            for (Object value : condition.values()) {
                dialect.bind(statement, index++, value);
            }
        }
        return statement;
    }

    /** Without the values, and without a query's text. */
    String describe() {
        return "SELECT " + names() + " FROM " + (origin instanceof Origin.Name ? origin.sql(dialect) : origin) + where()
                + limitClause();
    }

    private String names() {
        return columns.isEmpty()
                ? "1"
                : columns.stream().map(column -> dialect.quote(column.name())).collect(Collectors.joining(", "));
    }

    private String where() {
        return conditions.isEmpty()
                ? ""
                : " WHERE " + conditions.stream().map(Sql::text).collect(Collectors.joining(" AND "));
    }

    private String limitClause() {
        return limit.isPresent() ? " LIMIT " + limit.getAsLong() : "";
    }
}
