package dev.graftsql.engine.command.table;

import dev.graftsql.engine.catalog.ColumnNames;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.policy.Access;
import dev.graftsql.table.Alterable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** {@code ALTER TABLE ... DROP COLUMN}. */
public record DropColumns(List<String> name, List<List<String>> columns, boolean ifExists)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return Accesses.both(declare.relation(Access.Action.ALTER, name), declare.relation(Access.Action.WRITE, name));
    }

    @Override
    public void apply(CommandScope scope) {
        Target target = scope.table(name, "ALTER TABLE ... DROP COLUMN");
        Alterable table = scope.open(target, Alterable.class, "DROP COLUMN");
        List<String> names = table.schema().names();
        Set<String> dropped = new LinkedHashSet<>();
        for (List<String> column : columns) {
            if (!ifExists || ColumnNames.indexOf(names, column.getFirst(), scope.settings()) >= 0) {
                String found = names.get(ColumnNames.require(
                        names, column.getFirst(), scope.settings(), "UNRESOLVED_COLUMN.WITH_SUGGESTION"));
                if (column.size() > 1 || table.partitionColumns().contains(found)) {
                    throw target.unsupported("dropping a partition column or a nested field");
                }
                dropped.add(found);
            }
        }
        if (dropped.size() == names.size()) {
            throw target.unsupported("dropping all of its columns");
        }
        if (!dropped.isEmpty()) {
            table.alter(dropped.stream()
                    .<Alterable.ColumnChange>map(Alterable.DropColumn::new)
                    .toList());
        }
    }
}
