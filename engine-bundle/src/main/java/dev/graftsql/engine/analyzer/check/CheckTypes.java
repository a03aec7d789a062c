package dev.graftsql.engine.analyzer.check;

import dev.graftsql.engine.datetime.TimeOfDay;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Distinct;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.SetOperation;
import dev.graftsql.setting.Settings;
import dev.graftsql.table.Write;
import dev.graftsql.type.AtomicType;

/** Refuses a variant where values must be told apart, and work on a TIME while that type is off. */
public final class CheckTypes extends NodeCheck {
    private final Settings settings;

    public CheckTypes(Settings settings) {
        this.settings = settings;
    }

    public static void requireKey(Expression key, String condition, String use) {
        if (!key.type().canBeKey()) {
            throw new GraftException(
                            condition,
                            use + " cannot compare " + key.sql() + ", which is "
                                    + key.type().sql() + ". Cast a variant to a type, as in v:id::BIGINT.")
                    .at(key.origin());
        }
    }

    @Override
    void check(LogicalPlan node) {
        switch (node) {
            case Aggregate aggregate ->
                aggregate
                        .groupings()
                        .forEach(key -> requireKey(key, "GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE", "GROUP BY"));
            case Distinct _, SetOperation _ ->
                node.output()
                        .forEach(column -> requireKey(
                                column,
                                "UNSUPPORTED_FEATURE.SET_OPERATION_ON_VARIANT_TYPE",
                                "DISTINCT, UNION, INTERSECT and EXCEPT"));
            case Write _ ->
                node.children()
                        .forEach(query ->
                                query.output().forEach(column -> TimeOfDay.requireEnabled(column.type(), settings)));
            default -> {}
        }
        node.expressions().forEach(this::check);
    }

    /** It has only taken its parameter's type. */
    private static boolean isUntypedNull(Expression argument) {
        return argument instanceof Cast cast
                ? !cast.explicit() && cast.child().type() == AtomicType.NULL
                : argument instanceof Literal literal && literal.value() == null;
    }

    private void check(Expression expression) {
        if (expression instanceof AggregateCall call && call.distinct()) {
            call.arguments().forEach(value -> requireKey(value, "GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE", "DISTINCT"));
        }
        if (expression instanceof Call || (expression instanceof Cast cast && cast.explicit())) {
            TimeOfDay.requireEnabled(expression.type(), settings);
            expression.children().stream()
                    .filter(argument -> !isUntypedNull(argument))
                    .forEach(argument -> TimeOfDay.requireEnabled(argument.type(), settings));
        }
        expression.children().forEach(this::check);
    }
}
