package dev.graftsql.engine.analyzer.rewrite;

import dev.graftsql.engine.analyzer.placeholder.Grouped;
import dev.graftsql.engine.analyzer.selectlist.ExpressionIndex;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.tree.Rule;
import java.util.List;

/** SELECT b + a ... GROUP BY a + b → Aggregate [a + b], [a + b]: an item spells each key as GROUP BY does. */
public final class MakeAggregates implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUpWithSubqueries(Grouped.class, grouped -> {
            List<Expression> keys = grouped.keys();
            if (keys.stream().allMatch(Attribute.class::isInstance)) {
                return new Aggregate(keys, grouped.items(), grouped.child());
            }
            ExpressionIndex index = new ExpressionIndex(keys);
            return new Aggregate(
                    keys,
                    grouped.items().stream()
                            .map(item -> (NamedExpression) item.mapChildren(value -> respell(value, keys, index)))
                            .toList(),
                    grouped.child());
        });
    }

    private static Expression respell(Expression expression, List<Expression> keys, ExpressionIndex index) {
        int key = index.indexOf(expression);
        return key >= 0
                ? keys.get(key)
                : expression instanceof AggregateCall
                        ? expression
                        : expression.mapChildren(child -> respell(child, keys, index));
    }
}
