package dev.graftsql.connector.jdbc;

import java.util.List;
import java.util.stream.Collectors;

/** A piece of SQL, and the values of its question marks. */
record Sql(String text, List<Object> values) {
    static Sql of(String text, Object... values) {
        return new Sql(text, List.of(values));
    }

    /** In parentheses if there are several. */
    static Sql join(String operator, List<Sql> terms) {
        return terms.size() == 1
                ? terms.getFirst()
                : new Sql(
                        terms.stream().map(Sql::text).collect(Collectors.joining(" " + operator + " ", "(", ")")),
                        terms.stream().flatMap(term -> term.values().stream()).toList());
    }

    Sql negated() {
        return new Sql("NOT (" + text + ")", values);
    }
}
