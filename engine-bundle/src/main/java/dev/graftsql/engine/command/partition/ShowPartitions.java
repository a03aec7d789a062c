package dev.graftsql.engine.command.partition;

import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructField;
import java.util.List;

/** {@code SHOW PARTITIONS}. */
public record ShowPartitions(List<String> name, PartitionSpec partition) implements Operation.Report, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.INSPECT, name);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("partition");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        Target target = scope.table(name, "SHOW PARTITIONS");
        PartitionSpec.requireTracked(target);
        List<String> columns = target.table().partitionColumns();
        PartitionSpec.matching(
                        partition.resolve(target, scope.session()),
                        scope.catalog().reader(target.name().catalog()).partitionValues(target.table()))
                .stream()
                .map(values -> PartitionValues.name(columns, values))
                .sorted()
                .forEach(rows::add);
    }
}
