package dev.graftsql.engine.optimizer;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes random queries over small tables of ints with NULLs and repeats. Every relation has the columns a, b and c. */
final class RandomQueries {
    private static final List<String> COLUMNS = List.of("a", "b", "c");
    private static final List<String> TABLES = List.of("t0", "t1", "t2", "t3");

    private final Random random;
    private final List<String> named = new ArrayList<>(TABLES);
    private final boolean hazards;
    private int aliases;

    /** Without {@code hazards} no query can fail. With them, some values make an expression fail, or a sum overflow. */
    RandomQueries(long seed, boolean hazards) {
        this.hazards = hazards;
        random = new Random(seed);
    }

    /** The statements that create the tables; the last is empty. */
    String tables(Path folder) {
        var script = new StringBuilder();
        for (String table : TABLES) {
            String rows = some(
                    4 + random.nextInt(5),
                    ", ",
                    () -> "(" + some(3, ", ", () -> random.nextInt(6) == 0 ? "CAST(NULL AS INT)" : constant()) + ")");
            Path path = folder.resolve(table);
            script.append("INSERT OVERWRITE DIRECTORY '%s' USING parquet SELECT * FROM VALUES %s AS v(a, b, c)%s;"
                    .formatted(path, rows, table.equals("t3") ? " WHERE a > 9" : ""));
            script.append("CREATE TEMP VIEW %s (a INT, b INT, c INT) USING parquet OPTIONS (path '%s');"
                    .formatted(table, path));
        }
        return script.toString();
    }

    String query() {
        if (random.nextInt(4) > 0) {
            return query(3, List.of());
        }
        String definition = query(2, List.of());
        named.addAll(List.of("w", "w", "w"));
        String query = "WITH w AS (" + definition + ") " + query(2, List.of());
        named.retainAll(TABLES);
        return query;
    }

    /** A query that may read the given expressions of an enclosing query. */
    String query(int depth, List<String> outer) {
        if (depth > 0 && random.nextInt(7) == 0) {
            return "(%s) %s (%s)"
                    .formatted(
                            query(depth - 1, outer),
                            pick(
                                    "UNION ALL",
                                    "UNION ALL",
                                    "UNION",
                                    "INTERSECT",
                                    "EXCEPT",
                                    "INTERSECT ALL",
                                    "EXCEPT ALL"),
                            query(depth - 1, outer));
        }
        var own = new ArrayList<String>();
        String from = from(depth, outer, own);
        String rest = " FROM " + from + (random.nextInt(4) == 0 ? "" : " WHERE " + correlated(depth, own, outer));
        return switch (random.nextInt(10)) {
            case 0 ->
                "SELECT %s AS a, %s AS b, %s AS c%s".formatted(aggregate(own), aggregate(own), aggregate(own), rest);
            case 1, 2 -> {
                String first = pick(own);
                String second = pick(own);
                yield "SELECT %s AS a, %s AS b, %s AS c%s GROUP BY %s%s"
                        .formatted(
                                first,
                                second,
                                aggregate(own),
                                rest,
                                (outer.isEmpty() && random.nextInt(4) == 0 ? "ROLLUP(%s, %s)" : "%s, %s")
                                        .formatted(first, second),
                                random.nextBoolean() ? "" : " HAVING count(*) > " + random.nextInt(2));
            }
            case 3 ->
                "SELECT %s AS a, %s AS b, CAST(%s OVER (PARTITION BY %s ORDER BY %s) AS INT) AS c%s"
                        .formatted(
                                pick(own),
                                pick(own),
                                pick("rank()", "count(*)", "max(" + pick(own) + ")"),
                                pick(own),
                                pick(own),
                                rest);
            case 4 ->
                "SELECT %s AS a, %s AS b, %s AS c%s ORDER BY 1, 2 DESC, 3 LIMIT %d%s"
                        .formatted(pick(own), pick(own), pick(own), rest, random.nextInt(5), pick("", "", " OFFSET 1"));
            default ->
                "SELECT %s%s AS a, %s AS b, %s AS c%s"
                        .formatted(pick("", "", "DISTINCT "), pick(own), item(0, own), item(depth, own), rest);
        };
    }

    private String from(int depth, List<String> outer, List<String> own) {
        var from = new StringBuilder(source(depth, outer, own));
        for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
            String type = pick("", "", "", "LEFT", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI");
            var right = new ArrayList<String>();
            boolean lateral = outer.isEmpty() && (type.isEmpty() || type.equals("LEFT")) && random.nextInt(6) == 0;
            String source = lateral
                    ? "LATERAL " + aliased("(" + query(depth - 1, List.copyOf(own)) + ")", right)
                    : source(depth - 1, outer, right);
            // A lateral join's condition is a filter until a rule makes it a key, which is then computed for every row.
            Function<List<String>, String> side = lateral ? this::pick : this::operand;
            String key = side.apply(own) + pick(" = ", " = ", " = ", " <=> ", " < ") + side.apply(right);
            from.append(" %s JOIN %s ON %s"
                    .formatted(
                            type, source, random.nextBoolean() ? key : shuffled(key, condition(0, both(own, right)))));
            if (!type.contains(" ")) {
                own.addAll(right);
            }
        }
        return from.toString();
    }

    private String shuffled(String key, String term) {
        return random.nextInt(4) == 0 ? term + " AND " + key : key + " AND " + term;
    }

    private String source(int depth, List<String> outer, List<String> own) {
        return aliased(depth > 0 && random.nextInt(3) == 0 ? "(" + query(depth - 1, outer) + ")" : pick(named), own);
    }

