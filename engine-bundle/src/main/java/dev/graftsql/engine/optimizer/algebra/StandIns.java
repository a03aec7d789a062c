package dev.graftsql.engine.optimizer.algebra;

import dev.graftsql.engine.evaluation.ExpressionCompiler;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.In;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.Not;
import dev.graftsql.expression.Or;
import dev.graftsql.expression.OuterReference;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.function.Binding;
import dev.graftsql.function.CallVariant;
import dev.graftsql.function.Implementation;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.physical.Evaluator;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes, for a term that can fail, a safe one that can run ahead of it on rows that the term itself may not see. */
public final class StandIns {
    private static final SqlFunction TRIAL = SqlFunction.scalar("trial")
            .help("Whether a condition holds, or NULL if it fails.")
            .bind(_ -> {
                throw GraftException.internal("Only the optimizer makes trials.");
            });

    private StandIns() {}

    /** A term that drops the rows that this one drops, and keeps those on which it fails; null if there is none. */
    public static @Nullable Expression of(Expression term) {
        Expression tolerant = tolerant(term);
        if (Predicates.isSafe(tolerant)) {
            return new Coalesce(List.of(tolerant, Literal.TRUE));
        }
        boolean readsOnlyItsRow = !term.contains(SubqueryExpression.class) && !term.contains(OuterReference.class);
        return readsOnlyItsRow && term.isDeterministic() ? new Coalesce(List.of(trial(term), Literal.TRUE)) : null;
    }

    /** The whole term as one call, which suits any term, but of which nothing can be estimated. */
    private static Expression trial(Expression term) {
        List<Attribute> columns = List.copyOf(term.references());
        Supplier<Evaluator> evaluators =
                ExpressionCompiler.evaluator(new Coalesce(List.of(term, Literal.FALSE)), columns);
        Binding binding = Binding.stateful(AtomicType.BOOLEAN, _ -> evaluators.get()::evaluate)
                .orNull()
                .with(Trait.DETERMINISTIC, Trait.CANNOT_FAIL)
                .withVariant(new CallVariant.NullOnError(term));
        return new Call(TRIAL, TRIAL.name(), binding, List.<Expression>copyOf(columns));
    }

    /** The expression with NULL in place of each error, but for those where the NULL could become an answer, as in IS NULL. */
    private static Expression tolerant(Expression expression) {
        if (!Predicates.canFail(expression)) {
            return expression;
        }
        return switch (expression) {
            case CaseWhen cases ->
                new CaseWhen(
                        cases.conditions(),
                        cases.results().stream().map(StandIns::tolerant).toList(),
                        cases.otherwise() == null ? null : tolerant(cases.otherwise()));
            case And _, Or _, Not _, In _ -> expression.mapChildren(StandIns::tolerant);
            default -> orNull(expression.propagatesNull() ? expression.mapChildren(StandIns::tolerant) : expression);
        };
    }

    private static Expression orNull(Expression node) {
        return switch (node) {
            case Cast cast
            when cast.mode() == Cast.Mode.ANSI && !cast.isTotal() && !isNested(cast.type()) ->
                new Cast(cast.child(), cast.type(), Cast.Mode.TRY, cast.zone(), false);
            case Call call
            when !call.binding().has(Trait.CANNOT_FAIL)
                    && call.binding().implementation() instanceof Implementation.Batches ->
                new Call(
                        call.function(),
                        call.name(),
                        call.binding()
                                .orNull()
                                .with(Trait.CANNOT_FAIL)
                                .withVariant(new CallVariant.NullOnError(
                                        call.binding().variant())),
                        call.arguments());
            default -> node;
        };
    }

    /** A tolerant cast to such a type puts its NULLs inside the value. */
    private static boolean isNested(DataType type) {
        return type instanceof ArrayType || type instanceof MapType || type instanceof StructType;
    }
}
