package dev.graftsql.plan;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import java.util.List;

/**
 * The anchor's rows, then the step's over the rows of the round before, until a round has none. The step reads them through
 * a {@link CteReference} of this id. More than {@code maxRounds} is an error.
 */
public final class RecursiveUnion extends LogicalPlan {
    private final long id;
    private final LogicalPlan anchor;
    private final LogicalPlan step;
    private final int maxRounds;
    private final boolean limitsRows;
    private final List<Attribute> output;

    public RecursiveUnion(long id, LogicalPlan anchor, LogicalPlan step, int maxRounds, List<Attribute> output) {
        this(id, anchor, step, maxRounds, true, output);
    }

    public RecursiveUnion(
            long id, LogicalPlan anchor, LogicalPlan step, int maxRounds, boolean limitsRows, List<Attribute> output) {
        super(List.of(anchor, step));
        this.id = id;
        this.anchor = anchor;
        this.step = step;
        this.maxRounds = maxRounds;
        this.limitsRows = limitsRows;
        this.output = List.copyOf(output);
    }

    public long id() {
        return id;
    }

    public LogicalPlan anchor() {
        return anchor;
    }

    public LogicalPlan step() {
        return step;
    }

    public int maxRounds() {
        return maxRounds;
    }

    /** Whether {@code spark.sql.cteRecursionRowLimit} applies, which LIMIT ALL lifts. */
    public boolean limitsRows() {
        return limitsRows;
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> children) {
        return new RecursiveUnion(id, children.get(0), children.get(1), maxRounds, limitsRows, output);
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(output);
    }

    @Override
    protected LogicalPlan withExpressions(List<Expression> expressions) {
        return new RecursiveUnion(id, anchor, step, maxRounds, limitsRows, narrow(expressions, Attribute.class));
    }

    @Override
    protected List<?> fields() {
        return List.of(id, maxRounds, limitsRows, output);
    }

    @Override
    public List<Attribute> defines() {
        return output;
    }
}