    private String aliased(String relation, List<String> own) {
        String alias = "r" + aliases++;
        COLUMNS.forEach(column -> own.add(alias + "." + column));
        return relation + " " + alias;
    }

    private String correlated(int depth, List<String> own, List<String> outer) {
        if (outer.isEmpty() || random.nextInt(4) == 0) {
            return condition(depth, own);
        }
        String link = pick(own) + pick(" = ", " = ", " = ", " <=> ", " > ") + pick(outer);
        return random.nextBoolean() ? link : link + pick(" AND ", " AND ", " OR ") + condition(depth, own);
    }

    private String condition(int depth, List<String> columns) {
        if (hazards && random.nextInt(6) == 0) {
            return hazard(columns) + pick(" > ", " <= ", " <> ") + constant();
        }
        return switch (random.nextInt(depth > 0 ? 14 : 11)) {
            case 0 -> "(" + condition(depth, columns) + " AND " + condition(0, columns) + ")";
            case 1 -> "(" + condition(depth, columns) + " OR " + condition(0, columns) + ")";
            case 2 -> "NOT (" + condition(depth, columns) + ")";
            case 3 -> pick(columns) + pick(" IS NULL", " IS NOT NULL");
            case 4 ->
                pick(columns) + pick(" IN (", " NOT IN (")
                        + some(1 + random.nextInt(3), ", ", () -> pick(constant(), constant(), constant(), "NULL"))
                        + ")";
            case 5 -> {
                String common = condition(0, columns);
                yield "(" + some(2, " OR ", () -> common + " AND " + condition(0, columns)) + ")";
            }
            case 6 -> "(%1$s <> 0 AND 6 / %1$s > 2)".formatted(pick(columns));
            case 11 -> pick("", "NOT ") + "EXISTS (" + query(depth - 1, columns) + ")";
            case 12 ->
                pick(columns) + pick(" IN ", " NOT IN ") + "(SELECT " + pick(COLUMNS) + " FROM ("
                        + query(depth - 1, random.nextBoolean() ? columns : List.of()) + "))";
            default ->
                value(depth, columns)
                        + pick(" = ", " <> ", " < ", " >= ", " <= ", " <=> ")
                        + pick(constant(), constant() + "L", constant() + ".5", pick(columns));
        };
    }

    private String value(int depth, List<String> columns) {
        return switch (random.nextInt(depth > 0 ? 10 : 9)) {
            case 0 -> "(" + pick(columns) + " + " + constant() + ")";
            case 1 -> "coalesce(" + pick(columns) + ", " + constant() + ")";
            case 2 ->
                "CASE WHEN %s THEN %s ELSE %s END"
                        .formatted(condition(depth, columns), pick(columns), pick(constant(), "NULL"));
            case 3 -> constant();
            case 9 ->
                "(SELECT "
                        + aggregate(
                                COLUMNS.stream().map(column -> "s." + column).toList()) + " FROM ("
                        + query(depth - 1, random.nextBoolean() ? columns : List.of()) + ") s)";
            default -> pick(columns);
        };
    }

    private String item(int depth, List<String> columns) {
        return hazards && random.nextInt(4) == 0 ? hazard(columns) : value(depth, columns);
    }

    private String operand(List<String> columns) {
        return hazards && random.nextInt(6) == 0 ? hazard(columns) : pick(columns);
    }

    /** A small int that fails for one value of a column. With ANSI mode off, all but the last give NULL or wrap instead. */
    private String hazard(List<String> columns) {
        return pick(
                        "CAST(6 DIV (%1$s - %2$s) AS INT)",
                        "(%1$s * 1000000000 %% 7)",
                        "CAST(IF(%1$s = %2$s, 'x', '1') AS INT)",
                        "IF(%1$s = %2$s, raise_error('hazard'), %1$s)")
                .formatted(pick(columns), constant());
    }

    /** A sum of values so large that two overflow, and of which some cancel out. */
    private String largeSum(List<String> columns) {
        String large = pick("9223372036854775807L", "90000000000000000000000000000000000000BD");
        String value = "CASE %s WHEN %s THEN %s WHEN %s THEN -%3$s ELSE 1 END"
                .formatted(pick(columns), constant(), large, constant());
        return pick(
                        "sum(%1$s)",
                        "sum(%1$s)", "sum(CASE WHEN %2$s > 1 THEN %1$s END)", "sum(%1$s) FILTER (WHERE %2$s < 2)")
                .formatted(value, pick(columns));
    }

    private String aggregate(List<String> columns) {
        if (hazards && random.nextBoolean()) {
            return random.nextInt(4) == 0
                    ? "max(%s) FILTER (WHERE %s)".formatted(hazard(columns), condition(0, columns))
                    : "CAST(" + largeSum(columns) + " % 5 AS INT)";
        }
        return "CAST("
                + pick(
                                "count(*)",
                                "count(%s)",
                                "count(DISTINCT %s)",
                                "sum(%s)",
                                "min(%s)",
                                "max(%s)",
                                "2 * avg(%s)",
                                "sum(CASE WHEN " + pick(columns) + " > 1 THEN %s END)")
                        .replace("%s", pick(columns))
                + " AS INT)";
    }

    private String constant() {
        return String.valueOf(random.nextInt(4));
    }

    private static String some(int count, String separator, Supplier<String> part) {
        return Stream.generate(part).limit(count).collect(Collectors.joining(separator));
    }

    private static List<String> both(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
