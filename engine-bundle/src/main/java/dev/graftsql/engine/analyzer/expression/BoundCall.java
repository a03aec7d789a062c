package dev.graftsql.engine.analyzer.expression;

import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.coercion.CollationPrecedence;
import dev.graftsql.engine.format.detect.LentText;
import dev.graftsql.engine.function.collation.CollatedCall;
import dev.graftsql.engine.function.json.FormatArguments;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Lambda;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.expression.UnresolvedFunction;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.format.FormatCall;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.function.Binding;
import dev.graftsql.function.CallVariant;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.type.DataType;
import dev.graftsql.type.TypeSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One call as its function's declaration sees it. It notes which of the call's clauses the declaration asks about: a clause
 * that it never asks about is one that it does not support.
 */
final class BoundCall implements FormatCall {
    private final SqlFunction function;
    private final String name;
    private final UnresolvedFunction written;
    private final Environment environment;
    private final NotedSettings settings;
    private final List<Expression> arguments = new ArrayList<>();
    private final Map<String, Literal> options = new LinkedHashMap<>();
    private final List<SortOrder> withinGroup = new ArrayList<>();
    private final Set<Trait> notedTraits = ConcurrentHashMap.newKeySet();
    private @Nullable CollatedCall collated;
    private List<String> argumentNames = List.of();
    private boolean askedName;
    private boolean askedNulls;
    private boolean askedOrder;

    BoundCall(SqlFunction function, UnresolvedFunction written, Environment environment) {
        this.function = function;
        this.name = written.nameParts().getLast().toLowerCase(Locale.ROOT);
        this.written = written;
        this.environment = environment;
        this.settings = new NotedSettings(environment.session().settings());
    }

    SqlFunction function() {
        return function;
    }

    /** The name that was called; unlike {@link #name}, this is not noted. */
    String calledName() {
        return name;
    }

    List<SortOrder> orderKeys() {
        return withinGroup;
    }

    /** The arguments as the function is to get them, which differs where a built-in one is given collated strings. */
    List<Expression> underCollations(List<Expression> given) {
        if (!CollationPrecedence.appliesTo(given) || !environment.session().isBuiltIn(function)) {
            return given;
        }
        collated = new CollatedCall(function, given);
        return collated.arguments(this);
    }

    /** The finished call, with the body and the type that its collation calls for. */
    Expression finish(Expression plain) {
        return collated == null
                ? plain
                : collated.typed(plain instanceof Call call ? collated.finish(call, this) : plain);
    }

    void addArgument(Expression argument, SqlFunction.Parameter parameter) {
        Optional<DataType> type = coerce(argument.type(), parameter.types());
        arguments.add(argument);
        if (type.isEmpty()) {
            throw mismatch(
                    "UNEXPECTED_INPUT_TYPE",
                    "The argument " + parameter.name() + " must be "
                            + parameter.types().name() + ", but " + argument.sql() + " is "
                            + argument.type().sql() + ".");
        }
        arguments.set(arguments.size() - 1, cast(argument, type.get()));
    }

    void nameArguments(List<String> names) {
        argumentNames = List.copyOf(names);
    }

    @Override
    public List<String> argumentNames() {
        return argumentNames;
    }

    void addOption(String key, Expression value) {
        options.put(key, new Literal(evaluate(value), value.type()));
    }

    /** Asks the declaration, and casts the arguments and keys as it says. */
    Binding bind() {
        Binding binding = function.bind(this);
        if (written.ignoreNulls() && !askedNulls) {
            throw FunctionCalls.unsupportedClause(name, "IGNORE NULLS");
        }
        if (!withinGroup.isEmpty() && !askedOrder) {
            throw FunctionCalls.unsupportedClause(name, "WITHIN GROUP");
        }
        List<DataType> types = binding.argumentTypes();
        for (int i = 0; i < Math.min(types.size(), arguments.size() + withinGroup.size()); i++) {
            if (i < arguments.size()) {
                arguments.set(i, cast(arguments.get(i), types.get(i)));
            } else {
                SortOrder key = withinGroup.get(i - arguments.size());
                withinGroup.set(i - arguments.size(), key.withChild(cast(key.child(), types.get(i))));
            }
        }
        String directions = withinGroup.isEmpty()
                ? ""
                : withinGroup.stream()
                        .map(key -> key.ascending() + " " + key.nullsFirst())
                        .collect(Collectors.joining());
        return binding.with(notedTraits.toArray(Trait[]::new))
                .withVariant(new CallVariant(
                        List.of(binding.variant(), askedName ? name : "", directions),
                        ansi(),
                        zone(),
                        settings.asked(),
                        written.ignoreNulls()));
    }

    @Override
    public String name() {
        askedName = true;
        return name;
    }

    @Override
    public List<Expression> arguments() {
        return Collections.unmodifiableList(arguments);
    }

    @Override
    public int count() {
        return arguments.size();
    }

    @Override
    public DataType type(int index) {
        return arguments.get(index).type();
    }

    @Override
    public boolean isConstant(int index) {
        return arguments.get(index).isFoldable();
    }

    @Override
    public @Nullable Object constant(int index) {
        return evaluate(arguments.get(index));
    }

    @Override
    public Map<String, Literal> options() {
        return Collections.unmodifiableMap(options);
    }

    @Override
    public FormatOptions formatOptions(int index) {
        return FormatArguments.options(this, index).withText(LentText::new);
    }

    @Override
    public DataType schema(int index) {
        return FormatArguments.schema(this, index);
    }

    @Override
    public boolean isDistinct() {
        return written.distinct();
    }

    @Override
    public boolean ignoresNulls() {
        askedNulls = true;
        return written.ignoreNulls();
    }

    @Override
    public List<SortOrder> withinGroup() {
        askedOrder = true;
        return List.copyOf(withinGroup);
    }

    @Override
    public SessionContext session() {
        return new NotedSession(environment.session(), settings, notedTraits);
    }

    @Override
    public Optional<DataType> commonType(List<DataType> types) {
        return environment.coercion().commonType(types);
    }

    @Override
    public Optional<DataType> coerce(DataType type, TypeSet target) {
        return environment.coercion().implicitCast(type, target);
    }

    @Override
    public Expression resolve(Expression expression) {
        return ExpressionResolver.ofGenerated(environment).resolve(expression);
    }

    @Override
    public GraftException mismatch(String reason, String message) {
        return new GraftException("DATATYPE_MISMATCH." + reason, "Cannot resolve " + written.sql() + ": " + message);
    }

    private @Nullable Object evaluate(Expression value) {
        if (value instanceof Literal literal) {
            return literal.value();
        }
        if (!value.isFoldable()) {
            throw mismatch("NON_FOLDABLE_INPUT", value.sql() + " must be a constant.");
        }
        return session().evaluate(value);
    }

    private Expression cast(Expression argument, DataType type) {
        return argument instanceof Lambda lambda
                ? lambda.withBody(environment.cast(lambda.body(), type))
                : environment.cast(argument, type);
    }
}
