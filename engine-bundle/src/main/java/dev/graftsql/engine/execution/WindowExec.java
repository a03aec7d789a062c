package dev.graftsql.engine.execution;

import dev.graftsql.engine.evaluation.Constants;
import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.schedule.Chunks;
import dev.graftsql.engine.execution.schedule.Mapping;
import dev.graftsql.engine.execution.sort.SortKey;
import dev.graftsql.engine.execution.sort.Sorter;
import dev.graftsql.engine.execution.window.WindowInput;
import dev.graftsql.engine.execution.window.WindowReader;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.expression.UnresolvedFunction;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.expression.WindowFrame;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Source;
import dev.graftsql.type.Storage;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds a column for each item, an alias of a window call. All the calls have the same partitioning and order. */
public final class WindowExec extends BuiltInExec {
    private final List<NamedExpression> items;
    private final PhysicalPlan child;

    public WindowExec(List<? extends NamedExpression> items, PhysicalPlan child) {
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

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new WindowExec(items, children.get(0));
    }

    @Override
    public List<Expression> expressions() {
        return List.copyOf(items);
    }

    @Override
    protected PhysicalPlan withExpressions(List<Expression> expressions) {
        return new WindowExec(NamedExpression.keepNames(items, expressions), child);
    }

    @Override
    protected List<?> fields() {
        return List.of(items);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return concat(child.output(), attributesOf(items));
    }

    @Override
    Pipeline start(OperatorRun run) {
        WindowCall first = callOf(items.getFirst());
        var columns = new InputColumns(child.output());
        List<SortKey> partition = columns.sortKeys(first.partitionBy().stream()
                .map(key -> new SortOrder(key, true))
                .toList());
        List<SortKey> order = columns.sortKeys(first.orderBy());
        List<WindowInput> calls = items.stream()
                .map(item -> input(callOf(item), columns, run.session()))
                .toList();
        var windows = new WindowReader.Windows(columns.types(), partition, order, calls);
        var sorter = new Sorter(columns.types(), concat(partition, order), run.memory, run.tasks());
        run.run(run.project(run.open(child), columns.expressions(), child.output()), sorter.sink());
        Source computed = () -> {
            List<Source.Split> sorted = sorter.sorted(partition.size());
            List<Source.Split> whole = partition.isEmpty() ? List.of(() -> Chunks.chain(sorted)) : sorted;
            return whole.stream()
                    .<Source.Split>map(split -> () -> new WindowReader(split.open(), windows, run.memory, run.tasks()))
                    .toList();
        };
        int[] kept = IntStream.concat(
                        IntStream.range(0, child.output().size()),
                        IntStream.of(Selections.sequence(windows.types().size(), items.size())))
                .toArray();
        return thenRelease(
                Pipeline.of(computed).then(new Mapping(() -> batch -> batch.project(kept))), sorter::release);
    }

    private static WindowCall callOf(NamedExpression item) {
        return (WindowCall) ((Alias) item).child();
    }

    private static WindowInput input(WindowCall call, InputColumns columns, SessionContext session) {
        WindowFrame frame = call.frame();
        return new WindowInput(
                Grouping.input(call.binding(), call.arguments(), call.filter(), columns),
                frame.unit(),
                edge(call, frame.lower(), frame.lowerOffset(), columns, session),
                edge(call, frame.upper(), frame.upperOffset(), columns, session));
    }

    private static WindowInput.Edge edge(
            WindowCall call,
            WindowFrame.Bound bound,
            @Nullable Expression offset,
            InputColumns columns,
            SessionContext session) {
        if (offset == null) {
            return new WindowInput.Edge(bound, 0, -1);
        }
        boolean backwards = bound == WindowFrame.Bound.PRECEDING;
        if (call.frame().unit() == WindowFrame.Unit.ROWS) {
            long rows = (Long) Objects.requireNonNull(Constants.evaluate(offset));
            return new WindowInput.Edge(bound, backwards ? -rows : rows, -1);
        }
        SortOrder key = call.orderBy().getFirst();
        Expression shifted = session.resolve(
                UnresolvedFunction.of(backwards == key.ascending() ? "-" : "+", key.child(), offset),
                List.copyOf(key.references()));
        return new WindowInput.Edge(
                bound,
                0,
                columns.positionOf(
                        shifted.type().storage() == Storage.DECIMAL
                                ? shifted
                                : Cast.implicit(shifted, key.type(), session.settings())));
    }

    @Override
    void traceColumn(Attribute column, BiConsumer<PhysicalPlan, Attribute> target) {
        if (callOf(items.getFirst()).partitionBy().contains(column)) {
            target.accept(child, column);
        }
    }
}
