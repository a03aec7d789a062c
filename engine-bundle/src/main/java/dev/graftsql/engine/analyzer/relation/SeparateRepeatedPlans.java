package dev.graftsql.engine.analyzer.relation;

import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.engine.rule.Subqueries;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.tree.Rule;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Join(x, x) → Join(x, a copy of x with new column ids): a DataFrame may be used twice in one plan. */
public final class SeparateRepeatedPlans implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return separate(plan, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static LogicalPlan separate(LogicalPlan plan, Set<LogicalPlan> seen) {
        if (!seen.add(plan)) {
            return PlanIds.renewed(plan);
        }
        return Subqueries.mapOwn(
                plan.mapChildren(child -> separate(child, seen)), subquery -> separate(subquery, seen));
    }
}
