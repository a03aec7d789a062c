package dev.graftsql.engine.command.table;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** An ALTER TABLE that tables of files cannot follow, such as DROP COLUMN. It fails once the table has been found. */
public final class UnsupportedAlteration extends BuiltInCommand<TableStatement.UnsupportedAlteration> {
    public UnsupportedAlteration(TableStatement.UnsupportedAlteration statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.DESCRIBE, statement.name());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        throw scope.table(statement.name(), "ALTER TABLE").unsupported(statement.alteration());
    }
}
