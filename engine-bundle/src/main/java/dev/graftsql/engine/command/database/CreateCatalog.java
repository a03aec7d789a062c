package dev.graftsql.engine.command.database;

import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.catalog.Names;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.Map;

/** {@code CREATE CATALOG}. */
public record CreateCatalog(String catalog, String backend, Map<String, String> options, boolean ifNotExists)
        implements Operation.Change {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.CREATE, catalog);
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    public void apply(CommandScope scope) {
        Names.requireValid(catalog);
        Catalogs shared = scope.catalog().shared();
        // The first part of a name means a catalog before it means a database.
        DatabaseName hidden = new DatabaseName(Catalogs.DEFAULT_CATALOG, catalog);
        if (!shared.names().contains(catalog)
                && (scope.catalog().isReserved(hidden)
                        || scope.catalog()
                                .reader(hidden.catalog())
                                .findDatabase(hidden)
                                .isPresent())) {
            throw new GraftException(
                    "CATALOG_NAME_CLASH", "A catalog named `" + catalog + "` would hide the database " + hidden + ".");
        }
        if (!shared.create(catalog, backend, options) && !ifNotExists) {
            throw new GraftException(
                    "CATALOG_ALREADY_EXISTS",
                    "The catalog `" + catalog + "` already exists. ALTER CATALOG gives it another backend.");
        }
    }
}
