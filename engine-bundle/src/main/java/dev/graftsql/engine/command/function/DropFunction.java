package dev.graftsql.engine.command.function;

import dev.graftsql.catalog.CatalogFunction;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.TemporaryViews;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code DROP FUNCTION}. */
public record DropFunction(List<String> name, boolean temporary, boolean ifExists) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return temporary
                ? List.of(new Access(Access.Action.DROP, Access.Target.FUNCTION, TemporaryViews.normalize(name)))
                : declare.object(Access.Action.DROP, Access.Target.FUNCTION, name, null);
    }

    @Override
    public void apply(CommandScope scope) {
        StatementCatalog catalog = scope.catalog();
        if (temporary && catalog.session().functions().remove(name.getLast().toLowerCase(Locale.ROOT)) != null) {
            return;
        }
        if (new KnownFunctions(catalog).unqualified(name).isPresent()) {
            throw new GraftException(
                    "FORBIDDEN_OPERATION",
                    Identifiers.quote(name)
                            + " is a built-in, temporary or plugin's function. DROP TEMPORARY FUNCTION drops a temporary one, and a name with its database a permanent one.");
        }
        TableName full = catalog.tableName(name);
        boolean dropped = !temporary
                && catalog.compute(full.catalog(), editor -> {
                    Optional<CatalogFunction> function = editor.findFunction(full);
                    function.ifPresent(editor::drop);
                    return function.isPresent();
                });
        if (!dropped && !ifExists) {
            throw temporary
                    ? new GraftException(
                            "ROUTINE_NOT_FOUND", "There is no temporary function " + Identifiers.quote(name) + ".")
                    : KnownFunctions.notFound(name);
        }
    }
}
