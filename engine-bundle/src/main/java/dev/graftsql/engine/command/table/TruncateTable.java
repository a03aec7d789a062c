package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Write;
import dev.graftsql.policy.Access;
import dev.graftsql.table.Writable;
import dev.graftsql.table.WriteRequest;
import java.util.List;
import java.util.SortedMap;

/** {@code TRUNCATE TABLE}: deletes the rows of a managed table, or of some partitions, and keeps the partitions. */
public record TruncateTable(List<String> name, PartitionSpec partition) implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.WRITE, name);
    }

    @Override
    public void apply(CommandScope scope) {
        Target target = scope.table(name, "TRUNCATE TABLE");
        if (!scope.tables().isFolderTable(target) && partition.isEmpty()) {
            Writable table = scope.open(target, Writable.class, "TRUNCATE TABLE");
            LogicalPlan none =
                    new LocalRelation(Attribute.of(PartitionValues.readable(table.declaredSchema())), List.of());
            new Write(
                            table,
                            WriteRequest.of(WriteRequest.Mode.OVERWRITE),
                            () -> accesses(new Accesses(scope.tables())),
                            none)
                    .run(scope.context());
            return;
        }
        if (target.table().kind() == TableKind.EXTERNAL || !scope.tables().isFolderTable(target)) {
            throw target.unsupported("TRUNCATE TABLE, since it is external");
        }
        if (!partition.isEmpty()) {
            PartitionSpec.requireTracked(target);
        }
        SortedMap<Integer, String> given = partition.resolve(target, scope.session());
        scope.partitions(target).truncate(editor -> {
            Table table = target.table();
            List<Partition> partitions =
                    editor.partitions(table, PartitionSpec.matching(given, editor.partitionValues(table)));
            if (partitions.isEmpty() && given.size() == table.partitionColumns().size()) {
                throw partition.notFound(target);
            }
            return partitions;
        });
    }
}
