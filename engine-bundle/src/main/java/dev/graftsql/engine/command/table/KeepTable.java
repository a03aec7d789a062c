package dev.graftsql.engine.command.table;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code CREATE TABLE IF NOT EXISTS ... AS} when the table exists: nothing is done, and the query is not run. */
public final class KeepTable extends BuiltInCommand<TableStatement.KeepTable> {
    public KeepTable(TableStatement.KeepTable statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.DESCRIBE, statement.name());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {}
}
