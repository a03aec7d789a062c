package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.expression.WindowFrame;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.function.Binding;
import dev.graftsql.function.CallVariant;
import dev.graftsql.function.Implementation;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.connect.proto.Expression.Window.WindowFrame.FrameBoundary;
import org.apache.spark.connect.proto.Expression.Window.WindowFrame.FrameType;
import org.jspecify.annotations.Nullable;

/** Translates bound calls. A built-in function is Spark's of the same name, with its result pinned to the type that Graft derived. */
final class Calls {
    private static final Map<String, String> NULL_ON_ERROR =
            Map.of("+", "try_add", "-", "try_subtract", "*", "try_multiply", "/", "try_divide", "%", "try_mod");
    private static final Set<String> GENERATORS_WITH_OUTER = Set.of("explode", "posexplode", "inline");

    private final SessionContext session;
    private final Expressions expressions;

    Calls(SessionContext session, Expressions expressions) {
        this.session = session;
        this.expressions = expressions;
    }

    static boolean hasInstant(Expression expression) {
        return expression.type().exists(type -> type == AtomicType.TIMESTAMP);
    }

    static boolean isStandInUnknownToSpark(Call call) {
        return call.binding().variant() instanceof CallVariant.NullOnError
                && !(call.arguments().size() == 2 && NULL_ON_ERROR.containsKey(call.name()));
    }

    SparkColumn scalar(Call call) {
        check(call.function(), call.name(), call.binding());
        List<Expression> arguments = call.arguments();
        if (call.binding().implementation() instanceof Implementation.Expansion expansion) {
            return expressions.of(expansion.expand().apply(arguments));
        }
        String name = call.name();
        if (call.binding().variant() instanceof CallVariant.NullOnError) {
            name = arguments.size() == 2 ? NULL_ON_ERROR.get(name) : null;
            if (name == null) {
                throw new Untranslatable("Spark has no form of " + call.name() + " that gives NULL for an error");
            }
        }
        List<SparkColumn> sent = arguments(arguments, call.type());
        SparkColumn value = switch (name) {
            case "$subscript" -> sent.get(0).extract(sent.get(1));
            case "$fields" ->
                expressions.field(
                        sent.getFirst(),
                        (StructType) ((ArrayType) arguments.getFirst().type()).elementType(),
                        ((Long) Objects.requireNonNull(session.evaluate(arguments.get(1)))).intValue());
            case "-" -> SparkColumn.call(sent.size() == 1 ? "negative" : name, sent, false);
            case "+" -> SparkColumn.call(sent.size() == 1 ? "positive" : name, sent, false);
            default -> {
                if (name.startsWith("$")) {
                    throw new Untranslatable("Spark has no function " + name.substring(1) + " of this form");
                }
                yield SparkColumn.call(name, sent, false);
            }
        };
        // A cast would hide from Spark that a map of options is written out.
        return name.equals("map") && !sent.isEmpty() ? value : value.typed(call.type());
    }

    /** Spark narrows a bare integer constant that meets a decimal, which would change the scale of the result. */
    private List<SparkColumn> arguments(List<Expression> arguments, DataType result) {
        return arguments.stream()
                .map(argument -> result instanceof DecimalType && argument instanceof Literal
                        ? expressions.of(argument).typed(argument.type())
                        : expressions.of(argument))
                .toList();
    }

    SparkColumn generator(Expression generator, boolean outer) {
        if (!(generator instanceof Call call) || call.function().kind() != SqlFunction.Kind.GENERATOR) {
            return SparkColumn.call(outer ? "inline_outer" : "inline", expressions.of(generator));
        }
        check(call.function(), call.name(), call.binding());
        boolean addsOuter = outer && !call.binding().has(Trait.OUTER);
        if (addsOuter && !GENERATORS_WITH_OUTER.contains(call.name())) {
            throw new Untranslatable("Spark has no outer form of " + call.name());
        }
        return SparkColumn.call(call.name() + (addsOuter ? "_outer" : ""), expressions.all(call.arguments()), false);
    }

    SparkColumn aggregate(AggregateCall call) {
        check(call.function(), call.name(), call.binding());
        if (!call.withinGroup().isEmpty()) {
            throw new Untranslatable("Spark Connect has no WITHIN GROUP");
        }
        return SparkColumn.call(
                        call.name(),
                        groupArguments(call.name(), call.binding(), call.arguments(), call.filter()),
                        call.distinct())
                .typed(call.type());
    }

