package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import java.util.List;
import java.util.function.BiConsumer;

/** Computes columns. */
public final class ProjectExec extends BuiltInExec {
    private final List<NamedExpression> items;
    private final PhysicalPlan child;

    public ProjectExec(List<? extends NamedExpression> items, PhysicalPlan child) {
        super(List.of(child));
        this.items = List.copyOf(items);
        this.child = child;
    }

    public List<NamedExpression> items() {
        return items;
    }

    public PhysicalPlan child() {
        return child;
    }

    public ProjectExec withChild(PhysicalPlan newChild) {
        return successor(new ProjectExec(items, newChild));
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new ProjectExec(items, children.get(0));
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(items);
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new ProjectExec(NamedExpression.keepNames(items, expressions), child);
    }

    @Override
    protected List<?> fields() {
        return List.of(items);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return attributesOf(items);
    }

    @Override
    Pipeline start(OperatorRun run) {
        return run.project(run.open(child), items, child.output());
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        if (items.stream().allMatch(Expression::isDeterministic)) {
            traceItems(items, column, child, target);
        }
    }
}
