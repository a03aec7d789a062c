package dev.graftsql.engine.optimizer.normalize;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Aggregate([a + 1], [(a + 1) * sum(b)], x) → Project([k * s], Aggregate([k], [k, sum(b) AS s], Project([a + 1 AS k, ...], x))).
 *
 * <p>In this plain form, no rewrite of an expression can make an item differ from the grouping that it repeats.
 */
public final class SplitAggregates implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(
                        Aggregate.class, aggregate -> Aggregates.isPlain(aggregate) ? aggregate : split(aggregate))
                .mapSubqueries(this::apply);
    }

    private static LogicalPlan split(Aggregate aggregate) {
        var computed = new LinkedHashMap<Expression, NamedExpression>();
        aggregate.groupings().forEach(grouping -> computed.putIfAbsent(grouping, Projections.named(grouping, "key")));
        List<NamedExpression> keys = List.copyOf(computed.values());
        var items = new ArrayList<NamedExpression>();
        for (NamedExpression item : aggregate.items()) {
            items.add(Projections.define(item, extract(Projections.value(item), computed)));
        }
        var plainItems = new ArrayList<NamedExpression>(Projections.of(keys));
        computed.values().stream().skip(keys.size()).forEach(plainItems::add);
        return new Project(
                items, new Aggregate(Projections.of(keys), plainItems, Projections.append(aggregate.child(), keys)));
    }

    private static Expression extract(Expression expression, Map<Expression, NamedExpression> computed) {
        if (expression instanceof AggregateCall call) {
            return computed.computeIfAbsent(call, _ -> new Alias(call, call.name()))
                    .toAttribute();
        }
        NamedExpression key = expression.isFoldable() ? null : computed.get(expression);
        return key != null ? key.toAttribute() : expression.mapChildren(child -> extract(child, computed));
    }
}
