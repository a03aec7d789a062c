package dev.graftsql.engine.command.table;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.table.Compactable;
import dev.graftsql.type.AtomicType;
import java.util.List;

/** {@code OPTIMIZE}: merges a table's small files. */
public final class OptimizeTable extends BuiltInCommand<TableStatement.OptimizeTable> {
    public OptimizeTable(TableStatement.OptimizeTable statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return Accesses.both(
                declare.relation(Access.Action.WRITE, statement.name()),
                declare.relation(Access.Action.INSPECT, statement.name()));
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return List.of(
                new Attribute("files_removed", AtomicType.LONG, true),
                new Attribute("files_added", AtomicType.LONG, true));
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Compactable.Compaction done = scope.open(
                        scope.table(statement.name(), "OPTIMIZE"), Compactable.class, "OPTIMIZE")
                .compact(scope.context().workers());
        rows.add(done.removedFiles(), done.addedFiles());
    }
}
