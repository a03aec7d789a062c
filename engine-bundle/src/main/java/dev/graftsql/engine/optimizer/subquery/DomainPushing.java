package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.Window;
import dev.graftsql.plan.WithCte;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Decorrelates any shape. The subquery is computed for all distinct outer values, its domain, at once: the domain is joined in
 * beneath the lowest correlated node, and every node above works on each of its rows apart.
 */
final class DomainPushing {
    /** A plan that reads no outer column, and its added columns that say which outer values each row is for. */
    record Pushed(LogicalPlan plan, List<Attribute> domain) {}

    private final Correlation outer;
    private final Supplier<LogicalPlan> domains;

    /** Each plan from the supplier is the domain under new ids. */
    DomainPushing(Correlation outer, Supplier<LogicalPlan> domains) {
        this.outer = outer;
        this.domains = domains;
    }

    Pushed push(LogicalPlan plan) {
        if (!outer.isIn(plan)) {
            LogicalPlan domain = domains.get();
            return new Pushed(new Join(plan, domain, JoinType.INNER, null), domain.output());
        }
        return switch (plan) {
            case Filter _, Sort _, Generate _, Sample _ ->
                unary(plan, (node, child) -> node.withChildren(List.of(child.plan)));
            case Project project ->
                unary(
                        project,
                        (node, child) -> new Project(Projections.including(node.items(), child.domain), child.plan));
            case Window window ->
                unary(window, (node, child) -> WindowPartitions.alsoBy(node, child.domain, child.plan));
            case Aggregate aggregate -> aggregate.groupings().isEmpty() ? global(aggregate) : byDomain(aggregate);
            case Expand expand -> push(expand);
            case Union union -> push(union);
            case Join join -> push(join);
            case WithCte with -> {
                Pushed child = push(with.child());
                yield new Pushed(with.withChild(child.plan), child.domain);
            }
            default ->
                throw new GraftException(
                                "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED",
                                "A column of an enclosing query cannot be read beneath a " + plan.nodeName() + ".")
                        .at(plan.origin());
        };
    }

    /** An aggregation with a row for each group that has one. */
    Pushed byDomain(Aggregate aggregate) {
        return unary(aggregate, (node, child) -> Aggregates.alsoBy(node, child.domain, child.plan));
    }

    @SuppressWarnings("unchecked")
    private <N extends LogicalPlan> Pushed unary(N node, BiFunction<N, Pushed, LogicalPlan> rebuild) {
        Pushed child = push(node.children().getFirst());
        return new Pushed(
                rebuild.apply((N) node.mapExpressions(expression -> outer.replace(expression, child.domain)), child),
                child.domain);
    }

    private Pushed global(Aggregate aggregate) {
        var padded = new PaddedAggregate(aggregate);
        Pushed groups = byDomain(padded.aggregate());
        LogicalPlan domain = domains.get();
        var join = new Join(
                domain,
                padded.marked(groups.plan),
                JoinType.LEFT_OUTER,
                And.of(Predicates.same(domain.output(), groups.domain)));
        List<NamedExpression> items =
                Projections.project(aggregate.output(), padded.values(), join).items();
        return new Pushed(new Project(Projections.including(items, domain.output()), join), domain.output());
    }

    private Pushed push(Expand expand) {
        List<Attribute> domain = newColumns();
        return new Pushed(
                unary(
                                expand,
                                (node, child) -> new Expand(
                                        node.projections().stream()
                                                .map(row -> concat(row, child.domain))
                                                .toList(),
                                        concat(node.output(), domain),
                                        child.plan))
                        .plan,
                domain);
    }

    private Pushed push(Union union) {
        var branches = new ArrayList<LogicalPlan>();
        for (LogicalPlan branch : union.children()) {
            Pushed pushed = push(branch);
            branches.add(Projections.select(concat(branch.output(), pushed.domain), pushed.plan));
        }
        List<Attribute> domain = newColumns();
        return new Pushed(new Union(branches, concat(union.output(), domain)), domain);
    }

    private Pushed push(Join join) {
        JoinType type = join.joinType();
        if (!outer.isIn(join.right()) && type != JoinType.RIGHT_OUTER && type != JoinType.FULL_OUTER) {
            Pushed left = push(join.left());
            return new Pushed(
                    join.withLeft(left.plan).mapExpressions(expression -> outer.replace(expression, left.domain)),
                    left.domain);
        }
        Pushed right = push(join.right());
        if (!outer.isIn(join.left()) && (type.isInner() || type == JoinType.RIGHT_OUTER)) {
            return new Pushed(
                    join.withRight(right.plan).mapExpressions(expression -> outer.replace(expression, right.domain)),
                    right.domain);
        }
        Pushed left = push(join.left());
        List<Expression> terms = Predicates.same(left.domain, right.domain);
        And.terms(join.condition()).forEach(term -> terms.add(outer.replace(term, left.domain)));
        Join joined = join.withLeft(left.plan).withRight(right.plan).withCondition(And.of(terms));
        if (type != JoinType.FULL_OUTER) {
            return new Pushed(joined, type == JoinType.RIGHT_OUTER ? right.domain : left.domain);
        }
        var either = new ArrayList<NamedExpression>();
        for (int i = 0; i < left.domain.size(); i++) {
            either.add(new Alias(
                    new Coalesce(List.of(
                            left.domain.get(i).withNullable(true),
                            right.domain.get(i).withNullable(true))),
                    left.domain.get(i).name()));
        }
        return new Pushed(Projections.append(joined, either), Projections.of(either));
    }

    private List<Attribute> newColumns() {
        return outer.columns().stream()
                .map(column -> column.withNewId().withNullable(true))
                .toList();
    }

    private static <E> List<E> concat(List<E> first, List<? extends E> second) {
        var all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
