package dev.graftsql.engine.command.view;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.Names;
import dev.graftsql.engine.catalog.Options;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code ALTER VIEW ... AS}. The view keeps its comment and properties. */
public record AlterViewQuery(List<String> name, ViewQuery query) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.ALTER, name);
    }

    @Override
    public void apply(CommandScope scope) {
        if (scope.catalog().temporaryViews().find(name).isPresent()) {
            new CreateTemporaryView(List.of(name.getLast()), name.size() > 1, true, query).apply(scope);
            return;
        }
        Target target = scope.view(name, "ALTER VIEW ... AS");
        Table defined = query.define(
                scope,
                target.name(),
                Objects.requireNonNull(target.table().view()).schemaMode());
        scope.catalog().alter(target.name(), view -> {
            if (view.kind() != TableKind.VIEW) {
                throw CommandScope.notAView(target.name(), "ALTER VIEW ... AS");
            }
            Map<String, String> properties = Options.without(view.properties(), Names.VIEW_CATALOG_PROPERTY);
            properties.putAll(defined.properties());
            return view.withSchema(defined.schema())
                    .withView(Objects.requireNonNull(defined.view()))
                    .withProperties(properties);
        });
    }
}
