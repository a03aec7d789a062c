package dev.graftsql.engine.optimizer.cte;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Or;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;

/** WithCte([t = q], Filter(a = 1, t) and Filter(a = 2, t)) → the same with t = Filter(a = 1 OR a = 2, q): rows that no reader wants are not computed. */
public final class FilterCtes implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformDown(WithCte.class, with -> {
            var readers = new HashMap<Long, Integer>();
            with.collectWithSubqueries(CteReference.class)
                    .forEach(reference -> readers.merge(reference.id(), 1, Integer::sum));
            var filters = new HashMap<Long, List<Filter>>();
            for (Filter filter : with.collectWithSubqueries(Filter.class)) {
                if (filter.child() instanceof CteReference reference) {
                    filters.computeIfAbsent(reference.id(), _ -> new ArrayList<>())
                            .add(filter);
                }
            }
            return with.mapChildren(child -> child instanceof CteDefinition definition
                            && filters.getOrDefault(definition.id(), List.of()).size()
                                    == readers.getOrDefault(definition.id(), -1)
                    ? definition.mapChildren(query ->
                            Predicates.filter(wanted(filters.getOrDefault(definition.id(), List.of()), query), query))
                    : child);
        });
    }

    /** What the readers ask of each column alone: such terms move further down than one over several columns. */
    private static List<Expression> wanted(List<Filter> filters, LogicalPlan query) {
        var alternatives = new ArrayList<Expression>();
        for (Filter filter : filters) {
            Expression condition = And.of(And.terms(filter.condition()).stream()
                    .filter(term -> !term.contains(SubqueryExpression.class))
                    .toList());
            alternatives.add(Projections.substitute(condition, Projections.zip(filter.output(), query.output())));
        }
        Expression any = Or.of(alternatives);
        return any.references().stream()
                .flatMap(column -> And.terms(Predicates.implied(any, Set.of(column))).stream())
                .toList();
    }
}
