package dev.graftsql.engine.command.table;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.List;

/** An ALTER TABLE that tables of files cannot follow, such as DROP COLUMN. It fails once the table has been found. */
public record UnsupportedAlteration(List<String> name, String alteration) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.DESCRIBE, name);
    }

    @Override
    public void apply(CommandScope scope) {
        throw scope.table(name, "ALTER TABLE").unsupported(alteration);
    }
}
