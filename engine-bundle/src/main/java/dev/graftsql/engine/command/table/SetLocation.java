package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.folder.Relocation;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code ALTER TABLE ... SET LOCATION}, of the table or of one partition. No file is moved. */
public record SetLocation(List<String> name, PartitionSpec partition, String location)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        StatementCatalog catalog = declare.catalog();
        String target = declare.tables()
                .find(catalog.tableName(name))
                .map(table -> resolve(catalog, table))
                .orElse(null);
        return Accesses.both(
                declare.relation(Access.Action.ALTER, name),
                declare.placing(declare.object(Access.Action.ALTER, Access.Target.TABLE, name, target), true));
    }

    @Override
    public void apply(CommandScope scope) {
        Target target = scope.folderTable(name, "ALTER TABLE ... SET LOCATION");
        String resolved = resolve(scope.catalog(), target.table());
        if (partition.isEmpty()) {
            new Relocation(scope.tables().folders(), target).setLocation(resolved);
            return;
        }
        PartitionSpec.requireTracked(target);
        scope.partitions(target).setLocation(reader -> partition.find(target, scope.session(), reader), resolved);
        scope.catalog().alter(target.name(), table -> table.withStatistics(null));
    }

    private String resolve(StatementCatalog catalog, Table table) {
        TableName full = catalog.tableName(name);
        return Locations.resolve(
                partition.isEmpty() ? catalog.databaseLocation(full.parent()) : table.location(), location);
    }
}
