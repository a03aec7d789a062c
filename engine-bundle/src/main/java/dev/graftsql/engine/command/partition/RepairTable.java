package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.PartitionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code MSCK REPAIR TABLE}: adds the partitions that have folders, or drops those that have none. */
public final class RepairTable extends BuiltInCommand<PartitionStatement.RepairTable> {
    public RepairTable(PartitionStatement.RepairTable statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.ALTER, statement.name());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Target target = scope.folderTable(statement.name(), "MSCK REPAIR TABLE");
        if (target.table().partitionColumns().isEmpty()) {
            throw new GraftException(
                    "NOT_A_PARTITIONED_TABLE", "The table " + target.name() + " has no partitions to repair.");
        }
        if (statement.drop()) {
            scope.catalog().edit(target.name().catalog(), editor -> {
                Table table = target.current(editor);
                editor.apply(editor.partitions(table).stream()
                        .filter(scope.partitions(target)::isMissing)
                        .map(CatalogChange::drop)
                        .toList());
                editor.replace(table, table.withStatistics(null));
            });
        }
        if (statement.add()) {
            Map<List<String>, Partition> found = new LinkedHashMap<>();
            scope.partitions(target)
                    .discovered()
                    .forEach(partition -> found.putIfAbsent(partition.values(), partition));
            scope.partitions(target).add(found.values(), true);
            scope.catalog().alter(target.name(), table -> table.withTracksPartitions(true));
        }
    }
}
