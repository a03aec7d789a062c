package dev.graftsql.engine.evaluation;

import dev.graftsql.engine.cast.Casts;
import dev.graftsql.engine.cast.StoredValues;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.GetField;
import dev.graftsql.expression.In;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.LambdaVariable;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.Not;
import dev.graftsql.expression.Or;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.expression.StoredValue;
import dev.graftsql.function.Implementation;
import dev.graftsql.function.Trait;
import dev.graftsql.physical.Evaluator;
import dev.graftsql.physical.Selector;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.ConstantVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.StructVector;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds one thread's tree of evaluators for some expressions over the same input. */
public final class ExpressionCompiler {
    private final Layout layout;
    private final int thread;
    private final Set<Expression> repeated;
    private final Map<Expression, Evaluator> shared = new HashMap<>();
    /** False beneath a node that is already computed once for each dictionary entry. */
    private boolean byEntryAllowed = true;

    private ExpressionCompiler(Layout layout, int thread, Set<Expression> repeated) {
        this.layout = layout;
        this.thread = thread;
        this.repeated = repeated;
    }

    public static Supplier<Evaluator> evaluator(Expression expression, List<Attribute> input) {
        return perThread(List.of(expression), input, compiler -> compiler.compile(expression));
    }

    public static Supplier<Selector> selector(Expression condition, List<Attribute> input) {
        return perThread(List.of(condition), input, compiler -> compiler.compileCondition(condition));
    }

    /** Computes a column for each expression. A part that several of them have is computed once. */
    public static Supplier<UnaryOperator<Batch>> projection(
            List<? extends Expression> expressions, List<Attribute> input) {
        return perThread(expressions, input, compiler -> {
            List<Evaluator> columns = compiler.compileAll(expressions);
            return batch -> evaluateAll(columns, batch);
        });
    }

    private static <T> Supplier<T> perThread(
            List<? extends Expression> expressions, List<Attribute> input, Function<ExpressionCompiler, T> build) {
        Layout layout = Layout.of(input);
        var seen = new HashSet<Expression>();
        var repeated = new HashSet<Expression>();
        expressions.forEach(expression -> findRepeated(expression, seen, repeated));
        var threads = new AtomicInteger();
        return () -> build.apply(new ExpressionCompiler(layout, threads.getAndIncrement(), repeated));
    }

    private static void findRepeated(Expression expression, Set<Expression> seen, Set<Expression> repeated) {
        if (expression.children().isEmpty()) {
            return;
        }
        if (seen.add(expression)) {
            expression.children().forEach(child -> findRepeated(child, seen, repeated));
        } else if (expression.isDeterministic()) {
            repeated.add(expression);
        }
    }

    static Batch evaluateAll(List<Evaluator> evaluators, Batch input) {
        var columns = new Vector[evaluators.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = evaluators.get(i).evaluate(input);
        }
        return new Batch(input.size(), columns);
    }

    List<Evaluator> compileAll(List<? extends Expression> expressions) {
        var evaluators = new ArrayList<Evaluator>(expressions.size());
        for (Expression expression : expressions) {
            evaluators.add(compile(expression));
        }
        return evaluators;
    }

    Evaluator compile(Expression expression) {
        if (!byEntryAllowed || repeated.isEmpty() || !repeated.contains(expression)) {
            return compileUnshared(expression);
        }
        Evaluator evaluator = shared.get(expression);
        if (evaluator == null) {
            evaluator = new LastResult(compileUnshared(expression));
            shared.put(expression, evaluator);
        }
        return evaluator;
    }

    Selector compileCondition(Expression condition) {
        Selector range = LongRange.selector(condition, this);
        if (range != null) {
            return range;
        }
        if (!(condition instanceof And || condition instanceof Or)) {
            return Selections.whereTrue(compile(condition));
        }
        int column = soleColumn(condition);
        if (column < 0) {
            return compileConnective(condition);
        }
        byEntryAllowed = false;
        Selector byRow = compileConnective(condition);
        var byEntry = new DictionaryEvaluator(Selections.asEvaluator(byRow), column, condition.canFail());
        byEntryAllowed = true;
        return (input, rows) -> {
            Vector known = byEntry.evaluateByEntry(input);
            return known == null ? byRow.select(input, rows) : Selections.trueRows(known, rows);
        };
    }

    private Selector compileConnective(Expression condition) {
        if (condition instanceof Or) {
            List<Expression> terms = Or.terms(condition);
            return new AnySelector(terms.stream().map(this::compileCondition).toList(), condition.canFail());
        }
        return new AllSelector(LongRange.merge(And.terms(condition)).stream()
                .map(this::compileCondition)
                .toList());
    }

