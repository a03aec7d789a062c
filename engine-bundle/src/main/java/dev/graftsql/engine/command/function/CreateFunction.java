package dev.graftsql.engine.command.function;

import dev.graftsql.catalog.CatalogFunction;
import dev.graftsql.engine.catalog.Names;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.TemporaryViews;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Locale;

/** {@code CREATE FUNCTION ... AS 'class'}. The class is loaded at once, so that a mistake shows here. */
public record CreateFunction(
        List<String> name, String className, List<String> jars, boolean temporary, boolean replace, boolean ifNotExists)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return temporary
                ? List.of(new Access(Access.Action.CREATE, Access.Target.FUNCTION, TemporaryViews.normalize(name)))
                : declare.object(Access.Action.CREATE, Access.Target.FUNCTION, name, null);
    }

    @Override
    public boolean needsAdmin() {
        return !jars.isEmpty();
    }

    @Override
    public void apply(CommandScope scope) {
        StatementCatalog catalog = scope.catalog();
        List<String> locations =
                jars.stream().map(jar -> Locations.of(Locations.path(jar))).toList();
        String simpleName = name.getLast().toLowerCase(Locale.ROOT);
        if (temporary) {
            if (!replace && new KnownFunctions(catalog).unqualified(name).isPresent()) {
                throw new GraftException(
                        "ROUTINE_ALREADY_EXISTS", "The function " + Identifiers.quote(name) + " already exists.");
            }
            catalog.session().functions().put(simpleName, catalog.loadFunction(simpleName, className, locations));
            return;
        }
        TableName full = catalog.tableName(name);
        Names.requireValid(full.name());
        if (ifNotExists && catalog.reader(full.catalog()).findFunction(full).isPresent()) {
            return;
        }
        catalog.loadFunction(simpleName, className, locations);
        CatalogFunction function = CatalogFunction.of(full.database(), full.name(), className, locations);
        catalog.edit(
                full.catalog(),
                editor -> editor.findFunction(full)
                        .filter(_ -> replace)
                        .ifPresentOrElse(present -> editor.replace(present, function), () -> editor.create(function)));
    }
}
