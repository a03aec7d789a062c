package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.column.PartitionValues;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.syntax.statement.PartitionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code ALTER TABLE ... ADD PARTITION}. */
public final class AddPartitions extends BuiltInCommand<PartitionStatement.AddPartitions> {
    public AddPartitions(PartitionStatement.AddPartitions statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        List<Access> accesses = new ArrayList<>(declare.relation(Access.Action.ALTER, statement.name()));
        String base = tables.find(declare.catalog().tableName(statement.name()))
                .map(Table::location)
                .orElse("");
        for (PartitionStatement.Added added : statement.partitions()) {
            if (added.location() != null) {
                accesses.addAll(declare.placing(
                        declare.object(
                                Access.Action.ALTER,
                                Access.Target.TABLE,
                                statement.name(),
                                Locations.resolve(base, added.location())),
                        true));
            }
        }
        return accesses;
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Target target = scope.folderTable(statement.name(), "ALTER TABLE ... ADD PARTITION");
        PartitionSpecs.requireTracked(target, tables);
        Table table = target.table();
        Map<List<String>, Partition> wanted = new LinkedHashMap<>();
        for (PartitionStatement.Added added : statement.partitions()) {
            List<String> values = PartitionSpecs.resolveAll(added.spec(), target, scope.session());
            Partition partition = Partition.of(
                    table.database(),
                    table.name(),
                    values,
                    added.location() == null
                            ? PartitionValues.defaultLocation(table, values)
                            : Locations.resolve(table.location(), added.location()));
            if (wanted.putIfAbsent(values, partition) != null && !statement.ifNotExists()) {
                throw CatalogChange.create(partition).alreadyExists();
            }
        }
        scope.partitions(target).add(wanted.values(), statement.ifNotExists());
    }
}
