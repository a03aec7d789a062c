package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.folder.Relocation;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code ALTER TABLE ... SET LOCATION}, of the table or of one partition. No file is moved. */
public final class SetLocation extends BuiltInCommand<TableStatement.SetLocation> {
    public SetLocation(TableStatement.SetLocation statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        StatementCatalog catalog = declare.catalog();
        String target = tables.find(catalog.tableName(statement.name()))
                .map(table -> resolve(catalog, table))
                .orElse(null);
        return Accesses.both(
                declare.relation(Access.Action.ALTER, statement.name()),
                declare.placing(
                        declare.object(Access.Action.ALTER, Access.Target.TABLE, statement.name(), target), true));
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Target target = scope.folderTable(statement.name(), "ALTER TABLE ... SET LOCATION");
        String resolved = resolve(scope.catalog(), target.table());
        if (statement.partition().isEmpty()) {
            new Relocation(tables.folders(), target).setLocation(resolved);
            return;
        }
        PartitionSpecs.requireTracked(target, tables);
        scope.partitions(target)
                .setLocation(
                        reader -> PartitionSpecs.find(statement.partition(), target, scope.session(), reader),
                        resolved);
        scope.catalog().alter(target.name(), table -> table.withStatistics(null));
    }

    private String resolve(StatementCatalog catalog, Table table) {
        TableName full = catalog.tableName(statement.name());
        return Locations.resolve(
                statement.partition().isEmpty() ? catalog.databaseLocation(full.parent()) : table.location(),
                statement.location());
    }
}
