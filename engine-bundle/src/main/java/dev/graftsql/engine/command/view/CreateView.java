package dev.graftsql.engine.command.view;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.CatalogEditor;
import dev.graftsql.engine.catalog.Names;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code CREATE VIEW}, for a permanent view. */
public record CreateView(
        List<String> name,
        ViewQuery query,
        boolean replace,
        boolean ifNotExists,
        @Nullable String comment,
        Map<String, String> properties,
        String schemaMode)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        List<Access> creation = declare.object(Access.Action.CREATE, Access.Target.VIEW, name, null);
        TableName full = declare.catalog().tableName(name);
        return replace && declare.catalog().findTable(full).isPresent()
                ? Accesses.both(declare.relation(Access.Action.DROP, full.parts()), creation)
                : creation;
    }

    @Override
    public void apply(CommandScope scope) {
        TableName full = scope.catalog().tableName(name);
        if (!replace && scope.tables().find(full).isPresent()) {
            query.analyze(scope, full.parts());
            if (ifNotExists) {
                return;
            }
            throw full.alreadyExists();
        }
        Names.requireValid(full.name());
        Table defined = query.define(scope, full, schemaMode);
        Map<String, String> all = new HashMap<>(properties);
        all.putAll(defined.properties());
        Table view = defined.withComment(comment).withProperties(all);
        scope.catalog().edit(full.catalog(), editor -> {
            Table present = editor.findTable(full).orElse(null);
            if (present != null && replace) {
                if (present.kind() != TableKind.VIEW) {
                    throw CommandScope.notAView(full, "CREATE OR REPLACE VIEW");
                }
                editor.replace(present, view);
            } else if (present == null || !ifNotExists) {
                create(editor, view);
            }
        });
    }

    private void create(CatalogEditor editor, Table view) {
        try {
            editor.create(view);
        } catch (GraftException e) {
            throw (replace || ifNotExists) && e.condition().equals("TABLE_OR_VIEW_ALREADY_EXISTS")
                    ? CatalogChange.create(view).conflict()
                    : e;
        }
    }
}
