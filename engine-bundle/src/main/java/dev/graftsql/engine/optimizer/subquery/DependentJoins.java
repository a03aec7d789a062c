package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.Rows;
import dev.graftsql.engine.optimizer.cte.InlineCtes;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinHint;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.WithCte;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Joins a plan to a query that reads its columns as outer references. */
final class DependentJoins {
    /** A query with at most one row for each left row: the left rows with what it needs, its values, and when it has the row. */
    record SingleRow(LogicalPlan plan, List<Expression> values, List<Expression> conditions) {
        /** The value, or NULL where there is no row. */
        Expression valueOrNull(int position) {
            Expression value = values.get(position);
            return conditions.isEmpty() ? value : new CaseWhen(And.of(conditions), value, Literal.nullOf(value.type()));
        }
    }

    private final WindowPartitions windows;

    DependentJoins(BuiltInCalls calls) {
        windows = new WindowPartitions(calls);
    }

    /** The join, with further terms over both sides. Its right side may have gained columns. */
    LogicalPlan join(
            LogicalPlan left, LogicalPlan right, JoinType type, List<Expression> terms, @Nullable Attribute mark) {
        Correlation outer = Correlation.between(left, right);
        LogicalPlan query = prepare(right, outer);
        return join(
                left,
                outer,
                lifting -> lifting.lift(query),
                pushing -> pushing.push(query),
                (newLeft, lifted) -> new Join(
                        newLeft,
                        lifted.plan(),
                        type,
                        Predicates.condition(Projections.including(lifted.terms(), terms)),
                        JoinHint.NONE,
                        mark));
    }

    /** An inner join. What the query does to each row apart is done above it. */
    LogicalPlan innerJoin(LogicalPlan left, LogicalPlan right) {
        Correlation outer = Correlation.between(left, right);
        return switch (right) {
            case LocalRelation local when local.isOneRow() -> left;
            case LogicalPlan _ when !outer.isIn(right) -> new Join(left, right, JoinType.INNER, null);
            case Project project ->
                new Project(Projections.including(left.output(), project.items()), innerJoin(left, project.child()))
                        .mapExpressions(outer::unwrap);
            case Filter _, Generate _ ->
                right.mapChildren(child -> innerJoin(left, child)).mapExpressions(outer::unwrap);
            case Aggregate aggregate
            when aggregate.groupings().isEmpty() -> {
                SingleRow row = singleRow(left, aggregate);
                yield Projections.append(
                        row.plan,
                        Projections.project(aggregate.output(), row.values, row.plan)
                                .items());
            }
            default -> join(left, right, JoinType.INNER, List.of(), null);
        };
    }

    /** Whether {@link #singleRow} takes the query: projections and filters over a global aggregation, or over no table. */
    static boolean isSingleRow(LogicalPlan query) {
        return switch (query) {
            case Project _, Filter _ ->
                query.expressions().stream().allMatch(Expression::isDeterministic)
                        && isSingleRow(query.children().getFirst());
            case Sort sort -> isSingleRow(sort.child());
            case Limit limit -> Rows.count(limit.count()) > 0 && isSingleRow(limit.child());
            case Aggregate aggregate -> aggregate.groupings().isEmpty();
            case LocalRelation local -> local.isOneRow();
            default -> false;
        };
    }

    SingleRow singleRow(LogicalPlan left, LogicalPlan query) {
        if (query instanceof LocalRelation) {
            return new SingleRow(left, List.of(), List.of());
        }
        Correlation outer = Correlation.between(left, query);
        if (query instanceof Aggregate global) {
            var padded = new PaddedAggregate(global);
            var aggregate = (Aggregate) prepare(padded.aggregate(), outer);
            LogicalPlan joined = join(
                    left,
                    outer,
                    lifting -> lifting.byKeys(aggregate),
                    pushing -> pushing.byDomain(aggregate),
                    (newLeft, lifted) -> new Join(
                            newLeft,
                            padded.marked(lifted.plan()),
                            JoinType.LEFT_OUTER,
                            Predicates.condition(lifted.terms())));
            return new SingleRow(joined, padded.values(), List.of());
        }
        LogicalPlan child = query.children().getFirst();
        SingleRow row = singleRow(left, child);
        Map<Attribute, Expression> values = Projections.zip(child.output(), row.values);
        UnaryOperator<Expression> inline = expression -> outer.unwrap(Projections.substitute(expression, values));
        return switch (query) {
            case Project project ->
                new SingleRow(
                        row.plan,
                        project.items().stream()
                                .map(Projections::value)
                                .map(inline)
                                .toList(),
                        row.conditions);
            case Filter filter ->
                new SingleRow(
                        row.plan,
                        row.values,
                        Projections.including(row.conditions, List.of(inline.apply(filter.condition()))));
            default -> row;
        };
    }

    private LogicalPlan prepare(LogicalPlan query, Correlation outer) {
        return outer.isIn(query) ? windows.replaceLimits(InlineCtes.inlineCorrelated(query), outer) : query;
    }

    private static LogicalPlan join(
            LogicalPlan left,
            Correlation outer,
            Function<PredicateLifting, PredicateLifting.@Nullable Lifted> lift,
            Function<DomainPushing, DomainPushing.Pushed> push,
            BiFunction<LogicalPlan, PredicateLifting.Lifted, LogicalPlan> join) {
        PredicateLifting.Lifted lifted = lift.apply(new PredicateLifting(outer));
        if (lifted != null) {
            return join.apply(
                    left,
                    new PredicateLifting.Lifted(
                            lifted.plan(),
                            lifted.terms().stream().map(outer::unwrap).toList()));
        }
        // The join and the domain must see the same left rows, so these are computed once.
        var shared = new CteDefinition(NamedExpression.newId(), "outer", left);
        var rows = new CteReference(shared.id(), shared.name(), left.output());
        DomainPushing.Pushed pushed = push.apply(new DomainPushing(
                outer, () -> PlanIds.renewed(Aggregates.distinct(new Project(outer.columns(), rows)))));
        return new WithCte(
                List.of(shared),
                join.apply(
                        rows,
                        new PredicateLifting.Lifted(pushed.plan(), Predicates.same(outer.columns(), pushed.domain()))));
    }
}
