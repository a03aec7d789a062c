package dev.graftsql.engine.execution;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Groups one input several ways at once, for DISTINCT aggregates. Grouping 0 is by the keys, and computes the plain aggregates if
 * there are any. Each further one is by the keys and its share of the values, of which it has as many as its entry in
 * {@code widths}. A row out has the keys, all the values and aggregates, NULL but for its grouping's own, and that grouping's number.
 */
public final class DistinctValuesExec extends BuiltInExec {
    private final List<NamedExpression> keys;
    private final List<Integer> widths;
    private final List<NamedExpression> values;
    private final List<NamedExpression> aggregates;
    private final Attribute number;
    private final PhysicalPlan child;

    public DistinctValuesExec(
            List<? extends NamedExpression> keys,
            List<Integer> widths,
            List<? extends NamedExpression> values,
            List<? extends NamedExpression> aggregates,
            Attribute number,
            PhysicalPlan child) {
        super(List.of(child));
        this.keys = List.copyOf(keys);
        this.widths = List.copyOf(widths);
        this.values = List.copyOf(values);
        this.aggregates = List.copyOf(aggregates);
        this.number = number;
        this.child = child;
    }

    public List<NamedExpression> keys() {
        return keys;
    }

    public List<Integer> widths() {
        return widths;
    }

    public List<NamedExpression> values() {
        return values;
    }

    public List<NamedExpression> aggregates() {
        return aggregates;
    }

    public Attribute number() {
        return number;
    }

    public PhysicalPlan child() {
        return child;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new DistinctValuesExec(keys, widths, values, aggregates, number, children.get(0));
    }

    @Override
    public List<Expression> expressions() {
        return concat(keys, values, aggregates);
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new DistinctValuesExec(
                NamedExpression.keepNames(keys, expressions.subList(0, keys.size())),
                widths,
                NamedExpression.keepNames(values, expressions.subList(keys.size(), keys.size() + values.size())),
                NamedExpression.keepNames(
                        aggregates,
                        expressions.subList(
                                keys.size() + values.size(), keys.size() + values.size() + aggregates.size())),
                number,
                child);
    }

    @Override
    protected List<?> fields() {
        return List.of(keys, widths, values, aggregates, number);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return attributesOf(concat(keys, values, aggregates, List.of(number)));
    }

    @Override
    Pipeline start(OperatorRun run) {
        var groupings = new ArrayList<Grouping>();
        var results = new ArrayList<Pipeline>();
        int from = 0;
        for (int i = aggregates.isEmpty() ? 1 : 0; i <= widths.size(); i++) {
            List<NamedExpression> own = i == 0 ? List.of() : values.subList(from, from + widths.get(i - 1));
            from += own.size();
            List<NamedExpression> calls = i == 0 ? aggregates : List.of();
            groupings.add(Grouping.of(concat(keys, own), calls, run));
            List<Attribute> present = attributesOf(concat(keys, own, calls));
            Literal itsNumber = Literal.of(i);
            List<Expression> padded = output().stream()
                    .map(column -> present.contains(column)
                            ? column
                            : column.equals(number) ? itsNumber : Literal.nullOf(column.type()))
                    .toList();
            results.add(run.project(groupings.getLast().results(), padded, present));
        }
        var columns = new InputColumns(List.of());
        List<int[]> shares = groupings.stream()
                .map(grouping -> columns.positionsOf(grouping.input()))
                .toList();
        run.run(
                groupings.getFirst().ordered(run.project(run.open(child), columns.expressions(), child.output()), run),
                () -> {
                    List<BatchConsumer> consumers = groupings.stream()
                            .map(grouping -> grouping.aggregation().sink().open())
                            .toList();
                    return new BatchConsumer() {
                        @Override
                        public void accept(Batch batch) {
                            for (int i = 0; i < consumers.size(); i++) {
                                consumers.get(i).accept(batch.project(shares.get(i)));
                            }
                        }

                        @Override
                        public void finish() {
                            consumers.forEach(BatchConsumer::finish);
                        }
                    };
                });
        return Pipeline.concat(results);
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        traceItems(keys, column, child, target);
    }

    @Override
    protected String details() {
        return keys + ", " + values + (aggregates.isEmpty() ? "" : ", " + aggregates);
    }
}
