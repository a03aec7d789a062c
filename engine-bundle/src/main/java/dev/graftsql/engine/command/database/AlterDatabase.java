package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.Database;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.policy.Access;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code ALTER DATABASE} and {@code COMMENT ON DATABASE}. What is null or empty stays as it is. */
public record AlterDatabase(
        List<String> name,
        Map<String, String> set,
        List<String> unset,
        @Nullable String location,
        @Nullable String comment)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        DatabaseName full = declare.catalog().databaseName(name);
        String target = location == null
                ? null
                : Locations.real(Locations.resolve(declare.catalog().warehouse(full.catalog()), location));
        return declare.placing(
                List.of(new Access(Access.Action.ALTER, Access.Target.DATABASE, full.parts(), target)), true);
    }

    @Override
    public void apply(CommandScope scope) {
        DatabaseName full = scope.database(name);
        String target =
                location == null ? null : Locations.resolve(scope.catalog().warehouse(full.catalog()), location);
        if (target != null) {
            scope.tables().folders().checkDatabaseLocation(target);
        }
        scope.catalog().edit(full.catalog(), editor -> {
            Database database = editor.database(full);
            Map<String, String> properties = new HashMap<>(database.properties());
            properties.putAll(set);
            unset.forEach(properties::remove);
            editor.replace(
                    database,
                    database.withProperties(properties)
                            .withLocation(target != null ? target : database.location())
                            .withComment(comment != null ? comment : database.comment()));
        });
    }
}
