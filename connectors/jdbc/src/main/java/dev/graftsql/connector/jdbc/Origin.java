package dev.graftsql.connector.jdbc;

import dev.graftsql.type.Identifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where a table's rows are in its database. */
sealed interface Origin {
    /** What follows FROM. */
    String sql(Dialect dialect);

    /** A whole query of these rows. */
    default String select(String columns, Dialect dialect) {
        return "SELECT " + columns + " FROM " + sql(dialect);
    }

    /** As the options {@code dbtable} and {@code query} say. */
    static Origin of(JdbcOptions options) {
        String table = options.get("dbtable").orElse("").strip();
        String query = options.get("query").orElse("").replaceFirst("[;\\s]+$", "");
        String prefix = options.get("prepareQuery").map(text -> text + "\n").orElse("");
        if (table.isEmpty() == query.isEmpty()) {
            throw JdbcOptions.invalid("Give either the option dbtable or the option query.");
        }
        if (table.isEmpty()) {
            // The line break ends a comment.
            return new Query(prefix, "(" + query + "\n) graft_query");
        }
        return table.startsWith("(") || !prefix.isEmpty() ? new Query(prefix, table + "\n") : Name.parse(table);
    }

    /** SQL that an admin has written for the database. */
    record Query(String prefix, String text) implements Origin {
        @Override
        public String sql(Dialect dialect) {
            return text;
        }

        @Override
        public String select(String columns, Dialect dialect) {
            return prefix + Origin.super.select(columns, dialect);
        }

        @Override
        public String toString() {
            return "(query)";
        }
    }

    /** One name of a dotted one. Unless it is exact, the database may keep it in another case. */
    record Part(String text, boolean isExact) {}

    /** A table or view. */
    record Name(List<Part> parts) implements Origin {
        private static final Pattern PART = Pattern.compile(
                "\\G(?:([\\p{L}\\p{N}_$#]++)|\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|\\[([^]]++)])(?:\\.(?!\\z)|\\z)");

        /** The schema is empty in a database that has none. */
        static Name in(String schema, Part table) {
            return new Name(schema.isEmpty() ? List.of(table) : List.of(new Part(schema, true), table));
        }

        static Name parse(String text) {
            List<Part> parts = new ArrayList<>();
            Matcher part = PART.matcher(text);
            int end = 0;
            while (part.find()) {
                end = part.end();
                parts.add(
                        part.group(1) != null
                                ? new Part(part.group(1), false)
                                : part.group(2) != null
                                        ? new Part(part.group(2).replace("\"\"", "\""), true)
                                        : part.group(3) != null
                                                ? new Part(part.group(3).replace("``", "`"), true)
                                                : new Part(part.group(4), true));
            }
            if (end < text.length()) {
                throw JdbcOptions.invalid(
                        "The option dbtable is a name, such as shop.\"Order Lines\", or a query in parentheses.");
            }
            return new Name(parts);
        }

        List<String> stored(Dialect dialect) {
            return parts.stream()
                    .map(part -> part.isExact() ? part.text() : dialect.fold(part.text()))
                    .toList();
        }

        @Override
        public String sql(Dialect dialect) {
            return stored(dialect).stream().map(dialect::quote).collect(Collectors.joining("."));
        }

        @Override
        public String toString() {
            return Identifiers.quote(parts.stream().map(Part::text).toList());
        }
    }
}
