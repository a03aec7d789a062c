package dev.graftsql.engine.optimizer.normalize;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Expression;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.SetOperation;
import dev.graftsql.plan.Window;
import dev.graftsql.tree.Rule;
import java.util.List;

/**
 * a INTERSECT b → distinct(a) SEMI JOIN b, and a EXCEPT b → distinct(a) ANTI JOIN b, on all columns.
 *
 * <p>With ALL, each side numbers the copies of a row instead, and the join pairs copies of the same number.
 */
public final class RewriteSetOperations implements Rule<LogicalPlan> {
    private final BuiltInCalls calls;

    public RewriteSetOperations(BuiltInCalls calls) {
        this.calls = calls;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(SetOperation.class, operation -> {
            LogicalPlan left = operation.all() ? numbered(operation.left()) : Aggregates.distinct(operation.left());
            LogicalPlan right = operation.all() ? numbered(operation.right()) : operation.right();
            JoinType type = operation.kind() == SetOperation.Kind.INTERSECT ? JoinType.LEFT_SEMI : JoinType.LEFT_ANTI;
            Expression condition = Predicates.condition(Predicates.same(left.output(), right.output()));
            return Projections.select(operation.output(), new Join(left, right, type, condition));
        });
    }

    private LogicalPlan numbered(LogicalPlan plan) {
        return new Window(List.of(new Alias(calls.rowNumber(plan.output(), List.of()), "copy")), plan);
    }
}
