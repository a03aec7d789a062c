package dev.graftsql.engine.execution;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a batch for each projection of each batch. The projections stand one after the other in one list. */
public final class ExpandExec extends BuiltInExec {
    private final int count;
    private final List<Expression> projections;
    private final List<Attribute> output;
    private final PhysicalPlan child;

    public ExpandExec(int count, List<? extends Expression> projections, List<Attribute> output, PhysicalPlan child) {
        super(List.of(child));
        this.count = count;
        this.projections = List.copyOf(projections);
        this.output = List.copyOf(output);
        this.child = child;
    }

    public int count() {
        return count;
    }

    public List<Expression> projections() {
        return projections;
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    public PhysicalPlan child() {
        return child;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new ExpandExec(count, projections, output, children.get(0));
    }

    @Override
    public List<Expression> expressions() {
        return projections;
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new ExpandExec(count, expressions, output, child);
    }

    @Override
    protected List<?> fields() {
        return List.of(count, projections, output);
    }

    @Override
    Pipeline start(OperatorRun run) {
        int width = output.size();
        List<int[]> parts = IntStream.range(0, count)
                .mapToObj(part -> Selections.sequence(part * width, width))
                .toList();
        return run.project(run.open(child), projections, child.output())
                .then(downstream -> batch -> parts.forEach(part -> downstream.accept(batch.project(part))));
    }

    @Override
    protected String details() {
        return count + " times " + output;
    }
}
