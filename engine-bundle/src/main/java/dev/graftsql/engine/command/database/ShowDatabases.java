package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.NamePattern;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructField;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SHOW DATABASES}, of the current or a named catalog. */
public record ShowDatabases(List<String> in, @Nullable String pattern) implements Operation.Report {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.catalog(
                Access.Action.DESCRIBE, declare.catalog().databaseName(in).catalog());
    }

    @Override
    public List<StructField> columns() {
        return Report.text("namespace");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        String catalog = scope.catalog().databaseName(in).catalog();
        if (in.isEmpty() || (in.size() == 1 && in.getFirst().equalsIgnoreCase(catalog))) {
            scope.catalog().reader(catalog).names(ObjectKind.DATABASE, null).stream()
                    .filter(NamePattern.of(pattern))
                    .forEach(rows::add);
        } else {
            // A database holds no databases, but it must exist.
            scope.database(in);
        }
    }
}
