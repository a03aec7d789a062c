package dev.graftsql.engine.command.view;

import dev.graftsql.catalog.ViewDefinition;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.Optional;

/** {@code ALTER VIEW ... WITH SCHEMA}, which says how the view follows changes of what it reads. */
public record AlterViewSchemaMode(List<String> name, String schemaMode) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.ALTER, name);
    }

    @Override
    public void apply(CommandScope scope) {
        if (scope.catalog().temporaryViews().find(name).isPresent()) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE",
                    "A temporary view cannot have WITH SCHEMA.");
        }
        Target target = scope.view(name, "ALTER VIEW ... WITH SCHEMA");
        scope.catalog().alter(target.name(), table -> {
            ViewDefinition view = Optional.ofNullable(table.view())
                    .orElseThrow(() -> CommandScope.notAView(target.name(), "ALTER VIEW"));
            return table.withView(new ViewDefinition(
                    view.text(), view.namespace(), view.queryColumns(), view.settings(), schemaMode));
        });
    }
}