    /** A compiler for the body of a lambda, whose input has the given columns and variables. */
    ExpressionCompiler nested(List<? extends Expression> input) {
        return new ExpressionCompiler(Layout.of(input), thread, Set.of());
    }

    private Evaluator compileUnshared(Expression expression) {
        int column = soleColumn(expression);
        if (column < 0) {
            return compileNode(expression);
        }
        byEntryAllowed = false;
        Evaluator evaluator = compileNode(expression);
        byEntryAllowed = true;
        return new DictionaryEvaluator(evaluator, column, expression.canFail());
    }

    /** The position of the only column that decides the expression's value, or -1. */
    private int soleColumn(Expression expression) {
        boolean suits = byEntryAllowed
                && !expression.children().isEmpty()
                && !(expression instanceof Alias || expression instanceof SortOrder)
                && expression.references().size() == 1
                && !expression.contains(LambdaVariable.class)
                && expression.isDeterministic()
                && expression.collect(Call.class).stream()
                        .noneMatch(call -> call.binding().has(Trait.EVERY_ROW));
        return suits ? layout.positionOf(expression.references().iterator().next()) : -1;
    }

    private Evaluator compileNode(Expression expression) {
        return switch (expression) {
            case Attribute _, LambdaVariable _ -> {
                int position = layout.positionOf(expression);
                yield batch -> batch.column(position);
            }
            case Literal literal -> {
                FlatVector value =
                        ConstantVector.of(literal.type(), literal.value(), 1).value();
                yield batch -> new ConstantVector(value, batch.size());
            }
            case Alias alias -> compile(alias.child());
            case SortOrder order -> compile(order.child());
            case Cast cast ->
                new KernelEvaluator(
                        cast,
                        Casts.kernel(cast.child().type(), cast.type(), cast.mode(), cast.zone()),
                        compileAll(cast.children()));
            case StoredValue stored -> mapping(stored.child(), StoredValues.converter(stored));
            case Call call -> compileCall(call);
            case Comparison comparison -> new ComparisonEvaluator(comparison, this);
            case And and -> LongRange.evaluator(and, this, new ConnectiveEvaluator(false, and.children(), this));
            case Or or -> new ConnectiveEvaluator(true, or.children(), this);
            case Not not -> mapping(not.child(), Truth::not);
            case IsNull test -> mapping(test.child(), Truth::isNull);
            case In in -> InEvaluator.of(in, this);
            case CaseWhen cases -> new CaseEvaluator(cases, this);
            case Coalesce coalesce -> new CoalesceEvaluator(coalesce, this);
            case GetField get -> mapping(get.child(), struct -> ((StructVector) struct.flat()).field(get.ordinal()));
            default ->
                throw new GraftException(
                                "UNSUPPORTED_FEATURE",
                                "The expression " + expression.sql() + " cannot be computed here.")
                        .at(expression.origin());
        };
    }

    private Evaluator mapping(Expression child, UnaryOperator<Vector> operation) {
        Evaluator operand = compile(child);
        return batch -> operation.apply(operand.evaluate(batch));
    }

    private Evaluator compileCall(Call call) {
        return switch (call.binding().implementation()) {
            case Implementation.Batches batches ->
                new KernelEvaluator(call, batches.kernels().apply(thread), compileAll(call.arguments()));
            case Implementation.Expansion expansion ->
                compile(expansion.expand().apply(call.arguments()));
            case Implementation.Lambdas lambdas -> new LambdaEvaluator(call, lambdas.kernel(), this);
            default ->
                throw GraftException.internal("The function " + call.name() + " is not bound as a scalar function.");
        };
    }

    /** Where each column and lambda variable is in the input. */
    private record Layout(Map<Expression, Integer> positions) {
        static Layout of(List<? extends Expression> input) {
            Map<Expression, Integer> positions = HashMap.newHashMap(input.size());
            for (int i = 0; i < input.size(); i++) {
                positions.putIfAbsent(input.get(i), i);
            }
            return new Layout(positions);
        }

        int positionOf(Expression column) {
            Integer position = positions.get(column);
            if (position == null) {
                throw GraftException.internal("The column " + column + " is not among " + positions.keySet() + ".");
            }
            return position;
        }
    }

    /** Lets every use of a repeated expression share one result for the same batch. */
    private static final class LastResult implements Evaluator {
        private final Evaluator evaluator;
        private @Nullable Batch input;
        private @Nullable Vector result;

        LastResult(Evaluator evaluator) {
            this.evaluator = evaluator;
        }

        @Override
        public Vector evaluate(Batch batch) {
            if (result == null || batch != input) {
                result = evaluator.evaluate(batch);
                input = batch;
            }
            return result;
        }
    }
}
