package dev.graftsql.engine.execution.join;

import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.In;
import dev.graftsql.expression.Literal;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.value.Values;
import dev.graftsql.vector.FlatVector;
import java.util.List;
import java.util.TreeSet;

/** A join's keys as a condition on a column: a list of them, or their bounds. */
final class KeyCondition {
    /** The longest list that every common database takes. */
    private static final int MAX_LISTED = 1000;

    private KeyCondition() {}

    static Expression of(Attribute column, FlatVector keys) {
        TreeSet<Object> values = new TreeSet<>(Values::compare);
        boolean listed = true;
        for (int row = 0; row < keys.size(); row++) {
            Object key = keys.get(row);
            if (key != null && fits(key, column.type())) {
                values.add(key);
                listed &= values.size() <= MAX_LISTED;
                while (!listed && values.size() > 2) {
                    values.remove(values.higher(values.first()));
                }
            }
        }
        List<Literal> literals =
                values.stream().map(value -> new Literal(value, column.type())).toList();
        if (listed) {
            return literals.isEmpty() ? Literal.FALSE : new In(column, literals);
        }
        return new And(List.of(
                new Comparison(Comparison.Operator.GREATER_OR_EQUAL, column, literals.getFirst()),
                new Comparison(Comparison.Operator.LESS_OR_EQUAL, column, literals.getLast())));
    }

    /** The keys may be integers of a wider type than the column's. */
    private static boolean fits(Object key, DataType type) {
        return !(key instanceof Long number)
                || !((type == AtomicType.BYTE && number.byteValue() != number)
                        || (type == AtomicType.SHORT && number.shortValue() != number)
                        || (type == AtomicType.INT && number.intValue() != number));
    }
}