    SparkColumn window(WindowCall call) {
        check(call.function(), call.name(), call.binding());
        SparkColumn function = SparkColumn.call(
                call.name(), groupArguments(call.name(), call.binding(), call.arguments(), call.filter()), false);
        return SparkColumn.build(to -> {
                    var window = to.getWindowBuilder()
                            .setWindowFunction(function.message())
                            .addAllPartitionSpec(SparkColumn.messages(expressions.all(call.partitionBy())));
                    call.orderBy()
                            .forEach(key -> window.addOrderSpec(
                                    expressions.of(key.child()).ordered(key.ascending(), key.nullsFirst())));
                    if (call.orderBy().isEmpty() && call.function().kind() == SqlFunction.Kind.WINDOW) {
                        // The optimizer numbers rows in no order, where Spark insists on one.
                        window.addOrderSpec(Literals.TRUE.ordered(true, true));
                    }
                    if (!call.binding().has(Trait.FRAMELESS)) {
                        WindowFrame frame = call.frame();
                        window.getFrameSpecBuilder()
                                .setFrameType(
                                        frame.unit() == WindowFrame.Unit.ROWS
                                                ? FrameType.FRAME_TYPE_ROW
                                                : FrameType.FRAME_TYPE_RANGE)
                                .setLower(boundary(frame.lower(), frame.lowerOffset()))
                                .setUpper(boundary(frame.upper(), frame.upperOffset()));
                    }
                })
                .typed(call.type());
    }

    private FrameBoundary.Builder boundary(WindowFrame.Bound bound, @Nullable Expression offset) {
        FrameBoundary.Builder boundary = FrameBoundary.newBuilder();
        return switch (bound) {
            case UNBOUNDED_PRECEDING, UNBOUNDED_FOLLOWING -> boundary.setUnbounded(true);
            case CURRENT_ROW -> boundary.setCurrentRow(true);
            case PRECEDING ->
                boundary.setValue(SparkColumn.call("negative", expressions.of(Objects.requireNonNull(offset)))
                        .message());
            case FOLLOWING ->
                boundary.setValue(expressions.of(Objects.requireNonNull(offset)).message());
        };
    }

    /** The protocol has neither FILTER, which becomes NULL arguments, nor IGNORE NULLS, which becomes a last argument. */
    private List<SparkColumn> groupArguments(
            String name, Binding binding, List<Expression> arguments, @Nullable Expression filter) {
        List<SparkColumn> sent = new ArrayList<>(expressions.all(arguments));
        boolean counts = name.equals("count");
        if (counts && sent.isEmpty()) {
            sent.add(Literals.ONE);
        }
        if (filter != null) {
            if (!counts && !binding.has(Trait.NULL_IN_NULL_OUT)) {
                throw new Untranslatable("Spark Connect has no FILTER for " + name);
            }
            for (int index = 0; index < sent.size(); index++) {
                if (index == 0 || !arguments.get(index).isFoldable()) {
                    sent.set(index, SparkColumn.call("when", expressions.of(filter), sent.get(index)));
                }
            }
        }
        if (binding.variant() instanceof CallVariant variant && variant.ignoresNulls()) {
            if (name.equals("lag") || name.equals("lead")) {
                if (sent.size() == 2) {
                    sent.add(Literals.of(null, binding.type()));
                }
            } else if (!name.equals("nth_value")) {
                sent.subList(1, sent.size()).clear();
            }
            sent.add(Literals.TRUE);
        }
        return sent;
    }

    private void check(SqlFunction function, String name, Binding binding) {
        if (!session.isBuiltIn(function)) {
            throw new Untranslatable("the function " + name + " exists only in Graft");
        }
        if (!binding.has(Trait.DETERMINISTIC)) {
            throw new Untranslatable("the function " + name + " is not deterministic");
        }
        Object variant =
                binding.variant() instanceof CallVariant.NullOnError tolerant ? tolerant.variant() : binding.variant();
        if (variant instanceof CallVariant bound
                && (bound.ansi() != session.settings().ansi()
                        || !bound.zone().equals(session.settings().zone()))) {
            throw new Untranslatable("a call of " + name + " has another time zone or ANSI mode than the session");
        }
        if (variant instanceof CallVariant bound) {
            bound.settings().forEach((key, text) -> {
                if (!text.equalsIgnoreCase(session.settings().get(key).orElse(""))) {
                    throw new Untranslatable("a call of " + name + " has another " + key + " than the session");
                }
            });
        }
    }
}
