package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.policy.Access;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code ALTER TABLE ... ADD PARTITION}. */
public record AddPartitions(List<String> name, List<Added> partitions, boolean ifNotExists)
        implements Operation.Change, Named {
    /** One partition. A relative location starts at the table's folder. */
    public record Added(PartitionSpec spec, @Nullable String location) {}

    @Override
    public List<Access> accesses(Accesses declare) {
        List<Access> accesses = new ArrayList<>(declare.relation(Access.Action.ALTER, name));
        String base = declare.tables()
                .find(declare.catalog().tableName(name))
                .map(Table::location)
                .orElse("");
        for (Added added : partitions) {
            if (added.location() != null) {
                accesses.addAll(declare.placing(
                        declare.object(
                                Access.Action.ALTER,
                                Access.Target.TABLE,
                                name,
                                Locations.resolve(base, added.location())),
                        true));
            }
        }
        return accesses;
    }

    @Override
    public void apply(CommandScope scope) {
        Target target = scope.folderTable(name, "ALTER TABLE ... ADD PARTITION");
        PartitionSpec.requireTracked(target);
        Table table = target.table();
        Map<List<String>, Partition> wanted = new LinkedHashMap<>();
        for (Added added : partitions) {
            List<String> values = added.spec().resolveAll(target, scope.session());
            Partition partition = Partition.of(
                    table.database(),
                    table.name(),
                    values,
                    added.location() == null
                            ? PartitionValues.defaultLocation(table, values)
                            : Locations.resolve(table.location(), added.location()));
            if (wanted.putIfAbsent(values, partition) != null && !ifNotExists) {
                throw CatalogChange.create(partition).alreadyExists();
            }
        }
        scope.partitions(target).add(wanted.values(), ifNotExists);
    }
}
