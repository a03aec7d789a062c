package dev.graftsql.engine.command.partition;

import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.column.PartitionValues;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.PartitionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code SHOW PARTITIONS}. */
public final class ShowPartitions extends BuiltInCommand<PartitionStatement.ShowPartitions> {
    public ShowPartitions(PartitionStatement.ShowPartitions statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.INSPECT, statement.name());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("partition");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Target target = scope.table(statement.name(), "SHOW PARTITIONS");
        PartitionSpecs.requireTracked(target, tables);
        List<String> columns = target.table().partitionColumns();
        PartitionSpecs.matching(
                        PartitionSpecs.resolve(statement.partition(), target, scope.session()),
                        scope.catalog().reader(target.name().catalog()).partitionValues(target.table()))
                .stream()
                .map(values -> PartitionValues.name(columns, values))
                .sorted()
                .forEach(rows::add);
    }
}
