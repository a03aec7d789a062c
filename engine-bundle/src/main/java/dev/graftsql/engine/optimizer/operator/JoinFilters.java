package dev.graftsql.engine.optimizer.operator;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Expression;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import java.util.ArrayList;

/** The part of {@link PushDownFilters} that moves terms into a join's condition, and from there to its sides. */
final class JoinFilters {
    private JoinFilters() {}

    static LogicalPlan pushFilter(Filter filter, Join join) {
        if (join.condition() != null && !join.condition().isDeterministic()) {
            return filter;
        }
        return switch (join.joinType()) {
            case INNER, CROSS ->
                PushDownFilters.move(
                        filter,
                        _ -> true,
                        moved -> pushCondition(
                                join.withCondition(And.of(Projections.including(And.terms(join.condition()), moved)))));
            case LEFT_OUTER, LEFT_SINGLE, LEFT_MARK ->
                PushDownFilters.move(
                        filter,
                        term -> Projections.covers(join.left(), term),
                        moved -> pushCondition(join.withLeft(Predicates.filter(moved, join.left()))));
            case LEFT_SEMI, LEFT_ANTI ->
                PushDownFilters.move(
                        filter,
                        term -> !Predicates.canFail(term) || isKeyIn(join.left(), term),
                        moved -> pushCondition(join.withLeft(Predicates.filter(moved, join.left()))));
            case RIGHT_OUTER ->
                PushDownFilters.move(
                        filter,
                        term -> Projections.covers(join.right(), term),
                        moved -> pushCondition(join.withRight(Predicates.filter(moved, join.right()))));
            case FULL_OUTER -> filter;
        };
    }

    static LogicalPlan pushCondition(Join join) {
        JoinType type = join.joinType();
        if (join.condition() == null || type == JoinType.FULL_OUTER) {
            return join;
        }
        boolean dropsLeftRows = type.isInner() || type == JoinType.LEFT_SEMI || type == JoinType.RIGHT_OUTER;
        var left = new ArrayList<Expression>();
        var right = new ArrayList<Expression>();
        var kept = new ArrayList<Expression>();
        for (Expression term : And.terms(join.condition())) {

            if (dropsLeftRows && moves(term, join.left())) {
                left.add(term);
            } else if (type != JoinType.RIGHT_OUTER && moves(term, join.right())) {
                right.add(term);
            } else {
                kept.add(term);
            }
        }
        JoinType newType = type == JoinType.CROSS && !kept.isEmpty() ? JoinType.INNER : type;
        if (left.isEmpty() && right.isEmpty() && !kept.isEmpty() && newType == type) {
            return join;
        }
        return new Join(
                Predicates.filter(left, join.left()),
                Predicates.filter(right, join.right()),
                newType,
                Predicates.condition(kept),
                join.hint(),
                join.mark());
    }

    /** A term that can fail waits for the join, which drops rows. A later rule gives its side a stand-in. */
    private static boolean moves(Expression term, LogicalPlan side) {
        return Projections.covers(side, term)
                && term.isDeterministic()
                && (!Predicates.canFail(term) || isKeyIn(side, term));
    }

    /** Whether the term would be a key of an inner join in the plan. */
    private static boolean isKeyIn(LogicalPlan plan, Expression term) {
        return Projections.covers(plan, term)
                && switch (plan) {
                    case Join join ->
                        join.joinType().isInner() && Predicates.asKey(term, join.left(), join.right()) != null
                                || isKeyIn(join.left(), term)
                                || isKeyIn(join.right(), term);
                    case Filter _, Project _ -> isKeyIn(plan.children().getFirst(), term);
                    default -> false;
                };
    }
}
