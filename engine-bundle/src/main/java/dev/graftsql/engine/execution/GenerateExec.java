package dev.graftsql.engine.execution;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.Evaluator;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.vector.ArrayVector;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.StructVector;
import dev.graftsql.vector.VectorBuilder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Repeats each row beside each struct of an array computed from it. */
public final class GenerateExec extends BuiltInExec {
    private final Expression generator;
    private final boolean outer;
    private final List<Attribute> generated;
    private final PhysicalPlan child;

    public GenerateExec(Expression generator, boolean outer, List<Attribute> generated, PhysicalPlan child) {
        super(List.of(child));
        this.generator = generator;
        this.outer = outer;
        this.generated = List.copyOf(generated);
        this.child = child;
    }

    public Expression generator() {
        return generator;
    }

    public boolean outer() {
        return outer;
    }

    public List<Attribute> generated() {
        return generated;
    }

    public PhysicalPlan child() {
        return child;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new GenerateExec(generator, outer, generated, children.get(0));
    }

    @Override
    public List<Expression> expressions() {
        return List.of(generator);
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new GenerateExec(expressions.get(0), outer, generated, child);
    }

    @Override
    protected List<?> fields() {
        return List.of(generator, outer, generated);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return concat(child.output(), generated);
    }

    @Override
    Pipeline start(OperatorRun run) {
        Supplier<Evaluator> generators = run.compile(generator, child.output());
        return run.open(child).then(downstream -> {
            Evaluator evaluator = generators.get();
            return batch ->
                    unnest(batch, (ArrayVector) evaluator.evaluate(batch).flat(), downstream);
        });
    }

    private void unnest(Batch batch, ArrayVector arrays, BatchConsumer downstream) {
        List<FlatVector> fields = fieldsOf((StructVector) arrays.elements());
        int padding = arrays.elements().size();
        var rows = new int[Batch.TARGET_ROWS];
        var elements = new int[Batch.TARGET_ROWS];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            int length = arrays.isNull(row) ? 0 : arrays.lengths()[row];
            for (int i = 0; i < (outer ? Math.max(1, length) : length); i++) {
                rows[count] = row;
                elements[count++] = length == 0 ? padding : arrays.starts()[row] + i;
                if (count == rows.length) {
                    downstream.accept(joined(batch, rows.clone(), fields, elements.clone(), count));
                    count = 0;
                }
            }
        }
        downstream.accept(joined(batch, rows, fields, elements, count));
    }

    /** The generated columns; for an outer generator, with a NULL after the last element. */
    private List<FlatVector> fieldsOf(StructVector structs) {
        return IntStream.range(0, generated.size())
                .mapToObj(structs::field)
                .map(field -> {
                    if (!outer) {
                        return field;
                    }
                    VectorBuilder padded = VectorBuilder.of(field.type(), structs.size() + 1);
                    padded.appendAll(field.select(Selections.sequence(0, structs.size()), structs.size()));
                    padded.appendNull();
                    return padded.build();
                })
                .toList();
    }

    private static Batch joined(Batch batch, int[] rows, List<FlatVector> fields, int[] elements, int count) {
        return batch.select(rows, count)
                .append(new Batch(
                        count,
                        fields.stream()
                                .map(field -> field.select(elements, count))
                                .toList()));
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        if (child.outputSet().contains(column)) {
            target.accept(child, column);
        }
    }
}
