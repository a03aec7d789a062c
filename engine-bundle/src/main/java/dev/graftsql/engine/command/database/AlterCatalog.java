package dev.graftsql.engine.command.database;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.Map;

/** {@code ALTER CATALOG ... USING}, which switches a catalog's backend while queries run. */
public record AlterCatalog(String catalog, String backend, Map<String, String> options, boolean copyMetadata)
        implements Operation.Change {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.ALTER, catalog);
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    public void apply(CommandScope scope) {
        scope.catalog().shared().switchBackend(catalog, backend, options, copyMetadata);
    }
}
