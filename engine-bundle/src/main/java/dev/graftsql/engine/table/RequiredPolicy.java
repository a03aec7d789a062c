package dev.graftsql.engine.table;

import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.StatementEnvironment;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.policy.RelationPolicy;
import java.util.Set;

/** Keeps a table closed while the policy that {@linkplain RelationPolicy#REQUIRED_PROPERTY it names} is away. */
public record RequiredPolicy(Tables tables) {
    private static final Set<Access.Action> CLOSED =
            Set.of(Access.Action.INSPECT, Access.Action.ALTER, Access.Action.WRITE);

    public void check(Access access) {
        if (access.target() == Access.Target.TABLE
                && CLOSED.contains(access.action())
                && access.name().size() == 3
                && !isAdmin()
                && tables.catalog().isCatalog(access.name().getFirst())) {
            TableName name = TableName.of(access.name());
            tables.catalog().findTable(name).ifPresent(table -> check(name, table));
        }
    }

    void check(TableName name, Table table) {
        String required = table.properties().get(RelationPolicy.REQUIRED_PROPERTY);
        StatementEnvironment statement = tables.catalog().environment();
        if (required != null
                && !isAdmin()
                && statement.extensions(RelationPolicy.class).stream()
                        .noneMatch(policy -> policy.name().equals(required))) {
            throw new GraftException(
                    "INSUFFICIENT_PRIVILEGES",
                    name + " is guarded by the policy " + required
                            + ". While that is not active, only admins may use it.");
        }
    }

    private boolean isAdmin() {
        return tables.catalog().environment().session().get().isAdmin();
    }
}
