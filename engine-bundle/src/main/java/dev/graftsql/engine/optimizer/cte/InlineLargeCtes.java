package dev.graftsql.engine.optimizer.cte;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.cost.Estimator;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;

/** WithCte([t = q], x reading t twice) → x reading q twice, when q is estimated to give more rows than it reads. Each copy then gets its reader's filters and join keys. */
public final class InlineLargeCtes implements Rule<LogicalPlan> {
    private static final int MAX_COPIED_NODES = 64;

    private final Estimator estimator;

    public InlineLargeCtes(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (plan.collectWithSubqueries(WithCte.class).isEmpty()) {
            return plan;
        }
        estimator.learnDefinitions(plan);
        return CteInlining.inline(
                plan,
                (query, readers) -> readers == 1
                        || Projections.size(query) * readers <= MAX_COPIED_NODES
                                && isRepeatable(query)
                                && estimator.rows(query)
                                        > 2
                                                * query.collect(Relation.class).stream()
                                                        .mapToDouble(estimator::rows)
                                                        .sum());
    }

    /** A limit or a window may pick other rows among equals each time. */
    private static boolean isRepeatable(LogicalPlan query) {
        return query.isDeterministic()
                && !query.exists(node -> !(node instanceof Join
                        || node instanceof Project
                        || node instanceof Filter
                        || node instanceof Relation));
    }
}
