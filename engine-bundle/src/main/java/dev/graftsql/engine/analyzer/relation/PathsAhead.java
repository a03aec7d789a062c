package dev.graftsql.engine.analyzer.relation;

import dev.graftsql.engine.analyzer.scope.DerivedSession;
import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.catalog.temporary.NameScope;
import dev.graftsql.engine.catalog.temporary.TemporaryView;
import dev.graftsql.engine.syntax.CollatedText;
import dev.graftsql.engine.syntax.UnresolvedFile;
import dev.graftsql.engine.table.Relations;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.unresolved.LoadFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Asks about all the remote paths of a plan at once, since resolving them would wait for one answer after another. */
final class PathsAhead {
    private final Relations relations;
    private final SessionContext session;
    private final List<String> paths = new ArrayList<>();
    private final Set<TemporaryView> seen = Collections.newSetFromMap(new IdentityHashMap<>());

    private PathsAhead(Environment environment) {
        relations = environment.tables().relations();
        session = environment.session();
    }

    static void lookAt(LogicalPlan plan, Environment environment) {
        PathsAhead ahead = new PathsAhead(environment);
        ahead.collect(plan, environment.scope());
        ahead.relations.paths().lookAhead(ahead.paths);
    }

    private void collect(LogicalPlan plan, NameScope scope) {
        for (LogicalPlan node : plan.collectWithSubqueries(LogicalPlan.class)) {
            switch (node) {
                case UnresolvedRelation relation -> collect(relation.nameParts(), scope);
                case UnresolvedFile file -> paths.add(file.path());
                case LoadFiles load -> paths.addAll(load.paths());
                default -> {}
            }
        }
    }

    private void collect(List<String> name, NameScope scope) {
        if (!(relations.temporaryView(name, scope).orElse(null) instanceof TemporaryView.OfQuery view)) {
            relations.pathOf(name, scope).ifPresent(paths::add);
        } else if (seen.add(view)) {
            collect(view);
        }
    }

    /** A view's text is worth a second parse only if it has an address. */
    private void collect(TemporaryView.OfQuery view) {
        if (view.plan() != null) {
            collect(view.plan(), view.scope());
        } else if (view.text() != null && view.text().contains("://")) {
            try {
                collect(
                        CollatedText.parseQuery(view.text(), null, DerivedSession.overriding(session, view.settings())),
                        view.scope());
            } catch (GraftException _) {
                // Expanding the view meets the same fault.
            }
        }
    }
}
