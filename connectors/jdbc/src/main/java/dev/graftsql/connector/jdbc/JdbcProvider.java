package dev.graftsql.connector.jdbc;

import dev.graftsql.error.GraftException;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableHandle;
import dev.graftsql.table.TableProvider;
import dev.graftsql.table.Writable;
import org.osgi.service.component.annotations.Component;

/** {@code USING jdbc}: one table or query of a database. Dropping it leaves the database alone. */
@Component
public final class JdbcProvider implements TableProvider {
    static final String NAME = "jdbc";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public TableHandle open(TableContext context) {
        if (context.name().isEmpty() && !context.table().location().isEmpty()) {
            throw GraftException.unsupported("a path or LOCATION for a JDBC table");
        }
        JdbcOptions options = JdbcOptions.of(context);
        Origin origin = Origin.of(options);
        try (Link link = new Link(options, context, false)) {
            return new JdbcTable(
                    context, options, Heading.of(link, origin), context.table().schema());
        }
    }

    /** With a list of columns, it creates the database's table if there is none. */
    @Override
    public void create(TableContext context) {
        JdbcOptions options = JdbcOptions.of(context);
        Origin origin = Origin.of(options);
        RemoteTable.requirePlain(context.table());
        if (context.table().schema().size() > 0 && origin instanceof Origin.Name name) {
            RemoteTable table = new RemoteTable(context, options, name);
            if (!table.exists()) {
                Definition.STORED.commitWith(context, table::create);
                return;
            }
        }
        TableProvider.super.create(context);
    }

    @Override
    public Writable propose(TableContext context) {
        JdbcOptions options = JdbcOptions.of(context);
        RemoteTable.requirePlain(context.table());
        RemoteTable table = new RemoteTable(context, options, RemoteTable.nameOf(Origin.of(options)));
        if (context.name().isEmpty()) {
            return new ProposedTable(table, true, Definition.UNCHANGED);
        }
        boolean isSameTable = context.replaced()
                .filter(old -> options.namesSameTable(old.options()))
                .isPresent();
        return new ProposedTable(table, isSameTable, Definition.STORED);
    }
}
