package dev.graftsql.examples.sparkoffload.translate;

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
import dev.graftsql.expression.Lambda;
import dev.graftsql.expression.LambdaVariable;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.Not;
import dev.graftsql.expression.Or;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.expression.StoredValue;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.spark.connect.proto.Expression.Cast.EvalMode;
import org.apache.spark.connect.proto.SubqueryExpression.SubqueryType;

/** Translates the expressions of one node, and gathers the subqueries that they name. */
final class Expressions {
    /** With the limit on a plan's height, this keeps a message within the nesting that the server accepts. */
    private static final int MAX_DEPTH = 100;

    private final SessionContext session;
    private final Function<LogicalPlan, SparkFrame> plans;
    private final Calls calls;
    private final Map<Long, SparkFrame> subqueries = new LinkedHashMap<>();
    private final Map<Expression, SparkColumn> computed = new HashMap<>();
    private int depth;

    Expressions(SessionContext session, Function<LogicalPlan, SparkFrame> plans) {
        this.session = session;
        this.plans = plans;
        this.calls = new Calls(session, this);
    }

    /** A column's name in Spark, which owes nothing to what a user called it. */
    static String nameOf(NamedExpression column) {
        return "c" + column.id();
    }

    static SparkColumn column(NamedExpression column) {
        return SparkColumn.named(nameOf(column));
    }

    Calls calls() {
        return calls;
    }

    /** From now on, the expression is read from the column of this name. */
    void computedAs(Expression expression, String name) {
        computed.put(expression, SparkColumn.named(name));
    }

    SparkColumn subquery(SparkFrame plan, SubqueryType type) {
        long id = NamedExpression.newId();
        subqueries.put(id, plan);
        return SparkColumn.subquery(id, type);
    }

    /** The frame, with the subqueries that were translated since the last call. */
    SparkFrame complete(SparkFrame frame) {
        SparkFrame completed = frame.referring(subqueries);
        subqueries.clear();
        return completed;
    }

    /** A select list, with each column once. */
    List<SparkColumn> items(List<? extends NamedExpression> items) {
        Set<Long> seen = new HashSet<>();
        return items.stream()
                .filter(item -> seen.add(item.id()))
                .map(item -> of(item).as(nameOf(item)))
                .toList();
    }

    List<SparkColumn> all(List<? extends Expression> expressions) {
        return expressions.stream().map(this::of).toList();
    }

    SparkColumn of(Expression expression) {
        SparkColumn known = computed.get(expression);
        if (known != null) {
            return known;
        }
        if (++depth > MAX_DEPTH) {
            throw new Untranslatable("an expression nests more than " + MAX_DEPTH + " deep");
        }
        SparkColumn translated = switch (expression) {
            case Attribute attribute -> column(attribute);
            case Alias alias -> of(alias.child());
            case Literal literal -> Literals.of(literal.value(), literal.type());
            case Cast cast -> cast(cast);
            case StoredValue stored -> StoredValues.of(stored, of(stored.child()));
            case And _ -> chain("and", all(expression.children()));
            case Or _ -> chain("or", all(expression.children()));
            case Not _ -> call("not", expression);
            case IsNull _ -> call("isnull", expression);
            case In in -> call("in", in);
            case Coalesce _ -> call("coalesce", expression);
            case Comparison comparison -> call(comparison.operator().symbol(), comparison);
            case CaseWhen choice -> choice(choice);
            case GetField field ->
                field(of(field.child()), (StructType) field.child().type(), field.ordinal());
            case Lambda lambda ->
                of(lambda.body())
                        .lambda(lambda.parameters().stream()
                                .map(parameter -> "v" + parameter.id())
                                .toList());
            case LambdaVariable variable -> SparkColumn.variable("v" + variable.id());
            case ScalarSubquery scalar ->
                subquery(
                        plans.apply(scalar.plan())
                                .select(List.of(column(scalar.plan().output().getFirst()))),
                        SubqueryType.SUBQUERY_TYPE_SCALAR);
            case Call call -> calls.scalar(call);
            case WindowCall call -> calls.window(call);
            default -> throw new Untranslatable("Spark has no " + expression.nodeName() + " expression");
        };
        depth--;
        return translated;
    }

    /** Spark finds a field by its name alone. */
    SparkColumn field(SparkColumn value, StructType struct, int ordinal) {
        String name = struct.field(ordinal).name();
        if (struct.names().stream()
                        .filter(other -> session.settings().sameName(name, other))
                        .count()
                > 1) {
            throw new Untranslatable("a struct has two fields of one name");
        }
        return value.extract(Literals.text(name));
    }

    private SparkColumn call(String function, Expression node) {
        return SparkColumn.call(function, all(node.children()), false);
    }

    private static SparkColumn chain(String operator, List<SparkColumn> terms) {
        int half = terms.size() / 2;
        return half == 0
                ? terms.getFirst()
                : SparkColumn.call(
                        operator,
                        chain(operator, terms.subList(0, half)),
                        chain(operator, terms.subList(half, terms.size())));
    }

    private SparkColumn choice(CaseWhen choice) {
        List<SparkColumn> arguments = new ArrayList<>();
        for (int index = 0; index < choice.conditions().size(); index++) {
            arguments.add(of(choice.conditions().get(index)));
            arguments.add(of(choice.results().get(index)));
        }
        Optional.ofNullable(choice.otherwise()).map(this::of).ifPresent(arguments::add);
        return SparkColumn.call("when", arguments, false);
    }

    private SparkColumn cast(Cast cast) {
        if (!cast.zone().equals(session.settings().zone())
                && (Calls.hasInstant(cast) || Calls.hasInstant(cast.child()))) {
            throw new Untranslatable("a cast has another time zone than the session");
        }
        return of(cast.child())
                .cast(
                        cast.type(),
                        switch (cast.mode()) {
                            case SESSION -> EvalMode.EVAL_MODE_UNSPECIFIED;
                            case ANSI -> EvalMode.EVAL_MODE_ANSI;
                            case LEGACY -> EvalMode.EVAL_MODE_LEGACY;
                            case TRY -> EvalMode.EVAL_MODE_TRY;
                        });
    }
}
