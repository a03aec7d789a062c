package dev.graftsql.engine.command.database;

import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructField;
import java.util.List;

/** {@code SHOW CURRENT DATABASE}. */
public record ShowCurrentDatabase() implements Operation.Report {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("catalog", "namespace");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        DatabaseName current = scope.catalog().scope().current();
        rows.add(current.catalog(), current.database());
    }
}
