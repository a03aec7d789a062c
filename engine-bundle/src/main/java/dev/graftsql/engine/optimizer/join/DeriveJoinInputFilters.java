package dev.graftsql.engine.optimizer.join;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.StandIns;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Or;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.tree.Rule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * a JOIN b ON (a.x = 1 AND b.y = 2) OR (a.x = 3 AND b.y = 4) → the same, over Filter(x = 1 OR x = 3, a) and Filter(y = 2 OR y = 4, b).
 *
 * <p>A term on one input that stays above the join because it can fail gives that input a copy that passes where it would fail.
 */
public final class DeriveJoinInputFilters implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(node -> switch (node) {
            case Join join
            when join.condition() != null && join.joinType() != JoinType.FULL_OUTER -> {
                JoinType type = join.joinType();
                List<Expression> terms = And.terms(join.condition());
                boolean dropsLeftRows = type.isInner() || type == JoinType.LEFT_SEMI || type == JoinType.RIGHT_OUTER;
                yield join.withChildren(List.of(
                        dropsLeftRows ? filter(join.left(), terms) : join.left(),
                        type == JoinType.RIGHT_OUTER ? join.right() : filter(join.right(), terms)));
            }
            case Filter filter
            when filter.child() instanceof Join join && !join.joinType().outputsRight() ->
                filter.mapChildren(_ ->
                        join.withChildren(List.of(filter(join.left(), And.terms(filter.condition())), join.right())));
            default -> node;
        });
    }

    private static LogicalPlan filter(LogicalPlan side, List<Expression> terms) {
        var derived = new LinkedHashSet<Expression>();
        for (Expression term : terms) {
            if (Projections.covers(side, term)) {
                Expression standIn = StandIns.of(term);
                if (standIn != null) {
                    derived.add(standIn);
                }
            } else if (term instanceof Or) {
                forEachInput(side, input -> derived.addAll(And.terms(Predicates.implied(term, input.outputSet()))));
            }
        }
        return Predicates.filter(List.copyOf(derived), side);
    }

    private static void forEachInput(LogicalPlan plan, Consumer<LogicalPlan> action) {
        if (plan instanceof Join join && join.joinType().isInner()) {
            join.children().forEach(child -> forEachInput(child, action));
        } else if (plan instanceof Join join && !join.joinType().outputsRight()) {
            forEachInput(join.left(), action);
        } else {
            action.accept(plan);
        }
    }
}
