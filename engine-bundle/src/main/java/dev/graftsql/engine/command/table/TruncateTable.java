package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.column.ColumnTypes;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.table.Writable;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import java.util.List;
import java.util.SortedMap;

/** {@code TRUNCATE TABLE}: deletes the rows of a managed table, or of some partitions, and keeps the partitions. */
public final class TruncateTable extends BuiltInCommand<TableStatement.TruncateTable> {
    public TruncateTable(TableStatement.TruncateTable statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.WRITE, statement.name());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Target target = scope.table(statement.name(), "TRUNCATE TABLE");
        if (!tables.isFolderTable(target) && statement.partition().isEmpty()) {
            Writable table = scope.open(target, Writable.class, "TRUNCATE TABLE");
            LogicalPlan none = new LocalRelation(Attribute.of(ColumnTypes.readable(table.declaredSchema())), List.of());
            new Write(table, WriteRequest.of(WriteRequest.Mode.OVERWRITE), () -> accesses(new Accesses(tables)), none)
                    .run(scope.context());
            return;
        }
        if (!tables.isFolderTable(target)) {
            throw target.unsupported("TRUNCATE TABLE with PARTITION. Use DELETE");
        }
        if (target.table().kind() == TableKind.EXTERNAL) {
            throw target.unsupported("TRUNCATE TABLE, since it is external");
        }
        if (!statement.partition().isEmpty()) {
            PartitionSpecs.requireTracked(target, tables);
        }
        SortedMap<Integer, String> given = PartitionSpecs.resolve(statement.partition(), target, scope.session());
        scope.partitions(target).truncate(editor -> {
            Table table = target.table();
            List<Partition> partitions =
                    editor.partitions(table, PartitionSpecs.matching(given, editor.partitionValues(table)));
            if (partitions.isEmpty() && given.size() == table.partitionColumns().size()) {
                throw PartitionSpecs.notFound(statement.partition(), target);
            }
            return partitions;
        });
    }
}
