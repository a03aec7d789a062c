package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogEditor;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.PartitionSpec;
import dev.graftsql.engine.syntax.statement.PartitionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code ALTER TABLE ... DROP PARTITION}. Files are deleted only if they are inside a managed table's folder. */
public final class DropPartitions extends BuiltInCommand<PartitionStatement.DropPartitions> {
    public DropPartitions(PartitionStatement.DropPartitions statement, Tables tables) {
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
        Target target = scope.folderTable(statement.name(), "ALTER TABLE ... DROP PARTITION");
        PartitionSpecs.requireTracked(target, tables);
        Map<PartitionSpec, Map<Integer, String>> given = new LinkedHashMap<>();
        statement.specs().forEach(spec -> given.put(spec, PartitionSpecs.resolve(spec, target, scope.session())));
        scope.partitions(target).drop(editor -> select(editor, target, given));
    }

    private List<Partition> select(
            CatalogEditor editor, Target target, Map<PartitionSpec, Map<Integer, String>> given) {
        Table table = target.current(editor);
        List<List<String>> all = editor.partitionValues(table);
        List<List<String>> selected = new ArrayList<>();
        given.forEach((spec, values) -> {
            if (!selected.addAll(PartitionSpecs.matching(values, all)) && !statement.ifExists()) {
                throw PartitionSpecs.notFound(spec, target);
            }
        });
        editor.replace(table, table.withStatistics(null));
        return editor.partitions(table, selected);
    }
}
