package dev.graftsql.examples.materializedviews;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.policy.Access;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.policy.Restriction;
import dev.graftsql.policy.RuledTable;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Keeps users from the tables of stored rows. These are copies that no policy has a rule for, so a read could leak what a rule
 * hides, and a write could change another user's answers. Dropping one only makes its view stale.
 */
@Component
public final class GuardStorage implements RelationPolicy {
    /** Each table of stored rows names it, so that the engine keeps the table closed where this plugin is missing. */
    static final String NAME = "GuardMaterializedViews";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Restriction restrict(RelationReference relation, SessionContext session) {
        refuse(relation.name());
        return Restriction.NONE;
    }

    @Override
    public void authorize(Access access, SessionContext session) {
        boolean harmless = switch (access.action()) {
            case DESCRIBE, USE, DROP -> true;
            // As ANALYZE TABLES does. A change of the rows only makes the view stale.
            case INSPECT, ALTER -> session.isAdmin();
            default -> false;
        };
        if (!harmless || !access.newName().isEmpty()) {
            refuse(access.name());
        }
        refuse(access.newName());
    }

    /** The engine then refuses their files too, where the warehouse is open to users. An admin can read any file. */
    @Override
    public List<RuledTable> tables(SessionContext session) {
        return session.isAdmin()
                ? List.of()
                : new Registry(session)
                        .readable().stream()
                                .map(view -> new RuledTable(view.storage(), true))
                                .toList();
    }

    private static void refuse(List<String> table) {
        Optional<ViewName> view = ViewName.owning(table);
        if (view.isPresent() && !RowTables.isInUse(table)) {
            throw new GraftException(
                    "INSUFFICIENT_PRIVILEGES",
                    Identifiers.quote(table) + " is kept for the rows of the materialized view " + view.get()
                            + ". Read or refresh that instead.");
        }
    }
}
