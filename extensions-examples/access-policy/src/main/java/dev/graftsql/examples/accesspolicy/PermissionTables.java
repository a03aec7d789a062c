package dev.graftsql.examples.accesspolicy;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.ViewDefinition;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.UnresolvedRelation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tables and views that a user's filters and masks read. Whoever could change one could choose what the rule shows. */
final class PermissionTables {
    private final SessionContext session;
    private final Set<List<String>> found = new HashSet<>();

    private PermissionTables(SessionContext session) {
        this.session = session;
    }

    static Set<List<String>> of(Policy policy, SessionContext session) {
        PermissionTables tables = new PermissionTables(session.asOpened());
        policy.rules().stream()
                .filter(rule -> rule.binds(session.user()))
                .flatMap(rule -> Stream.concat(Stream.ofNullable(rule.filter()), rule.masks().values().stream()))
                .flatMap(text ->
                        tables.session.parser().parseExpression(text).collect(SubqueryExpression.class).stream())
                .forEach(subquery -> tables.collect(subquery.plan(), PolicyReader.DEFAULT_DATABASE));
        return tables.found;
    }

    private void collect(LogicalPlan query, List<String> database) {
        for (UnresolvedRelation relation : query.collectWithSubqueries(UnresolvedRelation.class)) {
            List<String> name = PolicyReader.complete(relation.nameParts(), database);
            if (found.add(name)) {
                collectBeneath(name);
            }
        }
    }

    private void collectBeneath(List<String> name) {
        ViewDefinition view;
        try {
            view = session.catalog().table(name).map(Table::view).orElse(null);
        } catch (GraftException unreachable) {
            // Then the rule's own table cannot be read, and other tables should not be locked with it.
            return;
        }
        if (view != null) {
            collect(
                    session.parser().parseQuery(view.text()),
                    view.namespace().size() == 2 ? view.namespace() : name.subList(0, 2));
        }
    }
}
