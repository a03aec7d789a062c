package dev.graftsql.engine.command.partition;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.CatalogEditor;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.policy.Access;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code ALTER TABLE ... DROP PARTITION}. Files are deleted only if they are inside a managed table's folder. */
public record DropPartitions(List<String> name, List<PartitionSpec> specs, boolean ifExists)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return Accesses.both(declare.relation(Access.Action.ALTER, name), declare.relation(Access.Action.WRITE, name));
    }

    @Override
    public void apply(CommandScope scope) {
        Target target = scope.folderTable(name, "ALTER TABLE ... DROP PARTITION");
        PartitionSpec.requireTracked(target);
        Map<PartitionSpec, Map<Integer, String>> given = new LinkedHashMap<>();
        specs.forEach(spec -> given.put(spec, spec.resolve(target, scope.session())));
        scope.partitions(target).drop(editor -> select(editor, target, given));
    }

    private List<Partition> select(
            CatalogEditor editor, Target target, Map<PartitionSpec, Map<Integer, String>> given) {
        Table table = target.current(editor);
        List<List<String>> all = editor.partitionValues(table);
        List<List<String>> selected = new ArrayList<>();
        given.forEach((spec, values) -> {
            if (!selected.addAll(PartitionSpec.matching(values, all)) && !ifExists) {
                throw spec.notFound(target);
            }
        });
        editor.replace(table, table.withStatistics(null));
        return editor.partitions(table, selected);
    }
}
