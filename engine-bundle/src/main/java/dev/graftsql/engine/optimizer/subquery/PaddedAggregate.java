package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.function.Accumulator;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.LogicalPlan;
import java.util.List;

/**
 * A global aggregation that is to be grouped by outer values and outer-joined to them. Where the join finds no group it gives
 * NULLs, but the aggregation gives its result over no rows, which for a count is 0.
 */
final class PaddedAggregate {
    private final Aggregate aggregate;
    private final Alias found = new Alias(Literal.TRUE, "found");

    PaddedAggregate(Aggregate global) {
        aggregate = global.withItems(global.items().stream()
                .map(item -> new Alias(Projections.value(item), item.name()))
                .toList());
    }

    /** The aggregation under new ids, since its own go to the padded values. */
    Aggregate aggregate() {
        return aggregate;
    }

    /** The right side of the outer join. */
    LogicalPlan marked(LogicalPlan groups) {
        return Projections.append(groups, List.of(found));
    }

    /** The value of each of the original columns, above the join. */
    List<Expression> values() {
        return aggregate.items().stream().map(this::value).toList();
    }

    private Expression value(NamedExpression item) {
        var call = (AggregateCall) Projections.value(item);
        Accumulator accumulator = call.binding().newAccumulator();
        accumulator.resize(1);
        var overNothing = new Literal(accumulator.results(0, 1).get(0), call.type());
        Attribute column = item.toAttribute().withNullable(true);
        if (overNothing.value() == null) {
            return column;
        }
        return call.nullable()
                ? new CaseWhen(new IsNull(found.toAttribute().withNullable(true)), overNothing, column)
                : new Coalesce(List.of(column, overNothing));
    }
}
