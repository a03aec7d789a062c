package dev.graftsql.engine.command.describe;

import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DescribeStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructType;
import java.util.List;

/** {@code DESCRIBE} of a query or of a file: its columns, without running it. */
public final class DescribeQuery extends BuiltInCommand<DescribeStatement.DescribeQuery> {
    public DescribeQuery(DescribeStatement.DescribeQuery statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("col_name", "data_type", "comment");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        scope.session()
                .resolve(statement.query())
                .schema()
                .fields()
                .forEach(column -> rows.add(
                        column.name(),
                        column.type().typeName(),
                        column.comment().orElse(null)));
    }

    static void addColumns(Rows rows, StructType schema) {
        schema.fields()
                .forEach(column -> rows.add(
                        column.name(),
                        CharTypes.declared(column.type(), column.metadata()).typeName(),
                        column.comment().orElse(null)));
    }
}
