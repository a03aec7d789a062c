package dev.graftsql.engine.optimizer.aggregate;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.cost.Estimate;
import dev.graftsql.engine.optimizer.cost.Estimator;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.expression.WindowFrame;
import dev.graftsql.function.Implementation;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.RecursiveUnion;
import dev.graftsql.plan.Window;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Window([sum(a) OVER (PARTITION BY k)], x) → WithCte([t = x], t JOIN Aggregate([k], [sum(a)], t) ON k <=> k), for many rows in far fewer
 * partitions. Nothing is sorted, and a large partition is not left to one thread.
 */
public final class JoinPartitionTotals implements Rule<LogicalPlan> {
    private static final double LEAST_ROWS = 200_000;
    private static final double LEAST_ROWS_A_PARTITION = 4;

    private final Estimator estimator;

    public JoinPartitionTotals(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.contains(RecursiveUnion.class) ? plan : plan.transformUp(Window.class, this::rewrite);
    }

    private LogicalPlan rewrite(Window window) {
        Map<List<Expression>, List<NamedExpression>> totals = new LinkedHashMap<>();
        List<NamedExpression> others = new ArrayList<>();
        for (NamedExpression item : window.items()) {
            WindowCall call = callOf(item);
            if (isTotal(call) && hasLargePartitions(window.child(), call.partitionBy())) {
                totals.computeIfAbsent(call.partitionBy(), _ -> new ArrayList<>())
                        .add(item);
            } else {
                others.add(item);
            }
        }
        if (totals.isEmpty()) {
            return window;
        }
        List<Attribute> columns = window.child().output();
        var rows = new CteDefinition(NamedExpression.newId(), "rows", PlanIds.renewed(window.child()));
        LogicalPlan joined = new CteReference(rows.id(), rows.name(), columns);
        for (List<NamedExpression> items : totals.values()) {
            joined = withTotals(joined, columns, rows, items);
        }
        return new WithCte(
                List.of(rows),
                Projections.select(window.output(), others.isEmpty() ? joined : new Window(others, joined)));
    }

    private static boolean isTotal(WindowCall call) {
        return !(call.binding().implementation() instanceof Implementation.Windowing)
                && call.orderBy().isEmpty()
                && call.frame().lower() == WindowFrame.Bound.UNBOUNDED_PRECEDING
                && call.frame().upper() == WindowFrame.Bound.UNBOUNDED_FOLLOWING
                && call.isDeterministic();
    }

    private boolean hasLargePartitions(LogicalPlan input, List<Expression> keys) {
        Estimate estimate = estimator.of(input);
        double partitions = 1;
        for (Expression key : keys) {
            // A guess is the number of rows, and nobody totals partitions of one row.
            partitions *= estimate.of(key).measured() ? estimate.of(key).distinct() : 1;
        }
        return estimate.rows() >= Math.max(LEAST_ROWS, partitions * LEAST_ROWS_A_PARTITION);
    }

    /** The items share their partitioning. */
    private static LogicalPlan withTotals(
            LogicalPlan plan, List<Attribute> columns, CteDefinition rows, List<NamedExpression> items) {
        var again = new CteReference(
                rows.id(),
                rows.name(),
                columns.stream().map(Attribute::withNewId).toList());
        Map<Attribute, Attribute> renamed = Projections.zip(columns, again.output());
        List<Expression> partition = callOf(items.getFirst()).partitionBy();
        List<NamedExpression> keys = Projections.substitute(partition, renamed).stream()
                .<NamedExpression>map(key -> new Alias(key, "key"))
                .toList();
        List<Expression> calls = Projections.substitute(
                items.stream()
                        .<Expression>map(item -> asAggregate(callOf(item)))
                        .toList(),
                renamed);
        Aggregate groups = Partials.group(Projections.of(keys), calls, Projections.append(again, keys));
        List<Attribute> results = new ArrayList<>(Projections.of(keys));
        results.addAll(Projections.of(items));
        List<Comparison> sameKeys = IntStream.range(0, keys.size())
                .mapToObj(i -> new Comparison(Comparison.Operator.NULL_SAFE_EQUAL, partition.get(i), results.get(i)))
                .toList();
        return new Join(
                plan,
                Projections.project(results, groups.output(), groups),
                JoinType.INNER,
                keys.isEmpty() ? null : And.of(sameKeys));
    }

    private static AggregateCall asAggregate(WindowCall call) {
        return new AggregateCall(
                call.function(), call.name(), call.binding(), call.arguments(), false, call.filter(), List.of());
    }

    private static WindowCall callOf(NamedExpression item) {
        return (WindowCall) ((Alias) item).child();
    }
}
