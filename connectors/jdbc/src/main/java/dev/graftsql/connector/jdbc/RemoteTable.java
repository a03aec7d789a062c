package dev.graftsql.connector.jdbc;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.error.GraftException;
import dev.graftsql.table.TableContext;
import dev.graftsql.type.StructType;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A database's table that a statement creates, changes or drops. */
record RemoteTable(TableContext context, JdbcOptions options, Origin.Name name) {
    static Origin.Name nameOf(Origin origin) {
        if (origin instanceof Origin.Name name) {
            return name;
        }
        throw new GraftException(
                "UNSUPPORTED_INSERT.READ_ONLY",
                "A JDBC query cannot be written to. Name a table in the option dbtable.");
    }

    /** Refuses what a definition says and the database would not keep. */
    static void requirePlain(Table table) {
        if (!table.partitionColumns().isEmpty() || table.buckets() != null) {
            throw GraftException.unsupported("partitions and buckets in a JDBC table");
        }
        if (table.kind() == TableKind.EXTERNAL && !table.location().isEmpty()) {
            throw GraftException.unsupported("a path or LOCATION for a JDBC table");
        }
    }

    /** A table that the user may not read counts as absent, and the database then refuses to create it. */
    boolean exists() {
        try (Link link = new Link(options, context, true)) {
            String probe = name.select("1", link.dialect()) + " WHERE 1 = 0";
            try {
                return link.ask(probe).isEmpty();
            } catch (SQLException absent) {
                context.session().checkCancelled();
                return false;
            }
        }
    }

    GraftException alreadyExists() {
        return new GraftException("TABLE_OR_VIEW_ALREADY_EXISTS", "The database already has the table " + name + ".");
    }

    List<Column> proposedColumns(StructType schema, Dialect dialect) {
        StructType stored = options.retype("createTableColumnTypes", schema, context.session());
        return IntStream.range(0, schema.size())
                .mapToObj(i -> {
                    Column column = Column.proposed(stored.field(i), dialect);
                    return new Column(column.name(), column.remote(), column.natural(), schema.field(i));
                })
                .toList();
    }

    /** Without rows, and so in one statement. */
    void create() {
        try (Link link = new Link(options, context, true)) {
            link.run(() -> link.dialect().requireWritable(link));
            create(link, proposedColumns(context.table().schema(), link.dialect()));
        }
    }

    void create(Link link, List<Column> columns) {
        Dialect dialect = link.dialect();
        String definitions = columns.stream()
                .map(column -> dialect.quote(column.name()) + " "
                        + column.remote().name() + (column.field().nullable() ? "" : " NOT NULL"))
                .collect(Collectors.joining(", "));
        link.execute("CREATE TABLE " + name.sql(dialect) + " (" + definitions + ") "
                + options.get("createTableOptions").orElse(""));
    }

    void drop(Link link) {
        requireNoCascade(link);
        link.execute("DROP TABLE " + name.sql(link.dialect()));
    }

    void empty(Link link) {
        link.dialect().lock(link, name.sql(link.dialect()));
        requireNoCascade(link);
        link.execute("DELETE FROM " + name.sql(link.dialect()));
    }

    /** Removing this table's rows must not change another's unasked. */
    private void requireNoCascade(Link link) {
        if (!options.flag("cascadeTruncate", false)) {
            link.get(() -> link.dialect().cascadesTo(link, name.stored(link.dialect())))
                    .ifPresent(other -> {
                        throw new GraftException(
                                "FAILED_JDBC.CASCADE",
                                "Removing the rows of " + name + " would also change " + other
                                        + ", by a foreign key. The option cascadeTruncate allows that.");
                    });
        }
    }
}
