package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Window;
import java.util.List;

/** Expresses per-subquery work as windows, which can then be partitioned by the outer values. */
final class WindowPartitions {
    private final BuiltInCalls calls;

    WindowPartitions(BuiltInCalls calls) {
        this.calls = calls;
    }

    /** The window over a new child, with each partition split further. */
    static LogicalPlan alsoBy(Window window, List<Attribute> keys, LogicalPlan child) {
        return window.withChild(child)
                .transformExpressionsUp(
                        WindowCall.class,
                        call -> new WindowCall(
                                call.function(),
                                call.name(),
                                call.binding(),
                                call.arguments(),
                                call.filter(),
                                Projections.<Expression>including(keys, call.partitionBy()),
                                call.orderBy(),
                                call.frame()));
    }

    /** Limit(n, Sort(x)) → Filter(row_number() <= n, x), and likewise OFFSET, wherever x is correlated. */
    LogicalPlan replaceLimits(LogicalPlan plan, Correlation outer) {
        return plan.transformUp(node -> switch (node) {
            case Limit limit
            when outer.isIn(node) -> keep(Comparison.Operator.LESS_OR_EQUAL, limit.count(), limit.child());
            case Offset offset
            when outer.isIn(node) -> keep(Comparison.Operator.GREATER, offset.count(), offset.child());
            default -> node;
        });
    }

    private LogicalPlan keep(Comparison.Operator operator, Expression count, LogicalPlan plan) {
        if (plan instanceof Project project) {
            return project.withChild(keep(operator, count, project.child()));
        }
        var number =
                new Alias(calls.rowNumber(List.of(), plan instanceof Sort sort ? sort.order() : List.of()), "position");
        LogicalPlan rows = new Filter(
                new Comparison(operator, number.toAttribute(), calls.cast(count, number.type())),
                new Window(List.of(number), plan instanceof Sort sort ? sort.child() : plan));
        // A LIMIT may follow an OFFSET, and needs to find the order.
        boolean ordered = plan instanceof Sort && operator == Comparison.Operator.GREATER;
        return new Project(
                plan.output(),
                ordered ? new Sort(List.of(new SortOrder(number.toAttribute(), true)), true, rows) : rows);
    }
}
