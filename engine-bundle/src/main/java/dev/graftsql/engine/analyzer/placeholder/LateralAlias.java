package dev.graftsql.engine.analyzer.placeholder;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.type.DataType;
import java.util.List;
import java.util.function.Function;

/** A reference to an earlier item of the same select list. It lasts until the item that holds it has its name. */
public final class LateralAlias extends Expression {
    private final Attribute column;

    public LateralAlias(Attribute column) {
        super(List.of(column));
        this.column = column;
    }

    public Attribute column() {
        return column;
    }

    @Override
    protected Expression rebuild(List<Expression> children) {
        return new LateralAlias((Attribute) children.get(0));
    }

    @Override
    public DataType type() {
        return column.type();
    }

    @Override
    public boolean nullable() {
        return column.nullable();
    }

    @Override
    protected String render(Function<Expression, String> text) {
        return "lateralAliasReference(" + text.apply(column) + ")";
    }
}
