package dev.graftsql.engine.command.view;

import dev.graftsql.catalog.ViewDefinition;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.ViewStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.Optional;

/** {@code ALTER VIEW ... WITH SCHEMA}, which says how the view follows changes of what it reads. */
public final class AlterViewSchemaMode extends BuiltInCommand<ViewStatement.AlterViewSchemaMode> {
    public AlterViewSchemaMode(ViewStatement.AlterViewSchemaMode statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.ALTER, statement.name());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        if (scope.catalog().temporaryViews().find(statement.name()).isPresent()) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE",
                    "A temporary view cannot have WITH SCHEMA.");
        }
        Target target = scope.view(statement.name(), "ALTER VIEW ... WITH SCHEMA");
        scope.catalog().alter(target.name(), table -> {
            ViewDefinition view = Optional.ofNullable(table.view())
                    .orElseThrow(() -> CommandScope.notAView(target.name(), "ALTER VIEW"));
            return table.withView(new ViewDefinition(
                    view.text(), view.namespace(), view.queryColumns(), view.settings(), statement.schemaMode()));
        });
    }
}
