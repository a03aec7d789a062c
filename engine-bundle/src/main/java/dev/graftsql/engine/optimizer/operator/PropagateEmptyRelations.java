package dev.graftsql.engine.optimizer.operator;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.Rows;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.Window;
import dev.graftsql.tree.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Filter(FALSE, x) → empty; x JOIN empty → empty; Union(x, empty) → x: what has no rows needs no work above it. */
public final class PropagateEmptyRelations implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(node -> switch (node) {
            case Filter filter when neverHolds(filter.condition()) -> Rows.none(node);
            case Limit limit when Rows.count(limit.count()) == 0 -> Rows.none(node);
            case Aggregate aggregate when aggregate.groupings().isEmpty() -> node;
            case Project _,
                    Filter _,
                    Aggregate _,
                    Sort _,
                    Window _,
                    Limit _,
                    Offset _,
                    Sample _,
                    Expand _,
                    Generate _,
                    Barrier _ -> Rows.isEmpty(node.children().getFirst()) ? Rows.none(node) : node;
            case Union union -> simplify(union);
            case Join join -> simplify(join);
            default -> node;
        });
    }

    private static boolean neverHolds(@Nullable Expression condition) {
        return condition instanceof Literal && !condition.equals(Literal.TRUE)
                || condition instanceof And
                        && condition.children().stream().anyMatch(PropagateEmptyRelations::neverHolds);
    }

    private static LogicalPlan simplify(Union union) {
        List<LogicalPlan> branches =
                union.children().stream().filter(child -> !Rows.isEmpty(child)).toList();
        if (branches.size() <= 1) {
            return branches.isEmpty() ? Rows.none(union) : Projections.rename(union.output(), branches.getFirst());
        }
        return branches.size() == union.children().size() ? union : new Union(branches, union.output());
    }

    private static LogicalPlan simplify(Join join) {
        boolean noLeft = Rows.isEmpty(join.left());
        boolean noRight = Rows.isEmpty(join.right());
        if (!noLeft && !noRight && !neverHolds(join.condition())) {
            return join;
        }
        return switch (join.joinType()) {
            case INNER, CROSS, LEFT_SEMI -> Rows.none(join);
            case LEFT_OUTER, LEFT_SINGLE, LEFT_ANTI, LEFT_MARK -> unmatched(join, join.left());
            case RIGHT_OUTER -> unmatched(join, join.right());
            case FULL_OUTER -> noLeft ? unmatched(join, join.right()) : noRight ? unmatched(join, join.left()) : join;
        };
    }

    private static LogicalPlan unmatched(Join join, LogicalPlan side) {
        List<Expression> values = join.output().stream()
                .<Expression>map(column -> side.outputSet().contains(column)
                        ? column
                        : column.equals(join.mark()) ? Literal.FALSE : Literal.nullOf(column.type()))
                .toList();
        return Projections.project(join.output(), values, side);
    }
}
