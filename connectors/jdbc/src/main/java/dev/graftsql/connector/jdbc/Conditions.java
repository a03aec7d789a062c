package dev.graftsql.connector.jdbc;

import dev.graftsql.JavaValues;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Call;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.In;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.Not;
import dev.graftsql.expression.Or;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.TypeSet;
import dev.graftsql.value.Bytes;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts conditions into a database's SQL, where that gives the same TRUE, FALSE or NULL for every row. */
record Conditions(Dialect dialect, Map<String, Column> columns, SessionContext session) {
    /** It also holds of the rows whose values are not of their columns' types, so that they are seen and refused. */
    Optional<Sql> of(Expression condition) {
        return translate(condition).map(sql -> {
            List<Sql> alternatives = new ArrayList<>(List.of(sql));
            for (Attribute attribute : condition.references()) {
                column(attribute)
                        .filter(this::isComparable)
                        .flatMap(dialect::misfits)
                        .ifPresent(misfits -> alternatives.add(Sql.of(misfits)));
            }
            return condition instanceof IsNull ? sql : Sql.join("OR", alternatives);
        });
    }

    private Optional<Sql> translate(Expression condition) {
        return switch (condition) {
            case And and -> all(and.children()).map(terms -> Sql.join("AND", terms));
            case Or or -> all(or.children()).map(terms -> Sql.join("OR", terms));
            case Not not -> translate(not.child()).map(Sql::negated);
            case IsNull test ->
                column(test.child()).filter(dialect::testsNullExactly).map(this::isNull);
            case Attribute flag -> comparison(Comparison.equal(flag, Literal.TRUE));
            case Comparison comparison ->
                comparison(comparison.left() instanceof Literal ? comparison.mirrored() : comparison);
            case In in -> in(in);
            case Call call
            when call.name().equalsIgnoreCase("startswith") && session.isBuiltIn(call.function()) ->
                startsWith(call.arguments().getFirst(), call.arguments().getLast());
            default -> Optional.empty();
        };
    }

    private Optional<List<Sql>> all(List<Expression> terms) {
        List<Sql> translated =
                terms.stream().flatMap(term -> translate(term).stream()).toList();
        return translated.size() == terms.size() ? Optional.of(translated) : Optional.empty();
    }

    private Sql isNull(Column column) {
        return Sql.of(dialect.quote(column.name()) + " IS NULL");
    }

    private Optional<Sql> comparison(Comparison comparison) {
        return column(comparison.left())
                .filter(this::isComparable)
                .flatMap(column -> constant(comparison.right(), column).map(value -> switch (comparison.operator()) {
                    case EQUAL -> equality(column, Sql.of("= ?", value));
                    case NULL_SAFE_EQUAL ->
                        Sql.join(
                                "AND",
                                List.of(
                                        equality(column, Sql.of("= ?", value)),
                                        isNull(column).negated()));
                    case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                        Sql.of(bytewise(column) + " " + comparison.operator().symbol() + " ?", value);
                }));
    }

    private Optional<Sql> in(In in) {
        return column(in.value()).filter(this::isComparable).flatMap(column -> {
            List<Object> values = in.list().stream()
                    .flatMap(item -> constant(item, column).stream())
                    .toList();
            return values.isEmpty() || values.size() < in.list().size()
                    ? Optional.empty()
                    : Optional.of(equality(
                            column,
                            new Sql(
                                    "IN (" + String.join(", ", Collections.nCopies(values.size(), "?")) + ")",
                                    values)));
        });
    }

    /** As a range, since LIKE has its own ideas of case. */
    private Optional<Sql> startsWith(Expression text, Expression start) {
        if (start.type() != AtomicType.STRING
                || !(start instanceof Literal literal && literal.value() instanceof Bytes prefix)
                || prefix.length() == 0
                || prefix.byteAt(prefix.length() - 1) <= 0
                || prefix.byteAt(prefix.length() - 1) == Byte.MAX_VALUE) {
            return Optional.empty();
        }
        byte[] after = prefix.toArray();
        after[after.length - 1]++;
        return translate(new And(List.of(
                new Comparison(Comparison.Operator.GREATER_OR_EQUAL, text, start),
                new Comparison(Comparison.Operator.LESS, text, new Literal(Bytes.of(after), AtomicType.STRING)))));
    }

    /** Strings with equal bytes are equal under the column's own collation too, and that test can use its index. */
    private Sql equality(Column column, Sql test) {
        Sql plain = new Sql(dialect.quote(column.name()) + " " + test.text(), test.values());
        return column.natural() == AtomicType.STRING
                ? Sql.join("AND", List.of(plain, new Sql(bytewise(column) + " " + test.text(), test.values())))
                : plain;
    }

    private String bytewise(Column column) {
        return dialect.quote(column.name())
                + (column.natural() == AtomicType.STRING ? " COLLATE " + dialect.binaryCollation() : "");
    }

    private Optional<Column> column(Expression operand) {
        return switch (operand) {
            case Attribute attribute -> Optional.ofNullable(columns.get(attribute.name()));
            case Cast cast when cast.isTotal() && TypeSet.INTEGRAL.contains(cast.type()) -> column(cast.child());
            default -> Optional.empty();
        };
    }

    private boolean isComparable(Column column) {
        DataType type = column.type();
        DataType natural = column.natural();
        boolean keepsOrder = type.equals(natural)
                || TypeSet.INTEGRAL.contains(type) && TypeSet.INTEGRAL.contains(natural)
                || type == AtomicType.TIMESTAMP
                        && natural == AtomicType.TIMESTAMP_NTZ
                        && ZoneId.systemDefault().getRules().isFixedOffset();
        return keepsOrder && dialect.comparesExactly(column);
    }

    private Optional<Object> constant(Expression operand, Column column) {
        if (!(operand instanceof Literal literal)
                || literal.type() == AtomicType.STRING && !Fit.isText(literal.value())) {
            return Optional.empty();
        }
        return Optional.ofNullable(JavaValues.toJava(literal.value(), literal.type()))
                .<Object>map(value -> switch (value) {
                    case Float real -> real.doubleValue();
                    case Instant time -> Fit.to(column.natural(), time);
                    default -> value;
                })
                .filter(value -> !(value instanceof String text && text.indexOf(0) >= 0) && dialect.takes(value));
    }
}
