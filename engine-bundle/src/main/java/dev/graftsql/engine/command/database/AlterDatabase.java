package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.Database;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** {@code ALTER DATABASE} and {@code COMMENT ON DATABASE}. What is null or empty stays as it is. */
public final class AlterDatabase extends BuiltInCommand<DatabaseStatement.AlterDatabase> {
    public AlterDatabase(DatabaseStatement.AlterDatabase statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        DatabaseName full = declare.catalog().databaseName(statement.name());
        String target = statement.location() == null
                ? null
                : Locations.real(Locations.resolve(declare.catalog().warehouse(full.catalog()), statement.location()));
        return declare.placing(
                List.of(new Access(Access.Action.ALTER, Access.Target.DATABASE, full.parts(), target)), true);
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        DatabaseName full = scope.database(statement.name());
        String target = statement.location() == null
                ? null
                : Locations.resolve(scope.catalog().warehouse(full.catalog()), statement.location());
        if (target != null) {
            tables.folders().checkDatabaseLocation(target);
        }
        scope.catalog().edit(full.catalog(), editor -> {
            Database database = editor.database(full);
            Map<String, String> properties = new HashMap<>(database.properties());
            properties.putAll(statement.set());
            statement.unset().forEach(properties::remove);
            editor.replace(
                    database,
                    database.withProperties(properties)
                            .withLocation(target != null ? target : database.location())
                            .withComment(statement.comment() != null ? statement.comment() : database.comment()));
        });
    }
}
