package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.aggregate.AggregateInput;
import dev.graftsql.engine.execution.aggregate.Aggregation;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.function.Binding;
import dev.graftsql.function.Trait;
import dev.graftsql.physical.Pipeline;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of an aggregation, with the expressions that it needs of its input.
 *
 * @param orderSensitive whether some result depends on the order of the rows
 */
record Grouping(List<Expression> input, Aggregation aggregation, boolean orderSensitive) {
    /** Each aggregate is an alias of a call. */
    static Grouping of(List<NamedExpression> keys, List<NamedExpression> aggregates, OperatorRun run) {
        var columns = new InputColumns(keys);
        var inputs = new ArrayList<AggregateInput>();
        for (NamedExpression aggregate : aggregates) {
            var call = (AggregateCall) ((Alias) aggregate).child();
            var arguments = new ArrayList<>(call.arguments());
            call.withinGroup().forEach(order -> arguments.add(order.child()));
            inputs.add(input(call.binding(), arguments, call.filter(), columns));
        }
        return new Grouping(
                columns.expressions(),
                new Aggregation(columns.types(), keys.size(), inputs, run.memory, run.tasks()),
                inputs.stream().anyMatch(input -> input.binding().has(Trait.ORDER_SENSITIVE)));
    }

    static AggregateInput input(
            Binding binding, List<Expression> arguments, @Nullable Expression filter, InputColumns columns) {
        if (filter == null) {
            return new AggregateInput(binding, columns.positionsOf(arguments), -1);
        }
        // An argument must not fail on a row that the filter excludes.
        List<Expression> guarded = arguments.stream()
                .map(argument ->
                        argument.canFail() ? new CaseWhen(filter, argument, Literal.nullOf(argument.type())) : argument)
                .toList();
        return new AggregateInput(binding, columns.positionsOf(guarded), columns.positionOf(filter));
    }

    /** The rows, brought to one thread in their order if that matters. */
    Pipeline ordered(Pipeline rows, OperatorRun run) {
        return orderSensitive ? Pipeline.of(() -> List.of(() -> run.stream(rows))) : rows;
    }

    Pipeline results() {
        return BuiltInExec.thenRelease(Pipeline.of(aggregation::results), aggregation::release);
    }
}
