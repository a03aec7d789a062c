package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.sort.SortKey;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns that an operator needs of its input, each computed once and known by its position. */
final class InputColumns {
    private final List<Expression> expressions = new ArrayList<>();
    private final Map<Expression, Integer> positions = new HashMap<>();

    /** Starts with these, in this order, even if some repeat. */
    InputColumns(List<? extends Expression> first) {
        first.forEach(this::append);
    }

    int positionOf(Expression expression) {
        Integer known = positions.get(expression);
        return known != null ? known : append(expression);
    }

    int[] positionsOf(List<? extends Expression> some) {
        return some.stream().mapToInt(this::positionOf).toArray();
    }

    List<SortKey> sortKeys(List<SortOrder> order) {
        return order.stream()
                .map(key -> new SortKey(positionOf(key.child()), key.ascending(), key.nullsFirst()))
                .toList();
    }

    List<Expression> expressions() {
        return expressions;
    }

    List<DataType> types() {
        return BuiltInExec.typesOf(expressions);
    }

    private int append(Expression expression) {
        if (expression.isDeterministic()) {
            positions.putIfAbsent(expression instanceof Alias alias ? alias.child() : expression, expressions.size());
        }
        expressions.add(expression);
        return expressions.size() - 1;
    }
}
