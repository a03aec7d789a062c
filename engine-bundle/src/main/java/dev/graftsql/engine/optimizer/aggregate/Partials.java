package dev.graftsql.engine.optimizer.aggregate;

import dev.graftsql.engine.function.aggregate.PartialSums;
import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.function.Binding;
import dev.graftsql.function.Trait;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.TypeSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls of a plain aggregation, restated so that they can be computed over parts of a group and then combined. */
final class Partials {
    /** A call whose results for the parts are combined, over those parts that pass a filter. */
    private record Step(AggregateCall call, @Nullable Expression filter) {}

    private final Aggregate aggregate;
    private final BuiltInCalls builtIns;
    private final Map<Step, Integer> steps = new LinkedHashMap<>();
    private final Map<AggregateCall, List<Integer>> stepsOfCall = new HashMap<>();

    /**
     * The aggregation must be one that {@link #canSplit}.
     *
     * @param filterLate whether the conditions of calls choose among parts, not among rows; see {@link #filters}
     */
    Partials(Aggregate aggregate, BuiltInCalls builtIns, boolean filterLate) {
        this.aggregate = aggregate;
        this.builtIns = builtIns;
        for (AggregateCall written : Aggregates.calls(aggregate)) {
            AggregateCall call = filterLate ? withCaseAsFilter(written) : written;
            stepsOfCall.put(
                    written,
                    parts(call).stream()
                            .map(part ->
                                    filterLate ? new Step(part.withFilter(null), part.filter()) : new Step(part, null))
                            .map(step -> steps.computeIfAbsent(step, _ -> steps.size()))
                            .toList());
        }
    }

    static boolean canSplit(Aggregate aggregate) {
        return Aggregates.isPlain(aggregate)
                && Aggregates.calls(aggregate).stream().allMatch(Partials::canSplit);
    }

    /** No part may fail, since it can hold rows, or be a group, that the call as written never has. */
    private static boolean canSplit(AggregateCall call) {
        Binding binding = call.binding();
        return call.isDeterministic()
                && !call.distinct()
                && (PartialSums.isExactSum(binding)
                        || binding.has(Trait.CANNOT_FAIL) && (binding.has(Trait.ADDITIVE) || binding.has(Trait.EXTREME))
                        || binding.has(Trait.MEAN) && call.type() == AtomicType.DOUBLE);
    }

    /** The calls to compute over each part. */
    List<Expression> calls() {
        return steps.keySet().stream().<Expression>map(Step::call).distinct().toList();
    }

    /** The conditions that are tested as parts are combined. The rows of a part must agree in the columns that they read. */
    List<Expression> filters() {
        return steps.keySet().stream()
                .flatMap(step -> And.terms(step.filter).stream())
                .toList();
    }

    /** The calls that combine the results of {@link #calls}; or, if there are no {@link #filters}, of an earlier combination. */
    List<Expression> combine(List<Attribute> results) {
        List<Expression> calls = calls();
        var combined = new ArrayList<Expression>();
        for (Step step : steps.keySet()) {
            Attribute result = results.get(calls.indexOf(step.call));
            combined.add((step.call.binding().has(Trait.ADDITIVE) && !PartialSums.isExactSum(step.call.binding())
                            ? builtIns.aggregate("sum", result)
                            : step.call.withArguments(List.of(result)))
                    .withFilter(step.filter));
        }
        return combined;
    }

    /** The value of each item of the aggregation, given the results for whole groups and the values of its keys. */
    List<Expression> finish(List<Attribute> results, Map<Attribute, Expression> keys) {
        return aggregate.items().stream()
                .map(item -> Projections.value(item) instanceof AggregateCall call
                        ? finish(call, results)
                        : Projections.substitute(item, keys))
                .toList();
    }

    /** An aggregation whose columns are its keys, then its calls. */
    static Aggregate group(List<Attribute> keys, List<Expression> calls, LogicalPlan child) {
        var items = new ArrayList<NamedExpression>(keys);
        calls.forEach(call -> items.add(new Alias(call, "partial")));
        return new Aggregate(keys, items, child);
    }

    /** The columns of a plan that {@link #group} made of the calls of {@link #combine}. */
    List<Attribute> resultsOf(LogicalPlan plan) {
        return plan.output()
                .subList(plan.output().size() - steps.size(), plan.output().size());
    }

    /** sum(CASE WHEN p THEN a END) → sum(a) FILTER (WHERE p). */
    private static AggregateCall withCaseAsFilter(AggregateCall call) {
        return call.filter() == null
                        && call.binding().has(Trait.NULL_IN_NULL_OUT)
                        && call.arguments().size() == 1
                        && call.arguments().getFirst() instanceof CaseWhen cases
                        && cases.conditions().size() == 1
                        && (cases.otherwise() == null
                                || cases.otherwise() instanceof Literal literal && literal.value() == null)
                ? call.withArguments(cases.results())
                        .withFilter(cases.conditions().getFirst())
                : call;
    }

    private List<AggregateCall> parts(AggregateCall call) {
        if (PartialSums.isExactSum(call.binding())) {
            return List.of(builtIns.partialSum(call.arguments().getFirst()).withFilter(call.filter()));
        }
        if (!call.binding().has(Trait.MEAN)) {
            return List.of(call);
        }
        Expression value = call.arguments().getFirst();
        AggregateCall sum = TypeSet.INTEGRAL.contains(value.type())
                ? builtIns.partialSum(value)
                : builtIns.aggregate("sum", builtIns.cast(value, AtomicType.DOUBLE));
        return List.of(
                sum.withFilter(call.filter()),
                builtIns.aggregate("count", value).withFilter(call.filter()));
    }

    private Expression finish(AggregateCall call, List<Attribute> results) {
        List<Integer> positions = Objects.requireNonNull(stepsOfCall.get(call));
        if (PartialSums.isExactSum(call.binding())) {
            return builtIns.wholeSum(call, results.get(positions.getFirst()));
        }
        List<Expression> parts = positions.stream()
                .map(position -> builtIns.cast(results.get(position), call.type()))
                .toList();
        if (call.binding().has(Trait.MEAN)) {
            return builtIns.scalar("try_divide", parts.get(0), parts.get(1));
        }
        // A count of no parts is 0, where their sum is NULL.
        return call.nullable()
                ? parts.getFirst()
                : new Coalesce(List.of(parts.getFirst(), builtIns.cast(Literal.of(0), call.type())));
    }
}
