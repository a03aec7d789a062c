package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Window;
import dev.graftsql.plan.WithCte;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Decorrelates the common shapes: the terms that read outer columns leave the subquery, to become the condition of a plain join.
 * An equality also passes an aggregation or a window, which then works on each value of its inner side apart.
 */
final class PredicateLifting {
    /** A plan that reads no outer column, and the terms that its rows must still pass. It may have gained columns. */
    record Lifted(LogicalPlan plan, List<Expression> terms) {}

    private final Correlation outer;

    PredicateLifting(Correlation outer) {
        this.outer = outer;
    }

    /** Null if the plan has another shape. */
    @Nullable
    Lifted lift(LogicalPlan plan) {
        if (!outer.isIn(plan)) {
            return new Lifted(plan, List.of());
        }
        return switch (plan) {
            case Join join -> lift(join);
            case Filter filter ->
                over(filter.child(), child -> {
                    var terms = new ArrayList<>(child.terms);
                    List<Expression> kept = takeCorrelated(filter.condition(), terms);
                    return new Lifted(Predicates.filter(kept, child.plan), terms);
                });
            case LogicalPlan _ when outer.isInOwnExpressions(plan) -> null;
            case Project project ->
                over(
                        project.child(),
                        child -> new Lifted(
                                new Project(Projections.including(project.items(), innerColumns(child)), child.plan),
                                child.terms));
            case Aggregate aggregate -> aggregate.groupings().isEmpty() ? null : byKeys(aggregate);
            case Window window ->
                overKeys(window.child(), child -> WindowPartitions.alsoBy(window, innerColumns(child), child.plan));
            case Sort _, Generate _ ->
                over(
                        plan.children().getFirst(),
                        child -> new Lifted(plan.withChildren(List.of(child.plan)), child.terms));
            case WithCte with -> over(with.child(), child -> new Lifted(with.withChild(child.plan), child.terms));
            default -> null;
        };
    }

    /** An aggregation with a row for each group that has one. Its caller supplies the row of a global one over nothing. */
    @Nullable
    Lifted byKeys(Aggregate aggregate) {
        return outer.isInOwnExpressions(aggregate)
                ? null
                : overKeys(aggregate.child(), child -> Aggregates.alsoBy(aggregate, innerColumns(child), child.plan));
    }

    private @Nullable Lifted lift(Join join) {
        Lifted left = lift(join.left());
        Lifted right = lift(join.right());
        if (left == null || right == null) {
            return null;
        }
        var terms = new ArrayList<>(left.terms);
        terms.addAll(right.terms);
        List<Expression> kept = takeCorrelated(join.condition(), terms);
        int fromKeptSide = switch (join.joinType()) {
            case INNER, CROSS -> terms.size();
            case LEFT_OUTER, LEFT_SEMI, LEFT_ANTI, LEFT_MARK, LEFT_SINGLE -> left.terms.size();
            case RIGHT_OUTER -> right.terms.size();
            case FULL_OUTER -> 0;
        };
        return fromKeptSide < terms.size()
                ? null
                : new Lifted(
                        join.withLeft(left.plan).withRight(right.plan).withCondition(Predicates.condition(kept)),
                        terms);
    }

    /** Adds the correlated terms to the list, and returns the others. */
    private List<Expression> takeCorrelated(@Nullable Expression condition, List<Expression> lifted) {
        var kept = new ArrayList<Expression>();
        And.terms(condition).forEach(term -> (outer.isIn(term) ? lifted : kept).add(term));
        return kept;
    }

    private @Nullable Lifted over(LogicalPlan child, UnaryOperator<Lifted> step) {
        Lifted lifted = lift(child);
        return lifted == null ? null : step.apply(lifted);
    }

    /** Like {@link #over}, when every term fixes the value of an inner expression, which is first made a column. */
    private @Nullable Lifted overKeys(LogicalPlan child, Function<Lifted, LogicalPlan> step) {
        Lifted lifted = lift(child);
        if (lifted == null) {
            return null;
        }
        var keys = new ArrayList<NamedExpression>();
        var terms = new ArrayList<Expression>();
        for (Expression term : lifted.terms) {
            if (term.references().isEmpty()) {
                terms.add(term);
                continue;
            }
            if (!(term instanceof Comparison written) || !Predicates.isEquality(written) || !term.isDeterministic()) {
                return null;
            }
            Comparison equality = outer.isIn(written.left()) ? written.mirrored() : written;
            if (outer.isIn(equality.left()) || !equality.right().references().isEmpty()) {
                return null;
            }
            keys.add(Projections.named(equality.left(), "key"));
            terms.add(equality.withChildren(List.of(keys.getLast().toAttribute(), equality.right())));
        }
        return new Lifted(step.apply(new Lifted(Projections.append(lifted.plan, keys), terms)), terms);
    }

    private static List<Attribute> innerColumns(Lifted lifted) {
        return lifted.terms.stream()
                .flatMap(term -> term.references().stream())
                .distinct()
                .toList();
    }
}
