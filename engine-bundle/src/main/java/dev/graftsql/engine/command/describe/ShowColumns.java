package dev.graftsql.engine.command.describe;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructField;
import java.util.List;

/** {@code SHOW COLUMNS}. */
public record ShowColumns(List<String> name) implements Operation.Report, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.relation(Access.Action.DESCRIBE, name);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("col_name");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        scope.schemaOf(name).names().forEach(rows::add);
    }
}
