package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.column.PartitionValues;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.PartitionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code ALTER TABLE ... PARTITION ... RENAME TO}. A managed table's files follow to the new partition's folder. */
public final class RenamePartition extends BuiltInCommand<PartitionStatement.RenamePartition> {
    public RenamePartition(PartitionStatement.RenamePartition statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return Accesses.both(
                declare.relation(Access.Action.ALTER, statement.name()),
                declare.relation(Access.Action.WRITE, statement.name()));
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Target target = scope.folderTable(statement.name(), "ALTER TABLE ... RENAME TO PARTITION");
        PartitionSpecs.requireTracked(target, tables);
        Table table = target.table();
        List<String> values = PartitionSpecs.resolveAll(statement.to(), target, scope.session());
        Partition renamed =
                Partition.of(table.database(), table.name(), values, PartitionValues.defaultLocation(table, values));
        CatalogReader reader = scope.catalog().reader(target.name().catalog());
        PartitionSpecs.find(statement.from(), target, scope.session(), reader);
        if (!reader.partitions(table, List.of(values)).isEmpty()) {
            throw CatalogChange.create(renamed).alreadyExists();
        }
        scope.partitions(target)
                .rename(latest -> PartitionSpecs.find(statement.from(), target, scope.session(), latest), renamed);
    }
}
