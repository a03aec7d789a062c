package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.Database;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import dev.graftsql.type.StructField;
import java.util.List;
import java.util.stream.Collectors;

/** {@code DESCRIBE DATABASE}. */
public record DescribeDatabase(List<String> name, boolean extended) implements Operation.Report, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.database(Access.Action.DESCRIBE, name);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("info_name", "info_value");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        DatabaseName full = scope.catalog().databaseName(name);
        Database database = scope.catalog().reader(full.catalog()).database(full);
        rows.add("Catalog Name", full.catalog());
        rows.add("Namespace Name", full.database());
        rows.add("Comment", database.comment());
        rows.add("Location", Secrets.hide(database.location()));
        rows.add("Owner", database.owner().isEmpty() ? scope.session().user() : database.owner());
        if (extended) {
            rows.add(
                    "Properties",
                    database.properties().isEmpty()
                            ? ""
                            : Secrets.hide(database.properties()).entrySet().stream()
                                    .map(entry -> "(" + entry.getKey() + "," + entry.getValue() + ")")
                                    .collect(Collectors.joining(", ", "(", ")")));
        }
    }
}
