package dev.graftsql.engine.rule;

import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.LogicalPlan;
import java.util.function.UnaryOperator;

/** A step of a walk that carries its own state into subqueries. */
public final class Subqueries {
    private Subqueries() {}

    /** Rewrites the plans of the subqueries in this node's own expressions, not in its children's. */
    public static LogicalPlan mapOwn(LogicalPlan node, UnaryOperator<LogicalPlan> rewrite) {
        if (!node.mayHaveExpression(SubqueryExpression.class)) {
            return node;
        }
        return node.transformExpressionsUp(SubqueryExpression.class, subquery -> {
            LogicalPlan plan = rewrite.apply(subquery.plan());
            return plan == subquery.plan() ? subquery : subquery.withPlan(plan);
        });
    }
}
