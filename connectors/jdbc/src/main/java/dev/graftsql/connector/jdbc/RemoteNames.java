package dev.graftsql.connector.jdbc;

import dev.graftsql.error.GraftException;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Finds a database's schemas and tables by Graft's names for them, which are in lower case. */
record RemoteNames(Link link) {
    static final String DEFAULT_DATABASE = "default";

    private static final List<String> KINDS =
            List.of("TABLE", "BASE TABLE", "PARTITIONED TABLE", "FOREIGN TABLE", "VIEW", "MATERIALIZED VIEW");

    /** Without the system's own. */
    List<String> schemas() {
        return link.get(() -> {
            List<String> names = new ArrayList<>();
            try (ResultSet rows = link.connection().getMetaData().getSchemas()) {
                while (rows.next()) {
                    names.add(rows.getString("TABLE_SCHEM"));
                }
            }
            names.removeIf(name -> name.equalsIgnoreCase("information_schema") || name.startsWith("pg_"));
            return names;
        });
    }

    boolean hasSchemas() {
        return link.get(() -> link.connection().getMetaData().supportsSchemasInTableDefinitions());
    }

    /** {@code default} is the connection's own schema, or the empty string in a database that has none. */
    Optional<String> schema(String database) {
        if (!hasSchemas()) {
            return database.equals(DEFAULT_DATABASE) ? Optional.of("") : Optional.empty();
        }
        return match(database, schemas())
                .or(() -> database.equals(DEFAULT_DATABASE)
                        ? link.get(() -> Optional.ofNullable(link.connection().getSchema()))
                        : Optional.empty());
    }

    List<String> tables(String schema) {
        return link.get(() -> {
            DatabaseMetaData database = link.connection().getMetaData();
            String escape = database.getSearchStringEscape();
            String pattern = schema.isEmpty()
                    ? null
                    : schema.replace(escape, escape + escape)
                            .replace("_", escape + "_")
                            .replace("%", escape + "%");
            List<String> names = new ArrayList<>();
            try (ResultSet rows =
                    database.getTables(link.connection().getCatalog(), pattern, "%", KINDS.toArray(String[]::new))) {
                while (rows.next()) {
                    names.add(rows.getString("TABLE_NAME"));
                }
            }
            return names;
        });
    }

    static Optional<String> match(String name, List<String> remote) {
        List<String> matches = remote.stream()
                .filter(each -> each.toLowerCase(Locale.ROOT).equals(name))
                .toList();
        if (matches.size() > 1) {
            throw new GraftException(
                    "AMBIGUOUS_REFERENCE",
                    "The database has " + String.join(" and ", matches)
                            + ", which differ only in case. Name one in quotes, in the option dbtable of a table USING jdbc.");
        }
        return matches.stream().findFirst();
    }
}
