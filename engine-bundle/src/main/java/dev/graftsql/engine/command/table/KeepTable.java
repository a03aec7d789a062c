package dev.graftsql.engine.command.table;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code CREATE TABLE IF NOT EXISTS ... AS} when the table exists: nothing is done, and the query is not run. */
public record KeepTable(List<String> name) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.DESCRIBE, name);
    }

    @Override
    public void apply(CommandScope scope) {}
}
