package dev.graftsql.engine.catalog.column;

import dev.graftsql.engine.cast.Casts;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The DEFAULT of a column, which is kept as SQL text in the column's metadata, under Spark's keys. */
public final class ColumnDefaults {
    /** What an INSERT stores when it gives no value. */
    public static final String CURRENT = TableStatement.CURRENT_DEFAULT;

    /** What a file that was written before the column existed reads as. */
    public static final String EXISTING = "EXISTS_DEFAULT";

    private ColumnDefaults() {}

    /** Checks a new column's default, if it has one, and records its present value for existing rows. */
    public static StructField declare(StructField column, SessionContext session) {
        if (!column.metadata().containsKey(CURRENT) || column.metadata().containsKey(EXISTING)) {
            return column;
        }
        Literal value = value(column, session);
        return column.withMetadata(EXISTING, SqlLiterals.of(value.value(), value.type()));
    }

    public static StructType declare(StructType columns, SessionContext session) {
        return new StructType(columns.fields().stream()
                .map(column -> declare(column, session))
                .toList());
    }

    /** By column name, what the rows from before a column was added have in it, where that is not NULL. */
    public static Map<String, Literal> ofExistingRows(StructType schema, Supplier<SessionContext> session) {
        Map<String, Literal> values = new HashMap<>();
        for (StructField column : schema.fields()) {
            String text = column.metadata().get(EXISTING);
            if (text != null) {
                values.put(column.name(), value(column.withMetadata(CURRENT, text), session.get()));
            }
        }
        values.values().removeIf(value -> value.value() == null);
        return values;
    }

    /** The value of a column that an INSERT leaves out. */
    public static Literal value(StructField column, SessionContext session) {
        DataType type = ColumnTypes.readable(column.type());
        String text = column.metadata().get(CURRENT);
        if (text == null) {
            return Literal.nullOf(type);
        }
        Expression parsed = session.parser().parseExpression(text);
        if (parsed.contains(SubqueryExpression.class)) {
            throw invalid("SUBQUERY_EXPRESSION", column, "it has a subquery", null);
        }
        Expression resolved;
        try {
            resolved = session.resolve(parsed, List.of());
        } catch (GraftException e) {
            throw invalid("UNRESOLVED_EXPRESSION", column, e.detail(), e);
        }
        if (!resolved.isFoldable()) {
            throw invalid("NOT_CONSTANT", column, "it is not a constant", null);
        }
        if (!Casts.canStore(resolved.type(), type)) {
            throw invalid(
                    "DATA_TYPE",
                    column,
                    "it is of type " + resolved.type().sql() + ", not "
                            + column.type().sql(),
                    null);
        }
        try {
            return new Literal(
                    CharTypes.fit(
                            Casts.value(
                                    session.evaluate(resolved),
                                    resolved.type(),
                                    type,
                                    Cast.Mode.ANSI,
                                    session.settings().zone()),
                            column.type(),
                            true),
                    type);
        } catch (GraftException e) {
            throw e.condition().equals("EXCEED_LIMIT_LENGTH") ? e : invalid("DATA_TYPE", column, e.detail(), e);
        }
    }

    private static GraftException invalid(String kind, StructField column, String reason, @Nullable Throwable cause) {
        return new GraftException(
                "INVALID_DEFAULT_VALUE." + kind,
                "The column " + Identifiers.quote(column.name()) + " cannot have the default "
                        + column.metadata().get(CURRENT) + ": " + reason + (reason.endsWith(".") ? "" : "."),
                cause);
    }
}
