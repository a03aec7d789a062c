package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.command.Target;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code ALTER TABLE ... ADD PARTITION}. */
public record AddPartitions(List<String> name, List<Added> partitions, boolean ifNotExists)
        implements Operation.Change, Named {
    /** One partition. A relative location starts at the table's folder. */
    public record Added(PartitionSpec spec, @Nullable String location) {}

    @Override
    public List<Access> accesses(Accesses declare) {
        List<Access> accesses = new ArrayList<>(declare.relation(Access.Action.ALTER, name));
        String base = declare.catalog()
                .findTable(declare.catalog().tableName(name))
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
    public void apply(Execution execution) {
        Target target = execution.table(name, "ALTER TABLE ... ADD PARTITION");
        PartitionSpec.requireTracked(target);
        Table table = target.table();
        Map<List<String>, Partition> wanted = new LinkedHashMap<>();
        for (Added added : partitions) {
            List<String> values = added.spec().resolveAll(target, execution.session());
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
        add(execution, target, wanted.values(), ifNotExists);
    }

    static void add(Execution execution, Target target, Collection<Partition> partitions, boolean ifNotExists) {
        execution.catalog().edit(target.name().catalog(), editor -> {
            Table table = target.current(editor);
            Set<List<String>> skipped = ifNotExists ? new HashSet<>(editor.partitionValues(table)) : Set.of();
            List<CatalogChange> creations = partitions.stream()
                    .filter(partition -> !skipped.contains(partition.values()))
                    .map(CatalogChange::create)
                    .toList();
            try {
                editor.apply(creations);
            } catch (GraftException e) {
                throw ifNotExists && e.condition().equals("PARTITIONS_ALREADY_EXIST")
                        ? creations.getFirst().conflict()
                        : e;
            }
            if (!creations.isEmpty()) {
                editor.replace(table, table.withStatistics(null));
            }
        });
    }
}
