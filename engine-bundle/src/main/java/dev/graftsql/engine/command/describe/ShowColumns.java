package dev.graftsql.engine.command.describe;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DescribeStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code SHOW COLUMNS}. */
public final class ShowColumns extends BuiltInCommand<DescribeStatement.ShowColumns> {
    public ShowColumns(DescribeStatement.ShowColumns statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.DESCRIBE, statement.name());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("col_name");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        scope.schemaOf(statement.name()).names().forEach(rows::add);
    }
}
