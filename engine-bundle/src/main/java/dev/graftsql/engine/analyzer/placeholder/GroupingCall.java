package dev.graftsql.engine.analyzer.placeholder;

import dev.graftsql.expression.Expression;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import java.util.List;
import java.util.function.Function;

/** {@code grouping(key)}, or with {@code allKeys} the call {@code grouping_id(keys)}. */
public final class GroupingCall extends Expression {
    private final boolean allKeys;
    private final List<Expression> keys;

    public GroupingCall(boolean allKeys, List<? extends Expression> keys) {
        super(keys);
        this.allKeys = allKeys;
        this.keys = List.copyOf(keys);
    }

    public boolean allKeys() {
        return allKeys;
    }

    public List<Expression> keys() {
        return keys;
    }

    @Override
    protected Expression rebuild(List<Expression> children) {
        return new GroupingCall(allKeys, children);
    }

    @Override
    protected List<?> fields() {
        return List.of(allKeys);
    }

    @Override
    public DataType type() {
        return allKeys ? AtomicType.LONG : AtomicType.BYTE;
    }

    @Override
    public boolean nullable() {
        return false;
    }

    @Override
    protected String render(Function<Expression, String> text) {
        return (allKeys ? "grouping_id(" : "grouping(") + renderAll(keys, text) + ")";
    }
}
