package dev.graftsql.engine.cast;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.StoredValue;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.MapValue;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes a {@link StoredValue}. */
public final class StoredValues {
    private StoredValues() {}

    public static UnaryOperator<Vector> converter(StoredValue stored) {
        DataType given = stored.child().type();
        DataType from = stored.arranged();
        StructField column = stored.column();
        UnaryOperator<Vector> cast = from.equals(stored.type())
                ? UnaryOperator.identity()
                : GuessedTypes.mayCut(from, column)
                        ? GuessedTypes.exactConverter(from, column, stored.zone())
                        : Casts.converter(from, stored.type(), stored.mode(), stored.zone());
        boolean limited = CharTypes.hasLimit(column.type());
        boolean required = forbidsNull(column);
        return values -> {
            Vector converted;
            try {
                converted = cast.apply(from.equals(given) ? values : reorder(values, given, from));
            } catch (GraftException e) {
                throw e.condition().equals("CAST_OVERFLOW") || e.condition().startsWith("NUMERIC_VALUE_OUT_OF_RANGE")
                        ? new GraftException(
                                "CAST_OVERFLOW_IN_TABLE_INSERT",
                                "A value of type " + from.sql() + " is out of range for the "
                                        + stored.type().sql() + " column " + Identifiers.quote(column.name())
                                        + ". With try_cast it is stored as NULL.",
                                e)
                        : e;
            }
            if (required) {
                requireValues(converted, column);
            }
            return limited ? CharTypes.fit(converted, column.type(), true) : converted;
        };
    }

    /** Whether a column, or a field in it, is NOT NULL. */
    public static boolean forbidsNull(StructField column) {
        return !column.nullable() || hasRequiredField(column.type());
    }

    private static boolean hasRequiredField(DataType type) {
        return type.exists(part ->
                part instanceof StructType struct && struct.fields().stream().anyMatch(field -> !field.nullable()));
    }

    private static void requireValues(Vector values, StructField column) {
        boolean nested = hasRequiredField(column.type());
        for (int row = 0; row < values.size() && (nested || values.mayHaveNulls()); row++) {
            if (nested || values.isNull(row)) {
                requireValue(values.get(row), column.type(), column.nullable(), column.name());
            }
        }
    }

    private static void requireValue(@Nullable Object value, DataType type, boolean nullable, String path) {
        if (value == null && !nullable) {
            throw new GraftException(
                    "NOT_NULL_ASSERT_VIOLATION", "The column " + path + " is NOT NULL, and a row has no value for it.");
        }
        if (value instanceof List<?> fields && type instanceof StructType struct) {
            for (int index = 0; index < struct.size(); index++) {
                StructField field = struct.field(index);
                requireValue(fields.get(index), field.type(), field.nullable(), path + "." + field.name());
            }
        } else if (value instanceof List<?> elements && type instanceof ArrayType array) {
            elements.forEach(element -> requireValue(element, array.elementType(), true, path + ".element"));
        } else if (value instanceof MapValue entries && type instanceof MapType map) {
            entries.keys().forEach(key -> requireValue(key, map.keyType(), true, path + ".key"));
            entries.values().forEach(one -> requireValue(one, map.valueType(), true, path + ".value"));
        }
    }

    private static Vector reorder(Vector values, DataType from, DataType to) {
        return Vector.of(
                to,
                IntStream.range(0, values.size())
                        .<@Nullable Object>mapToObj(row -> reorderValue(values.get(row), from, to))
                        .toList());
    }

    private static @Nullable Object reorderValue(@Nullable Object value, DataType from, DataType to) {
        if (value == null || from.equals(to)) {
            return value;
        }
        if (value instanceof MapValue map && from instanceof MapType given && to instanceof MapType wanted) {
            return new MapValue(
                    map.keys().stream()
                            .map(key -> Objects.requireNonNull(reorderValue(key, given.keyType(), wanted.keyType())))
                            .toList(),
                    reorderAll(map.values(), given.valueType(), wanted.valueType()));
        }
        if (from instanceof ArrayType given && to instanceof ArrayType wanted) {
            return reorderAll((List<?>) value, given.elementType(), wanted.elementType());
        }
        List<@Nullable Object> fields = new ArrayList<>();
        for (StructField field : ((StructType) to).fields()) {
            int index = ((StructType) from).indexOf(field.name());
            fields.add(reorderValue(
                    ((List<?>) value).get(index),
                    ((StructType) from).field(index).type(),
                    field.type()));
        }
        return fields;
    }

    private static List<@Nullable Object> reorderAll(
            List<? extends @Nullable Object> values, DataType from, DataType to) {
        List<@Nullable Object> reordered = new ArrayList<>();
        for (Object value : values) {
            reordered.add(reorderValue(value, from, to));
        }
        return reordered;
    }
}
