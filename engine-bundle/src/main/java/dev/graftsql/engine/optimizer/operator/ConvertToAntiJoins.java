package dev.graftsql.engine.optimizer.operator;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.Literal;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.tree.Rule;
import java.util.List;
import java.util.Set;

/** Filter(b.k IS NULL, a LEFT JOIN b ON a.k = b.k) → a ANTI JOIN b, with NULLs for b's columns: only rows without a match pass. */
public final class ConvertToAntiJoins implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(Filter.class, filter -> {
            if (!(filter.child() instanceof Join join) || join.joinType() != JoinType.LEFT_OUTER) {
                return filter;
            }
            Expression condition = join.condition();
            if (condition == null
                    || And.terms(filter.condition()).stream()
                            .noneMatch(term -> term instanceof IsNull test
                                    && test.child() instanceof Attribute column
                                    && join.right().outputSet().contains(column)
                                    && Predicates.rejectsNulls(condition, Set.of(column)))) {
                return filter;
            }
            List<Expression> values = join.output().stream()
                    .<Expression>map(
                            column -> join.left().outputSet().contains(column) ? column : Literal.nullOf(column.type()))
                    .toList();
            // The right side's ids now belong to the NULLs.
            LogicalPlan right = PlanIds.renewed(join.right());
            Join anti = join.withJoinType(JoinType.LEFT_ANTI)
                    .withRight(right)
                    .withCondition(Projections.substitute(
                            condition, Projections.zip(join.right().output(), right.output())));
            return filter.withChild(Projections.project(join.output(), values, anti));
        });
    }
}
