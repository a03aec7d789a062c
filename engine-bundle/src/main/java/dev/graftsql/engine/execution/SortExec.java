package dev.graftsql.engine.execution;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.schedule.Mapping;
import dev.graftsql.engine.execution.sort.SortKey;
import dev.graftsql.engine.execution.sort.Sorter;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import java.util.List;
import java.util.function.BiConsumer;

/** Sorts all rows, spilling if it must. */
public final class SortExec extends BuiltInExec {
    private final List<SortOrder> order;
    private final PhysicalPlan child;

    public SortExec(List<SortOrder> order, PhysicalPlan child) {
        super(List.of(child));
        this.order = List.copyOf(order);
        this.child = child;
    }

    public List<SortOrder> order() {
        return order;
    }

    public PhysicalPlan child() {
        return child;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new SortExec(order, children.get(0));
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(order);
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new SortExec(narrow(expressions, SortOrder.class), child);
    }

    @Override
    protected List<?> fields() {
        return List.of(order);
    }

    @Override
    Pipeline start(OperatorRun run) {
        var columns = new InputColumns(child.output());
        List<SortKey> keys = columns.sortKeys(order);
        var sorter = new Sorter(columns.types(), keys, run.memory, run.tasks());
        run.run(run.project(run.open(child), columns.expressions(), child.output()), sorter.sink());
        Pipeline sorted = Pipeline.of(() -> sorter.sorted(0));
        int[] kept = Selections.sequence(0, output().size());
        return thenRelease(sorted.then(new Mapping(() -> batch -> batch.project(kept))), sorter::release);
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        target.accept(child, column);
    }
}
