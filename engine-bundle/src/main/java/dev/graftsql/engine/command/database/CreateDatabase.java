package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.Database;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.catalog.Names;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code CREATE DATABASE}. Its folder is made with its first managed table. */
public record CreateDatabase(
        List<String> name,
        boolean ifNotExists,
        String comment,
        @Nullable String location,
        Map<String, String> properties)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        DatabaseName full = declare.catalog().databaseName(name);
        return declare.placing(
                List.of(new Access(
                        Access.Action.CREATE,
                        Access.Target.DATABASE,
                        full.parts(),
                        Locations.real(resolveLocation(declare.catalog(), full)))),
                location != null);
    }

    @Override
    public void apply(CommandScope scope) {
        StatementCatalog catalog = scope.catalog();
        DatabaseName full = catalog.databaseName(name);
        refuseReserved(catalog, full);
        if (!full.database().equalsIgnoreCase(name.getLast())) {
            throw new GraftException("CATALOG_NAME_CLASH", Identifiers.quote(name) + " is the name of a catalog.");
        }
        Names.requireValid(full.database());
        if (location != null) {
            scope.tables().folders().checkDatabaseLocation(resolveLocation(catalog, full));
        }
        Database database = Database.of(full.database(), resolveLocation(catalog, full))
                .withComment(comment)
                .withOwner(scope.session().user())
                .withProperties(properties);
        try {
            catalog.edit(full.catalog(), editor -> {
                if (!ifNotExists || editor.findDatabase(full).isEmpty()) {
                    editor.create(database);
                }
            });
        } catch (GraftException e) {
            if (!ifNotExists || !e.condition().equals("SCHEMA_ALREADY_EXISTS")) {
                throw e;
            }
        }
    }

    private String resolveLocation(StatementCatalog catalog, DatabaseName full) {
        return Locations.resolve(
                catalog.warehouse(full.catalog()), location != null ? location : full.database() + ".db");
    }

    static void refuseReserved(StatementCatalog catalog, DatabaseName name) {
        if (catalog.isReserved(name)) {
            throw new GraftException(
                    "RESERVED_DATABASE_NAME",
                    "`" + name.database() + "` is reserved for global temporary views, which are named as in "
                            + name.database() + ".my_view. The setting "
                            + CatalogSettings.GLOBAL_TEMPORARY_DATABASE.key() + " chooses that name at start.");
        }
    }
}
