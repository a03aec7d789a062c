package dev.graftsql.engine.optimizer.operator;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.Window;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;
import dev.graftsql.type.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Filter(p, Project(x)) → Project(Filter(p, x)), and likewise through every node that allows it, as far down as each term goes.
 *
 * <p>A term that can fail never comes to see a row that it would not have seen where it was written. The one exception is an
 * equality that becomes the key of a join, which would otherwise compare every pair of rows.
 */
public final class PushDownFilters implements Rule<LogicalPlan> {
    /** Substitution may grow a small term to a large one, in nodes. Unbounded, a chain of projections could double it at each step. */
    private static final int MAX_GROWING_SIZE = 16;

    private static final int MAX_GROWN_SIZE = 64;

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformDown(node -> switch (node) {
            case Filter filter -> push(filter);
            case Join join -> JoinFilters.pushCondition(join);
            default -> node;
        });
    }

    private static LogicalPlan push(Filter filter) {
        List<Expression> terms = And.terms(filter.condition());
        if (terms.isEmpty()) {
            return filter.child() instanceof Filter inner ? push(inner) : filter.child();
        }
        return switch (filter.child()) {
            case Filter inner
            when inner.condition().isDeterministic() && filter.condition().isDeterministic() ->
                push(mergeStack(filter));
            case Project project
            when project.items().stream().allMatch(Expression::isDeterministic) -> {
                Map<Attribute, Expression> values = Projections.definitions(project.items());
                yield move(
                        filter,
                        term -> staysSmall(term, values),
                        moved -> project.withChild(
                                Predicates.filter(Projections.substitute(moved, values), project.child())));
            }
            case Aggregate aggregate
            when !aggregate.groupings().isEmpty() -> throughKeys(filter, aggregate.groupings());
            case Window window -> throughKeys(filter, sharedPartitioning(window));
            case Sort _ -> through(filter, _ -> true);
            case Barrier barrier -> through(filter, term -> crosses(barrier, term));
            case Generate generate ->
                through(filter, term -> Projections.covers(generate.child(), term) && !Predicates.canFail(term));
            case Expand expand -> throughExpand(filter, expand);
            case Union union ->
                move(
                        filter,
                        term -> !term.contains(SubqueryExpression.class),
                        moved -> union.mapChildren(child -> Predicates.filter(
                                Projections.substitute(moved, Projections.zip(union.output(), child.output())),
                                child)));
            case WithCte with -> with.withChild(filter.withChild(with.child()));
            case Join join -> JoinFilters.pushFilter(filter, join);
            case LogicalPlan node -> node.allowsFilterPushdown() ? throughPluginNode(filter, node) : filter;
        };
    }

    private static Filter mergeStack(Filter top) {
        var conditions = new ArrayList<Expression>();
        LogicalPlan rest = top;
        while (rest instanceof Filter filter && filter.condition().isDeterministic()) {
            conditions.add(filter.condition());
            rest = filter.child();
        }
        return top.withChild(rest)
                .withCondition(And.of(Projections.including(List.of(), And.terms(new And(conditions.reversed())))));
    }

    /** Keeps the terms that cannot move above what the others make of the filter's child. */
    static LogicalPlan move(
            Filter filter, Predicate<Expression> movable, Function<List<Expression>, LogicalPlan> beneath) {
        Predicates.Split split = Predicates.split(And.terms(filter.condition()), movable);
        return split.moved().isEmpty() ? filter : Predicates.filter(split.kept(), beneath.apply(split.moved()));
    }

    private static LogicalPlan through(Filter filter, Predicate<Expression> movable) {
        return move(filter, movable, moved -> filter.child().mapChildren(child -> Predicates.filter(moved, child)));
    }

    /** A term on the keys keeps or drops whole groups. A group of doubles is left alone, as it holds both zeros. */
    private static LogicalPlan throughKeys(Filter filter, List<Expression> keys) {
        var columns = new HashSet<Expression>(keys);
        return through(
                filter,
                term -> columns.containsAll(term.references())
                        && (term instanceof Comparison test
                                        && test.children().stream().allMatch(Projections::isFree)
                                || term.references().stream()
                                        .noneMatch(column ->
                                                column.type().exists(type -> type.storage() == Storage.DOUBLE))));
    }

    private static List<Expression> sharedPartitioning(Window window) {
        List<WindowCall> calls = window.items().stream()
                .flatMap(item -> item.collect(WindowCall.class).stream())
                .toList();
        var shared = new ArrayList<Expression>(
                calls.isEmpty() ? List.of() : calls.getFirst().partitionBy());
        calls.forEach(call -> shared.retainAll(call.partitionBy()));
        return shared;
    }

    /** Masks lie just beneath the barrier, and a term that takes in one that can fail can then fail too. */
    private static boolean crosses(Barrier barrier, Expression term) {
        // Ahead of a row filter that can fail, a term would choose the hidden rows on which it is tried.
        return !Predicates.canFail(term)
                && !barrier.exists(node -> node instanceof Filter rows && Predicates.canFail(rows.condition()))
                && !(barrier.child() instanceof Project masks
                        && Predicates.canFail(Projections.substitute(term, Projections.definitions(masks.items()))));
    }

    private static LogicalPlan throughExpand(Filter filter, Expand expand) {
        var passed = new HashMap<Attribute, Expression>();
        for (int i = 0; i < expand.output().size(); i++) {
            int position = i;
            if (expand.projections().getFirst().get(i) instanceof Attribute column
                    && expand.projections().stream()
                            .allMatch(row -> row.get(position).equals(column))) {
                passed.put(expand.output().get(i), column);
            }
        }
        return move(
                filter,
                term -> passed.keySet().containsAll(term.references()),
                moved -> expand.mapChildren(child -> Predicates.filter(Projections.substitute(moved, passed), child)));
    }

    private static LogicalPlan throughPluginNode(Filter filter, LogicalPlan node) {
        Function<Expression, Optional<LogicalPlan>> home = term -> node.children().stream()
                .filter(child -> Projections.covers(child, term))
                .findFirst();
        return move(
                filter,
                term -> home.apply(term).isPresent() && !Predicates.canFail(term),
                moved -> node.mapChildren(child -> Predicates.filter(
                        moved.stream()
                                .filter(term -> home.apply(term).orElseThrow() == child)
                                .toList(),
                        child)));
    }

    private static boolean staysSmall(Expression term, Map<Attribute, Expression> values) {
        return term.references().stream().allMatch(column -> Projections.isFree(values.getOrDefault(column, column)))
                || Projections.size(term) <= MAX_GROWING_SIZE
                        && Projections.size(Projections.substitute(term, values)) <= MAX_GROWN_SIZE;
    }
}
