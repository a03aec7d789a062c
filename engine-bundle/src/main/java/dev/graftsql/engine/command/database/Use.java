package dev.graftsql.engine.command.database;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code USE}, of a database or a catalog. */
public record Use(List<String> name) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.database(Access.Action.USE, name);
    }

    @Override
    public void apply(CommandScope scope) {
        CreateDatabase.refuseReserved(scope.catalog(), scope.catalog().databaseName(name));
        scope.catalog().session().use(scope.database(name));
    }
}
