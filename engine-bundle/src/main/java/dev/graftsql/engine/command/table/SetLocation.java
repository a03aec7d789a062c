package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.command.Target;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.policy.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** {@code ALTER TABLE ... SET LOCATION}, of the table or of one partition. No file is moved. */
public record SetLocation(List<String> name, PartitionSpec partition, String location)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        StatementCatalog catalog = declare.catalog();
        String target = catalog.findTable(catalog.tableName(name))
                .map(table -> resolve(catalog, table))
                .orElse(null);
        return Accesses.both(
                declare.relation(Access.Action.ALTER, name),
                declare.placing(declare.object(Access.Action.ALTER, Access.Target.TABLE, name, target), true));
    }

    @Override
    public void apply(Execution execution) {
        Target target = execution.table(name, "ALTER TABLE ... SET LOCATION");
        String resolved = resolve(execution.catalog(), target.table());
        if (!partition.isEmpty()) {
            PartitionSpec.requireTracked(target);
            List<String> values = partition.resolveAll(target, execution.session());
            execution.catalog().edit(target.name().catalog(), editor -> {
                Partition present = editor.partitions(target.table(), List.of(values)).stream()
                        .findFirst()
                        .orElseThrow(() -> partition.notFound(target));
                editor.replace(present, present.withLocation(resolved).withStatistics(null));
            });
        } else if (target.table().kind() == TableKind.MANAGED && Locations.isLocal(resolved)) {
            try {
                Files.createDirectories(Locations.path(resolved));
            } catch (IOException e) {
                throw TableFiles.failure(Locations.path(resolved), e);
            }
        }
        execution
                .catalog()
                .alter(
                        target.name(),
                        table -> (partition.isEmpty() ? table.withLocation(resolved) : table).withStatistics(null));
    }

    private String resolve(StatementCatalog catalog, Table table) {
        TableName full = catalog.tableName(name);
        return Locations.resolve(
                partition.isEmpty()
                        ? catalog.reader(full.catalog()).database(full.parent()).location()
                        : table.location(),
                location);
    }
}
