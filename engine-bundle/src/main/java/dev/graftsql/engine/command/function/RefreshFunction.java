package dev.graftsql.engine.command.function;

import dev.graftsql.catalog.CatalogFunction;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code REFRESH FUNCTION}. A function is read afresh for each statement, so this only checks that it loads. */
public record RefreshFunction(List<String> name) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.object(Access.Action.USE, Access.Target.FUNCTION, name, null);
    }

    @Override
    public void apply(CommandScope scope) {
        CatalogFunction function = new KnownFunctions(scope.catalog()).permanent(name);
        scope.catalog().loadFunction(function.name(), function.className(), function.jars());
    }
}
