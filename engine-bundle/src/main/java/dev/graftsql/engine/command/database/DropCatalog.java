package dev.graftsql.engine.command.database;

import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code DROP CATALOG}, which forgets the name and leaves the backend's content and the files. */
public record DropCatalog(String catalog, boolean ifExists) implements Operation.Change {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.DROP, catalog);
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    public void apply(CommandScope scope) {
        if (catalog.equals(Catalogs.DEFAULT_CATALOG)) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.DROP_CATALOG",
                    "The default catalog cannot be dropped. ALTER CATALOG gives it another backend.");
        }
        if (!scope.catalog().shared().drop(catalog) && !ifExists) {
            throw Catalogs.notFound(catalog);
        }
        if (scope.catalog().session().current().catalog().equals(catalog)) {
            scope.catalog().session().use(new DatabaseName(Catalogs.DEFAULT_CATALOG, Catalogs.DEFAULT_DATABASE));
        }
    }
}
