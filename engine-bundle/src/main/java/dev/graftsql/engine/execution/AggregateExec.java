package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import java.util.List;
import java.util.function.BiConsumer;

/** Groups by keys. Each aggregate is an alias of a call that is not DISTINCT; the output is the keys, then the aggregates. */
public final class AggregateExec extends BuiltInExec {
    private final List<NamedExpression> keys;
    private final List<NamedExpression> aggregates;
    private final PhysicalPlan child;

    public AggregateExec(
            List<? extends NamedExpression> keys, List<? extends NamedExpression> aggregates, PhysicalPlan child) {
        super(List.of(child));
        this.keys = List.copyOf(keys);
        this.aggregates = List.copyOf(aggregates);
        this.child = child;
    }

    public List<NamedExpression> keys() {
        return keys;
    }

    public List<NamedExpression> aggregates() {
        return aggregates;
    }

    public PhysicalPlan child() {
        return child;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new AggregateExec(keys, aggregates, children.get(0));
    }

    @Override
    public List<Expression> expressions() {
        return concat(keys, aggregates);
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new AggregateExec(
                NamedExpression.keepNames(keys, expressions.subList(0, keys.size())),
                NamedExpression.keepNames(
                        aggregates, expressions.subList(keys.size(), keys.size() + aggregates.size())),
                child);
    }

    @Override
    protected List<?> fields() {
        return List.of(keys, aggregates);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return attributesOf(concat(keys, aggregates));
    }

    @Override
    Pipeline start(OperatorRun run) {
        Grouping grouping = Grouping.of(keys, aggregates, run);
        run.run(
                grouping.ordered(run.project(run.open(child), grouping.input(), child.output()), run),
                grouping.aggregation().sink());
        return grouping.results();
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        traceItems(keys, column, child, target);
    }

    @Override
    public String nodeName() {
        return "HashAggregate";
    }
}
