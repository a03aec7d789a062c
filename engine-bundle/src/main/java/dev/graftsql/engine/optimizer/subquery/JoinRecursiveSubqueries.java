package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.RecursiveUnion;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.List;

/**
 * In a recursion's step, Project([(q)], x) → Project([v], x SINGLE JOIN q) for a scalar subquery q that reads the last round.
 * It differs for each round, so it cannot run once ahead of the statement as other uncorrelated ones do.
 */
public final class JoinRecursiveSubqueries implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(
                RecursiveUnion.class,
                recursion ->
                        recursion.withChildren(List.of(recursion.anchor(), rewrite(recursion.step(), recursion.id()))));
    }

    private static LogicalPlan rewrite(LogicalPlan step, long id) {
        return step.transformUp(node -> {
            LogicalPlan rewritten = node;
            for (SubqueryExpression subquery : node.subqueries()) {
                if (subquery.plan().collectWithSubqueries(CteReference.class).stream()
                        .anyMatch(reference -> reference.id() == id)) {
                    LogicalPlan query = PlanIds.renewed(rewrite(subquery.plan(), id));
                    var children = new ArrayList<>(rewritten.children());
                    children.set(0, new Join(children.getFirst(), query, JoinType.LEFT_SINGLE, null));
                    rewritten = rewritten
                            .withChildren(children)
                            .transformExpressionsUp(
                                    ScalarSubquery.class,
                                    found -> found.equals(subquery)
                                            ? query.output().getFirst().withNullable(true)
                                            : found);
                }
            }
            return Projections.select(node.output(), rewritten);
        });
    }
}
