package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.command.table.DropRelation;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.ArrayList;
import java.util.List;

/** {@code DROP DATABASE}. With CASCADE it drops each table as DROP TABLE would, so it deletes no file but a managed table's. */
public final class DropDatabase extends BuiltInCommand<DatabaseStatement.DropDatabase> {
    public DropDatabase(DatabaseStatement.DropDatabase statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        List<Access> accesses = new ArrayList<>(declare.database(Access.Action.DROP, statement.name()));
        DatabaseName full = declare.catalog().databaseName(statement.name());
        if (statement.cascade()) {
            CatalogReader reader = declare.catalog().reader(full.catalog());
            reader.names(ObjectKind.TABLE, full.key())
                    .forEach(table -> accesses.addAll(declare.relation(
                            Access.Action.DROP, full.child(table).parts())));
            reader.names(ObjectKind.FUNCTION, full.key())
                    .forEach(function -> accesses.addAll(declare.object(
                            Access.Action.DROP,
                            Access.Target.FUNCTION,
                            full.child(function).parts(),
                            null)));
        }
        return accesses;
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        StatementCatalog catalog = scope.catalog();
        DatabaseName full = catalog.databaseName(statement.name());
        if (full.database().equals(Catalogs.DEFAULT_DATABASE)) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.DROP_DATABASE", "The database " + full + " cannot be dropped.");
        }
        CatalogReader reader = catalog.reader(full.catalog());
        if (statement.ifExists() && reader.findDatabase(full).isEmpty()) {
            return;
        }
        String location = reader.database(full).location();
        if (statement.cascade()) {
            reader.names(ObjectKind.TABLE, full.key())
                    .forEach(table -> tables.folders().awaitReplacement(full.child(table)));
            reader.tables(full).forEach(table -> DropRelation.drop(scope, new Target(full.child(table.name()), table)));
            for (String function : reader.names(ObjectKind.FUNCTION, full.key())) {
                catalog.edit(
                        full.catalog(),
                        editor -> editor.findFunction(full.child(function)).ifPresent(editor::drop));
            }
        }
        catalog.edit(full.catalog(), editor -> editor.drop(editor.database(full)));
        tables.folders().removeIfEmpty(location);
    }
}
