package dev.graftsql.function;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.expression.TableArgument;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.DataType;
import dev.graftsql.type.TypeSet;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call that is being bound. It is valid for its statement only. */
public interface CallSite {
    /** The name that was called, in lower case. */
    String name();

    /** The arguments, cast to the parameters' types, with named ones in place and defaults filled in. */
    List<Expression> arguments();

    /** For a function that {@linkplain SqlFunction.Builder#takesAnyNames takes any names}: those of the last arguments, as written. */
    default List<String> argumentNames() {
        return List.of();
    }

    default int count() {
        return arguments().size();
    }

    default DataType type(int index) {
        return arguments().get(index).type();
    }

    default List<DataType> types() {
        return arguments().stream().map(Expression::type).toList();
    }

    default boolean isConstant(int index) {
        return arguments().get(index).isFoldable();
    }

    /** The boxed value of an argument that must be constant; if it is not, the call is refused. */
    @Nullable
    Object constant(int index);

    /**
     * The resolved query of a table function's argument {@code TABLE(...)}, for its plan to build on. Any other argument is
     * refused, and so is a partitioned table: a function that honours partitions reads the {@link TableArgument} itself.
     */
    default LogicalPlan table(int index) {
        if (arguments().get(index) instanceof TableArgument table
                && !table.singlePartition()
                && table.partitionKeys().isEmpty()) {
            return table.plan();
        }
        throw mismatch("UNEXPECTED_INPUT_TYPE", "Argument " + (index + 1) + " must be TABLE(...), without partitions.");
    }

    /** The named arguments of a table function that match no parameter, as constants, by lower-case name. */
    Map<String, Literal> options();

    /** The type that a constant argument spells, as {@code from_json} takes it: columns or a type, in SQL or in JSON. */
    @Experimental
    default DataType schema(int index) {
        throw GraftException.unsupported("a schema in this call of " + name());
    }

    boolean isDistinct();

    boolean ignoresNulls();

    /** The keys of WITHIN GROUP. An accumulator gets their values after those of the arguments, and sorts by itself. */
    List<SortOrder> withinGroup();

    SessionContext session();

    default boolean ansi() {
        return session().settings().ansi();
    }

    default ZoneId zone() {
        return session().settings().zone();
    }

    /** The type to which the dialect widens these types where they meet, as in COALESCE; NULL's type for none. */
    Optional<DataType> commonType(List<DataType> types);

    /** The member of the set to which the dialect implicitly casts the type, which is itself if it is a member. */
    Optional<DataType> coerce(DataType type, TypeSet target);

    /** Resolves an expression built from the arguments: it binds built-in functions and adds the casts that are needed. */
    Expression resolve(Expression expression);

    /** The error {@code DATATYPE_MISMATCH.reason} for this call, to be thrown. */
    GraftException mismatch(String reason, String message);
}
