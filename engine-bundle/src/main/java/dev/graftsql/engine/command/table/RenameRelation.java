package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.catalog.Names;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.TemporaryView;
import dev.graftsql.engine.catalog.TemporaryViews;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.table.TableContext;
import dev.graftsql.type.Identifiers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code ALTER TABLE ... RENAME TO} and {@code ALTER VIEW ... RENAME TO}. */
public record RenameRelation(List<String> name, List<String> newName, boolean view) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        if (declare.catalog().temporaryViews().find(name).isPresent()) {
            return declare.temporaryView(Access.Action.ALTER, name);
        }
        List<String> to = renamed(declare.catalog()).parts();
        return Accesses.both(
                declare.relation(Access.Action.ALTER, name).stream()
                        .map(access -> access.renamingTo(to))
                        .toList(),
                declare.object(
                        Access.Action.CREATE,
                        view ? Access.Target.VIEW : Access.Target.TABLE,
                        to,
                        newFolder(declare.tables())));
    }

    /** Where a managed table's files go; nothing else has any to move. */
    private @Nullable String newFolder(Tables tables) {
        return tables.find(tables.catalog().tableName(name))
                .filter(table -> table.kind() == TableKind.MANAGED)
                .map(_ -> tables.folders().defaultLocation(renamed(tables.catalog())))
                .orElse(null);
    }

    @Override
    public void apply(CommandScope scope) {
        StatementCatalog catalog = scope.catalog();
        TemporaryView temporary = catalog.temporaryViews().find(name).orElse(null);
        if (temporary != null) {
            renameTemporary(scope, temporary);
            return;
        }
        Target old = scope.relation(name, view);
        TableName to = renamed(catalog);
        Names.requireValid(to.name());
        if (scope.tables().find(to).isPresent()) {
            throw to.alreadyExists();
        }
        if (view) {
            catalog.alter(old.name(), table -> table.withName(to.database(), to.name()));
        } else {
            TableContext context = scope.tables().context(old);
            scope.tables().providerOf(context).rename(context, to.name());
        }
    }

    private void renameTemporary(CommandScope scope, TemporaryView definition) {
        TemporaryViews views = scope.catalog().temporaryViews();
        if (newName.size() > 1 && !(views.isGlobal(name) && views.isGlobal(newName))) {
            throw new GraftException(
                    "TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS",
                    "A temporary view cannot be moved into a database, as " + Identifiers.quote(newName) + " would.");
        }
        List<String> to = views.isGlobal(name) ? List.of(name.getFirst(), newName.getLast()) : newName;
        if (views.find(to).isPresent()) {
            throw new GraftException(
                    "TABLE_OR_VIEW_ALREADY_EXISTS", "The temporary view " + Identifiers.quote(to) + " already exists.");
        }
        views.put(to, definition, false);
        views.drop(name);
    }

    private TableName renamed(StatementCatalog catalog) {
        DatabaseName database = catalog.tableName(name).parent();
        if (newName.size() > 1 && !catalog.tableName(newName).parent().equals(database)) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                    "RENAME TO cannot move a table or view out of its database " + database + ".");
        }
        return database.child(newName.getLast());
    }
}
