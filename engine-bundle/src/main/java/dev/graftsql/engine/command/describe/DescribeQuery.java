package dev.graftsql.engine.command.describe;

import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.List;

/** {@code DESCRIBE} of a query or of a file: its columns, without running it. */
public record DescribeQuery(LogicalPlan query) implements Operation.Report {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("col_name", "data_type", "comment");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        scope.session()
                .resolve(query)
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
