package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import java.util.List;
import java.util.function.BiConsumer;

/** The rows of each child in turn. */
public final class UnionExec extends BuiltInExec {
    private final List<PhysicalPlan> children;
    private final List<Attribute> output;

    public UnionExec(List<? extends PhysicalPlan> children, List<Attribute> output) {
        super(children);
        this.children = List.copyOf(children);
        this.output = List.copyOf(output);
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new UnionExec(children, output);
    }

    @Override
    protected List<?> fields() {
        return List.of(output);
    }

    @Override
    Pipeline start(OperatorRun run) {
        return Pipeline.concat(children.stream().map(run::open).toList());
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        int position = output.indexOf(column);
        for (PhysicalPlan child : children) {
            target.accept(child, child.output().get(position));
        }
    }
}
