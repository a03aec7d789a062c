package dev.graftsql.connector.jdbc;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.error.GraftException;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableHandle;
import dev.graftsql.table.TableProvider;
import dev.graftsql.table.Writable;
import dev.graftsql.type.StructType;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Opens, creates and drops the tables of a database catalog. */
record CatalogTables(DatabaseCatalog catalog) implements TableProvider {
    private static final String REMOTE_SCHEMA = "remote.schema";
    private static final String REMOTE_TABLE = "remote.table";

    static Table record(ObjectKey key, String schema, String table, StructType columns) {
        return Table.of(key.database(), key.name(), TableKind.MANAGED, columns)
                .withProvider(DatabaseCatalogProvider.NAME)
                .withProperties(Map.of(REMOTE_SCHEMA, schema, REMOTE_TABLE, table));
    }

    private static Origin.Name nameOf(Table table) {
        return Origin.Name.in(
                table.properties().getOrDefault(REMOTE_SCHEMA, ""),
                new Origin.Part(table.properties().getOrDefault(REMOTE_TABLE, table.name()), true));
    }

    @Override
    public String name() {
        return DatabaseCatalogProvider.NAME;
    }

    @Override
    public TableHandle open(TableContext context) {
        Heading heading = catalog.ask(names -> Heading.of(names.link(), nameOf(context.table())));
        return new JdbcTable(context, catalog.options().tunedBy(context), heading, StructType.of());
    }

    /** One address for a table, in {@code default} and in its schema, so that a rule for one name closes the other. */
    @Override
    public List<String> locations(TableContext context) {
        String path = nameOf(context.table()).parts().stream()
                .map(part -> URLEncoder.encode(part.text(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("/"));
        return List.of("database://" + context.name().getFirst() + "/" + path);
    }

    @Override
    public void create(TableContext context) {
        if (context.table().schema().size() == 0) {
            throw new GraftException(
                    "UNABLE_TO_INFER_SCHEMA", "A table of a database catalog needs a list of columns, or a query.");
        }
        proposed(context).create();
    }

    @Override
    public Writable propose(TableContext context) {
        return new ProposedTable(proposed(context), true, Definition.UNCHANGED);
    }

    private RemoteTable proposed(TableContext context) {
        Table table = context.table();
        RemoteTable.requirePlain(table);
        if (!Set.of(name(), JdbcProvider.NAME).contains(table.provider().toLowerCase(Locale.ROOT))) {
            throw GraftException.unsupported("a table USING " + table.provider() + " in a database catalog");
        }
        if (table.comment() != null
                || !table.properties().isEmpty()
                || table.schema().fields().stream()
                        .anyMatch(field -> field.metadata().containsKey("CURRENT_DEFAULT"))) {
            throw GraftException.unsupported("a comment, properties or defaults for a table of a database catalog");
        }
        Origin.Name name = context.replaced()
                .map(CatalogTables::nameOf)
                .orElseGet(() -> Origin.Name.in(
                        catalog.ask(names -> names.schema(table.database()))
                                .orElseThrow(() -> CatalogChange.create(table).missingParent()),
                        new Origin.Part(table.name(), false)));
        return new RemoteTable(context, catalog.options().tunedBy(context), name);
    }

    @Override
    public void drop(TableContext context) {
        try (Link link = new Link(catalog.options(), context, false)) {
            new RemoteTable(context, catalog.options(), nameOf(context.table())).drop(link);
        }
    }

    @Override
    public void rename(TableContext context, String newName) {
        throw GraftException.unsupported("renaming a table of a database catalog");
    }
}
