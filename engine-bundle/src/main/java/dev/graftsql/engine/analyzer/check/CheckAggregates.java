package dev.graftsql.engine.analyzer.check;

import dev.graftsql.engine.analyzer.placeholder.GeneratedField;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.Identifiers;
import java.util.HashSet;
import java.util.Set;

/** Refuses an aggregation whose items read a column that is neither a key nor inside an aggregate call. */
public final class CheckAggregates extends NodeCheck {
    public static void checkKey(Expression key) {
        for (AggregateCall call : key.collect(AggregateCall.class)) {
            throw new GraftException("GROUP_BY_AGGREGATE", "GROUP BY cannot use the aggregate " + call.sql() + ".")
                    .at(call.origin());
        }
        if (key.contains(WindowCall.class) || key.contains(GeneratedField.class)) {
            throw new GraftException("UNSUPPORTED_EXPR_FOR_OPERATOR", "GROUP BY cannot use " + key.sql() + ".")
                    .at(key.origin());
        }
    }

    @Override
    void check(LogicalPlan node) {
        if (node instanceof Aggregate aggregate) {
            aggregate.groupings().forEach(CheckAggregates::checkKey);
            aggregate.groupings().forEach(key -> requireSubqueriesSelected(key, aggregate));
            Set<Expression> keys = new HashSet<>(aggregate.groupings());
            aggregate.items().forEach(item -> checkItem(item, keys));
        }
    }

    private static void requireSubqueriesSelected(Expression key, Aggregate aggregate) {
        for (ScalarSubquery subquery : key.collect(ScalarSubquery.class)) {
            if (subquery.isCorrelated()
                    && aggregate.items().stream().noneMatch(item -> item.exists(subquery::equals))) {
                throw new GraftException(
                                "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.MUST_AGGREGATE_CORRELATED_SCALAR_SUBQUERY",
                                "A correlated subquery in GROUP BY must be in the select list too.")
                        .at(subquery.origin());
            }
        }
    }

    private static void checkItem(Expression expression, Set<Expression> keys) {
        if (expression instanceof AggregateCall call) {
            call.children().forEach(argument -> checkArgument(argument, call));
        } else if (!keys.isEmpty() && keys.contains(expression)) {
            return;
        } else if (expression instanceof Attribute column) {
            throw (keys.isEmpty()
                            ? new GraftException(
                                    "MISSING_GROUP_BY",
                                    "The query has aggregates but no GROUP BY, so it cannot select "
                                            + Identifiers.quote(column.name()) + " as it is.")
                            : new GraftException(
                                    "MISSING_AGGREGATION",
                                    Identifiers.quote(column.name())
                                            + " must be a key of GROUP BY, or be inside an aggregate function such as any_value."))
                    .at(column.origin());
        } else {
            expression.children().forEach(child -> checkItem(child, keys));
        }
    }

    private static void checkArgument(Expression argument, AggregateCall call) {
        if (argument.contains(AggregateCall.class)) {
            throw new GraftException(
                            "NESTED_AGGREGATE_FUNCTION",
                            call.sql() + " has one aggregate inside another. Compute the inner one in a subquery.")
                    .at(call.origin());
        }
        if (argument.contains(WindowCall.class) || argument.contains(GeneratedField.class)) {
            throw new GraftException(
                            "UNSUPPORTED_EXPR_FOR_OPERATOR",
                            call.sql()
                                    + " has a window function or a generator inside an aggregate. Compute it in a subquery.")
                    .at(call.origin());
        }
        if (!argument.isDeterministic()) {
            throw new GraftException(
                            "AGGREGATE_FUNCTION_WITH_NONDETERMINISTIC_EXPRESSION",
                            call.sql() + " has an argument that is not deterministic. Compute it in a subquery.")
                    .at(call.origin());
        }
    }
}
