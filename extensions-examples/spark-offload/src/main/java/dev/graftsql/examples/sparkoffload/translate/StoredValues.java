package dev.graftsql.examples.sparkoffload.translate;

import static dev.graftsql.examples.sparkoffload.translate.SparkColumn.call;

import dev.graftsql.expression.Cast;
import dev.graftsql.expression.StoredValue;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.CharType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.VarcharType;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.connect.proto.Expression.Cast.EvalMode;

/** Fits a value to the column that stores it, with the checks of an INSERT, which Spark does not make when it writes bare files. */
final class StoredValues {
    private static final Set<DataType> INTEGERS =
            Set.of(AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG);

    private final String column;
    private final EvalMode mode;

    private StoredValues(String column, EvalMode mode) {
        this.column = Identifiers.quote(column);
        this.mode = mode;
    }

    static SparkColumn of(StoredValue stored, SparkColumn given) {
        StructField declared = stored.column();
        DataType from = stored.child().type();
        if (!stored.arranged().equals(from)) {
            throw new Untranslatable("storing the rows moves the fields of a struct");
        }
        if (declared.type()
                .exists(type -> type instanceof StructType struct
                        && struct.fields().stream().anyMatch(field -> !field.nullable()))) {
            throw new Untranslatable("a field of a struct is NOT NULL");
        }
        if (declared.metadata().containsKey(StoredValue.EXACT)) {
            throw new Untranslatable("Graft checks that a column of a guessed type rounds no value");
        }
        StoredValues values = new StoredValues(
                declared.name(),
                stored.mode() == Cast.Mode.LEGACY ? EvalMode.EVAL_MODE_LEGACY : EvalMode.EVAL_MODE_ANSI);
        SparkColumn value = values.fit(given, from, declared.type());
        return (declared.nullable() ? value : values.required(value)).typed(stored.type());
    }

    static boolean hasLimit(DataType type) {
        return type.exists(part -> part instanceof CharType || part instanceof VarcharType);
    }

    private SparkColumn fit(SparkColumn value, DataType from, DataType to) {
        if (from == AtomicType.NULL || (from.sameType(to) && !hasLimit(to))) {
            return value;
        }
        if (from instanceof ArrayType given && to instanceof ArrayType wanted) {
            return value.transform(element -> fit(element, given.elementType(), wanted.elementType()));
        }
        if (from instanceof MapType given && to instanceof MapType wanted) {
            return call(
                    "map_from_arrays",
                    call("map_keys", value).transform(key -> fit(key, given.keyType(), wanted.keyType())),
                    call("map_values", value).transform(one -> fit(one, given.valueType(), wanted.valueType())));
        }
        if (from instanceof StructType given && to instanceof StructType wanted) {
            List<SparkColumn> fields = value.fields(given);
            SparkColumn struct = SparkColumn.struct(IntStream.range(0, fields.size())
                    .mapToObj(index -> fit(
                            fields.get(index),
                            given.field(index).type(),
                            wanted.field(index).type()))
                    .toList());
            return call("when", call("isnotnull", value), struct);
        }
        return switch (to) {
            case CharType padded ->
                call("rpad", limited(value, padded.length(), to), number(padded.length()), Literals.text(" "));
            case VarcharType bounded -> limited(value, bounded.length(), to);
            default -> converted(value, from, to);
        };
    }

    private SparkColumn required(SparkColumn value) {
        return call(
                "when",
                call("isnull", value),
                SparkColumn.error("NOT_NULL_ASSERT_VIOLATION", "The column " + column + " is NOT NULL."),
                value);
    }

    /** Only trailing spaces may be cut. */
    private SparkColumn limited(SparkColumn value, int length, DataType type) {
        SparkColumn text = value.cast(AtomicType.STRING, mode);
        return call(
                "when",
                call(">", call("length", call("rtrim", text)), number(length)),
                SparkColumn.error(
                        "EXCEED_LIMIT_LENGTH",
                        "A value does not fit in the " + type.sql() + " of the column " + column + "."),
                call("substring", text, Literals.ONE, number(length)));
    }

    private SparkColumn converted(SparkColumn value, DataType from, DataType to) {
        SparkColumn cast = value.cast(to, mode);
        if (mode == EvalMode.EVAL_MODE_LEGACY || !(INTEGERS.contains(to) || to instanceof DecimalType)) {
            return cast;
        }
        // As a decimal, NaN and the infinities are NULL rather than out of range.
        SparkColumn hasValue = to instanceof DecimalType && (from == AtomicType.FLOAT || from == AtomicType.DOUBLE)
                ? call("<", call("abs", value), Literals.of(Double.POSITIVE_INFINITY, AtomicType.DOUBLE))
                : call("isnotnull", value);
        return call(
                "when",
                call("and", hasValue, call("isnull", value.cast(to, EvalMode.EVAL_MODE_TRY))),
                SparkColumn.error(
                        "CAST_OVERFLOW_IN_TABLE_INSERT",
                        "A value of type " + from.sql() + " is out of range for the " + to.sql() + " column " + column
                                + ". With try_cast it is stored as NULL."),
                cast);
    }

    private static SparkColumn number(long value) {
        return Literals.of(value, AtomicType.INT);
    }
}
