package dev.graftsql.engine.command.database;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code USE}, of a database or a catalog. */
public final class Use extends BuiltInCommand<DatabaseStatement.Use> {
    public Use(DatabaseStatement.Use statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.database(Access.Action.USE, statement.name());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        CreateDatabase.refuseReserved(scope.catalog(), scope.catalog().databaseName(statement.name()));
        scope.catalog().session().use(scope.database(statement.name()));
    }
}
