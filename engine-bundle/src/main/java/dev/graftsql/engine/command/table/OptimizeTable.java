package dev.graftsql.engine.command.table;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.table.Compactable;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import java.util.List;

/** {@code OPTIMIZE}: merges a table's small files. */
public record OptimizeTable(List<String> name) implements Operation.Report, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return Accesses.both(
                declare.relation(Access.Action.WRITE, name), declare.relation(Access.Action.INSPECT, name));
    }

    @Override
    public List<StructField> columns() {
        return List.of(
                new StructField("files_removed", AtomicType.LONG), new StructField("files_added", AtomicType.LONG));
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        Compactable.Compaction done = scope.open(scope.table(name, "OPTIMIZE"), Compactable.class, "OPTIMIZE")
                .compact();
        rows.add(done.removedFiles(), done.addedFiles());
    }
}
