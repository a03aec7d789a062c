package dev.graftsql.engine.execution;

import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.plan.QueryPlan;
import dev.graftsql.type.DataType;
import dev.graftsql.type.TypeSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An operator of the engine's own, which may use more of a run than the API offers. */
public abstract class BuiltInExec extends PhysicalPlan {
    BuiltInExec(List<? extends PhysicalPlan> children) {
        super(children);
    }

    @Override
    public final Pipeline open(ExecutionContext context) {
        return start((OperatorRun) context);
    }

    abstract Pipeline start(OperatorRun run);

    /**
     * Offers, to {@code target}, the children's columns that the given output column is a copy of, if dropping a child's rows by
     * that column's value drops only output rows with that value, or with NULL there.
     */
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {}

    @Override
    public final List<? extends QueryPlan<?>> innerPlans() {
        return expressions().stream()
                .flatMap(expression -> expression.collect(PlannedSubquery.class).stream())
                .map(PlannedSubquery::plan)
                .toList();
    }

    static List<DataType> typesOf(List<? extends Expression> columns) {
        return columns.stream().map(Expression::type).toList();
    }

    /** The splits, and after they have all been read, an action. */
    static Pipeline thenRelease(Pipeline rows, Runnable release) {
        return Pipeline.concat(List.of(rows, Pipeline.of(() -> {
            release.run();
            return List.of();
        })));
    }

    /** The column whose values the expression has, unchanged as longs or bytes; null if it computes anything. */
    static @Nullable Attribute copiedColumn(Expression expression) {
        return switch (expression) {
            case Attribute column -> column;
            case Alias alias -> copiedColumn(alias.child());
            case Cast cast
            when cast.isTotal()
                    && TypeSet.INTEGRAL.contains(cast.type())
                    && TypeSet.INTEGRAL.contains(cast.child().type()) -> copiedColumn(cast.child());
            default -> null;
        };
    }

    static void traceItems(
            List<NamedExpression> items,
            Attribute column,
            PhysicalPlan child,
            BiConsumer<PhysicalPlan, Attribute> target) {
        for (NamedExpression item : items) {
            Attribute copied = item.id() == column.id() ? copiedColumn(item) : null;
            if (copied != null) {
                target.accept(child, copied);
                return;
            }
        }
    }
}
