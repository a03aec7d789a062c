package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.Rows;
import dev.graftsql.engine.optimizer.normalize.UpdateNullability;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.OuterReference;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LateralJoin;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.tree.Rule;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Filter(EXISTS (q), x) → x SEMI JOIN q, on q's correlated terms; and likewise IN, correlated scalar subqueries and lateral
 * joins, wherever they stand. It sees inner subqueries before outer ones.
 */
public final class Decorrelate implements Rule<LogicalPlan> {
    private final DependentJoins joins;

    public Decorrelate(BuiltInCalls calls) {
        joins = new DependentJoins(calls);
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!plan.mayHaveExpression(SubqueryExpression.class) && !plan.contains(LateralJoin.class)) {
            return plan;
        }
        LogicalPlan rewritten = plan.transformUp(this::rewrite);
        return rewritten == plan ? plan : new UpdateNullability().apply(rewritten);
    }

    private LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof LateralJoin lateral) {
            return Projections.select(node.output(), rewrite(lateral));
        }
        if (!node.mayHaveExpression(SubqueryExpression.class)
                || node.expressions().stream().noneMatch(SubqueryJoiner::needsRewrite)) {
            return node;
        }
        return Projections.select(
                node.output(),
                switch (node) {
                    case Filter filter -> filter(filter.condition(), filter.child());
                    case Join join when join.joinType().isInner() -> filter(join.condition(), join.withCondition(null));
                    case Join join -> inCondition(join);
                    default -> node.children().size() == 1 && !(node instanceof Command) ? inExpressions(node) : node;
                });
    }

    /** Plain terms come first, so that the subqueries are computed for fewer rows. */
    private LogicalPlan filter(@Nullable Expression condition, LogicalPlan child) {
        Predicates.Split split = Predicates.split(And.terms(condition), term -> !SubqueryJoiner.needsRewrite(term));
        var joiner = new SubqueryJoiner(joins, Predicates.filter(split.moved(), child));
        split.kept().forEach(joiner::filter);
        return joiner.plan();
    }

    private LogicalPlan inExpressions(LogicalPlan node) {
        var joiner = new SubqueryJoiner(joins, node.children().getFirst());
        return node.mapExpressions(joiner::rewrite).withChildren(List.of(joiner.plan()));
    }

    private LogicalPlan inCondition(Join join) {
        var left = new SubqueryJoiner(joins, join.left());
        var right = new SubqueryJoiner(joins, join.right());
        return join.transformExpressionsDown(SubqueryExpression.class, subquery -> {
                    if (Collections.disjoint(subquery.references(), join.right().outputSet())) {
                        return left.rewriteThreeValued(subquery);
                    }
                    if (Collections.disjoint(subquery.references(), join.left().outputSet())) {
                        return right.rewriteThreeValued(subquery);
                    }
                    throw new GraftException(
                                    "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION",
                                    "A subquery in the condition of a " + join.joinType()
                                            + " join cannot read both of its sides.")
                            .at(subquery.origin());
                })
                .withChildren(List.of(left.plan(), right.plan()));
    }

    private LogicalPlan rewrite(LateralJoin lateral) {
        LogicalPlan left = lateral.left();
        Expression condition = lateral.condition();
        if (Rows.atMost(left) > 1 && !lateral.right().isDeterministic()) {
            throw new GraftException(
                            "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.NON_DETERMINISTIC_LATERAL_SUBQUERIES",
                            "A lateral subquery must be deterministic when more than one row can stand on its left.")
                    .at(lateral.origin());
        }
        if (lateral.joinType().isInner()) {
            return filter(condition, joins.innerJoin(left, lateral.right()));
        }
        if (condition == null || !SubqueryJoiner.needsRewrite(condition)) {
            return joins.join(left, lateral.right(), lateral.joinType(), And.terms(condition), null);
        }
        Expression inside = condition.transformUp(
                Attribute.class, column -> left.outputSet().contains(column) ? new OuterReference(column) : column);
        return joins.join(left, filter(inside, lateral.right()), lateral.joinType(), List.of(), null);
    }
}
