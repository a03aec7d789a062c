package dev.graftsql.engine.command.database;

import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code SHOW CURRENT DATABASE}. */
public final class ShowCurrentDatabase extends BuiltInCommand<DatabaseStatement.ShowCurrentDatabase> {
    public ShowCurrentDatabase(DatabaseStatement.ShowCurrentDatabase statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("catalog", "namespace");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        DatabaseName current = scope.catalog().scope().current();
        rows.add(current.catalog(), current.database());
    }
}
