package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.Database;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import java.util.List;
import java.util.stream.Collectors;

/** {@code DESCRIBE DATABASE}. */
public final class DescribeDatabase extends BuiltInCommand<DatabaseStatement.DescribeDatabase> {
    public DescribeDatabase(DatabaseStatement.DescribeDatabase statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.database(Access.Action.DESCRIBE, statement.name());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("info_name", "info_value");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        DatabaseName full = scope.catalog().databaseName(statement.name());
        Database database = scope.catalog().reader(full.catalog()).database(full);
        rows.add("Catalog Name", full.catalog());
        rows.add("Namespace Name", full.database());
        rows.add("Comment", database.comment());
        rows.add("Location", Secrets.hide(database.location()));
        rows.add("Owner", database.owner().isEmpty() ? scope.session().user() : database.owner());
        if (statement.extended()) {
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
