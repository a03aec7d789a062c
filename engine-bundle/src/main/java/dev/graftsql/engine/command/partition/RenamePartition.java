package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.CatalogReader;
import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code ALTER TABLE ... PARTITION ... RENAME TO}. A managed table's files follow to the new partition's folder. */
public record RenamePartition(List<String> name, PartitionSpec from, PartitionSpec to)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return Accesses.both(declare.relation(Access.Action.ALTER, name), declare.relation(Access.Action.WRITE, name));
    }

    @Override
    public void apply(CommandScope scope) {
        Target target = scope.folderTable(name, "ALTER TABLE ... RENAME TO PARTITION");
        PartitionSpec.requireTracked(target);
        Table table = target.table();
        List<String> values = to.resolveAll(target, scope.session());
        Partition renamed =
                Partition.of(table.database(), table.name(), values, PartitionValues.defaultLocation(table, values));
        CatalogReader reader = scope.catalog().reader(target.name().catalog());
        from.find(target, scope.session(), reader);
        if (!reader.partitions(table, List.of(values)).isEmpty()) {
            throw CatalogChange.create(renamed).alreadyExists();
        }
        scope.partitions(target).rename(latest -> from.find(target, scope.session(), latest), renamed);
    }
}
