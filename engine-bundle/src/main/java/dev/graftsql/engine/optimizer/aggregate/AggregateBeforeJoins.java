package dev.graftsql.engine.optimizer.aggregate;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.cost.Estimator;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.function.Trait;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.tree.Rule;
import dev.graftsql.type.Storage;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Aggregate([c.name], [sum(s.price)], s JOIN c ON s.k = c.k) → Aggregate([c.name], [sum(p)], Aggregate([s.k], [sum(s.price) AS p], s) JOIN c),
 * where that is estimated to leave the join, and the grouping by its wider keys, far fewer rows. The right side
 * of a semi or anti join, where repeats do not count, loses them early in the same way.
 */
public final class AggregateBeforeJoins implements Rule<LogicalPlan> {
    private static final double LEAST_ROWS = 10_000;
    private static final double LEAST_REDUCTION = 2.5;

    /** A plan with an aggregation somewhere beneath its joins, the columns of that one's calls, and its rows in for each row out. */
    private record Placed(LogicalPlan plan, List<Attribute> results, double reduction) {
        Placed under(UnaryOperator<LogicalPlan> parent) {
            return new Placed(parent.apply(plan), results, reduction);
        }
    }

    private final Estimator estimator;
    private final BuiltInCalls builtIns;

    public AggregateBeforeJoins(Estimator estimator, BuiltInCalls builtIns) {
        this.estimator = estimator;
        this.builtIns = builtIns;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!plan.contains(Join.class)) {
            return plan;
        }
        return plan.transformUp(node -> switch (node) {
            case Aggregate aggregate
            when !aggregate.groupings().isEmpty() && Partials.canSplit(aggregate) && isLargeJoin(aggregate.child()) ->
                split(aggregate, false).or(() -> split(aggregate, true)).orElse(aggregate);
            case Join join
            when !join.joinType().outputsRight() && isLargeJoin(join.right()) -> {
                Placed placed = beneathJoins(join.right(), List.of(), join.references(), estimator.rows(join.right()));
                yield placed == null ? join : join.withRight(placed.plan);
            }
            default -> node;
        });
    }

    private boolean isLargeJoin(LogicalPlan plan) {
        return plan.contains(Join.class) && estimator.rows(plan) >= LEAST_ROWS;
    }

    private Optional<LogicalPlan> split(Aggregate aggregate, boolean filterLate) {
        var partials = new Partials(aggregate, builtIns, filterLate);
        if (filterLate && partials.filters().isEmpty()) {
            return Optional.empty();
        }
        List<Attribute> keys = Aggregates.keys(aggregate);
        Set<Attribute> needed = reading(new HashSet<>(keys), partials.filters());
        return Optional.ofNullable(
                        beneathJoins(aggregate.child(), partials.calls(), needed, estimator.rows(aggregate.child())))
                .map(placed -> {
                    Aggregate combined = Partials.group(keys, partials.combine(placed.results), placed.plan);
                    return Projections.project(
                            aggregate.output(), partials.finish(partials.resultsOf(combined), Map.of()), combined);
                });
    }

    /** The best place beneath a join of the plan. The joins' keys filter the scans, so no place sees more rows than those that survive. */
    private @Nullable Placed beneathJoins(
            LogicalPlan plan, List<Expression> calls, Set<Attribute> needed, double surviving) {
        return switch (plan) {
            case Project project
            when project.items().stream().allMatch(Expression::isDeterministic) -> {
                List<NamedExpression> items = project.items().stream()
                        .filter(item -> needed.contains(item.toAttribute()))
                        .toList();
                Placed placed = beneathJoins(
                        project.child(),
                        Projections.substitute(calls, Projections.definitions(project.items())),
                        reading(Set.of(), items),
                        surviving);
                yield placed == null
                        ? null
                        : placed.under(child -> new Project(Projections.including(items, placed.results), child));
            }
            case Join join
            when join.expressions().stream().allMatch(Expression::isDeterministic) -> {
                Set<Attribute> above = reading(needed, join.expressions());
                boolean leftFits = join.joinType() != JoinType.RIGHT_OUTER && join.joinType() != JoinType.FULL_OUTER;
                boolean rightFits = join.joinType().isInner()
                        || join.joinType() == JoinType.LEFT_OUTER && ignorePadding(calls, join.right());
                Placed left = leftFits ? inSide(join.left(), join.right(), calls, above, needed, surviving) : null;
                Placed right = rightFits ? inSide(join.right(), join.left(), calls, above, needed, surviving) : null;
                yield right != null && (left == null || right.reduction > left.reduction)
                        ? new Placed(
                                join.withRight(right.plan),
                                right.results.stream()
                                        .map(column -> column.withNullable(true))
                                        .toList(),
                                right.reduction)
                        : left == null ? null : left.under(join::withLeft);
            }
            default -> null;
        };
    }

    private @Nullable Placed inSide(
            LogicalPlan side,
            LogicalPlan other,
            List<Expression> calls,
            Set<Attribute> above,
            Set<Attribute> needed,
            double surviving) {
        // The calls come to see rows that the join would have dropped.
        if (!calls.stream()
                .allMatch(call -> Projections.covers(side, call)
                        && call.children().stream().allMatch(Predicates::isSafe))) {
            return null;
        }
        Placed deeper = beneathJoins(side, calls, above, surviving);
        List<Attribute> keys = side.outputSet().stream().filter(above::contains).toList();
        // A join that only filters is cheaper than an aggregation. Grouping would merge the two zeros of a double.
        if (keys.isEmpty()
                || Collections.disjoint(needed, other.outputSet())
                || keys.stream().anyMatch(key -> key.type().exists(type -> type.storage() == Storage.DOUBLE))) {
            return deeper;
        }
        Aggregate early = Partials.group(keys, calls, side);
        double reduction = Math.min(estimator.rows(side), surviving) / estimator.rows(early);
        return reduction < LEAST_REDUCTION || deeper != null && deeper.reduction >= reduction
                ? deeper
                : new Placed(
                        early,
                        early.output().subList(keys.size(), early.output().size()),
                        reduction);
    }

    /** Whether the calls skip the rows in which an outer join has put NULLs for a side. */
    private static boolean ignorePadding(List<Expression> calls, LogicalPlan side) {
        return calls.stream()
                .map(AggregateCall.class::cast)
                .allMatch(call -> call.binding().has(Trait.NULL_IN_NULL_OUT)
                        && call.arguments().stream()
                                .anyMatch(argument -> Predicates.isNullWith(argument, side.outputSet())));
    }

    private static Set<Attribute> reading(Set<Attribute> columns, List<? extends Expression> expressions) {
        var all = new HashSet<>(columns);
        expressions.forEach(expression -> all.addAll(expression.references()));
        return all;
    }
}
