package dev.graftsql.engine.command.database;

import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code SET CATALOG}. */
public record SetCatalog(String catalog) implements Operation.Change {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.USE, catalog);
    }

    @Override
    public void apply(CommandScope scope) {
        if (!scope.catalog().shared().names().contains(catalog)) {
            throw Catalogs.notFound(catalog);
        }
        if (!scope.catalog().session().current().catalog().equals(catalog)) {
            scope.catalog().session().use(new DatabaseName(catalog, Catalogs.DEFAULT_DATABASE));
        }
    }
}
