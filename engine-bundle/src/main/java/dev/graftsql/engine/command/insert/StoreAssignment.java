package dev.graftsql.engine.command.insert;

import dev.graftsql.engine.cast.Casts;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.CharTypes;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.command.Columns;
import dev.graftsql.engine.format.detect.GuessedTypes;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.setting.Settings;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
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
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Fits a query's column to the table column that stores it, with Spark's checks. */
record StoreAssignment(TableName table, Settings settings, boolean byName) {
    UnaryOperator<Vector> converter(DataType given, StructField column) {
        DataType to = CharTypes.erase(column.type());
        DataType from = byName ? inOrderOf(given, to, column.name()) : given;
        check(from, to, column.name());
        boolean legacy = settings.get(CatalogSettings.STORE_ASSIGNMENT) == CatalogSettings.StoreAssignment.LEGACY;
        UnaryOperator<Vector> cast = from.equals(to)
                ? UnaryOperator.identity()
                : GuessedTypes.mayCut(from, column)
                        ? GuessedTypes.exactConverter(from, column, settings.zone())
                        : Casts.converter(from, to, legacy ? Cast.Mode.LEGACY : Cast.Mode.ANSI, settings.zone());
        boolean limited = CharTypes.hasLimit(column.type());
        boolean reordered = !from.equals(given);
        return values -> {
            try {
                Vector stored = cast.apply(
                        reordered
                                ? Vector.of(
                                        from,
                                        IntStream.range(0, values.size())
                                                .<@Nullable Object>mapToObj(
                                                        row -> reorder(values.get(row), given, from))
                                                .toList())
                                : values);
                return limited ? CharTypes.fit(stored, column.type(), true) : stored;
            } catch (GraftException e) {
                boolean overflow =
                        e.condition().equals("CAST_OVERFLOW") || e.condition().startsWith("NUMERIC_VALUE_OUT_OF_RANGE");
                throw !overflow
                        ? e
                        : new GraftException(
                                "CAST_OVERFLOW_IN_TABLE_INSERT",
                                "A value of type " + from.sql() + " is out of range for the " + to.sql() + " column "
                                        + Identifiers.quote(column.name()) + " of " + table
                                        + ". With try_cast it is stored as NULL.",
                                e);
            }
        };
    }

    /** The conversion as an expression, unless it moves the fields of a struct or must be checked. */
    Optional<Expression> cast(Expression value, StructField column) {
        DataType to = CharTypes.erase(column.type());
        if (GuessedTypes.mayCut(value.type(), column)
                || (byName && !inOrderOf(value.type(), to, column.name()).equals(value.type()))) {
            return Optional.empty();
        }
        boolean legacy = settings.get(CatalogSettings.STORE_ASSIGNMENT) == CatalogSettings.StoreAssignment.LEGACY;
        return Optional.of(
                value.type().equals(to)
                        ? value
                        : new Cast(value, to, legacy ? Cast.Mode.LEGACY : Cast.Mode.ANSI, settings.zone(), false));
    }

    private void check(DataType from, DataType to, String path) {
        if (from instanceof StructType given && to instanceof StructType wanted) {
            requireSameSize(given, wanted, path);
            for (int index = 0; index < wanted.size(); index++) {
                check(
                        given.field(index).type(),
                        wanted.field(index).type(),
                        path + "." + wanted.field(index).name());
            }
        } else if (from instanceof ArrayType given && to instanceof ArrayType wanted) {
            check(given.elementType(), wanted.elementType(), path + ".element");
        } else if (from instanceof MapType given && to instanceof MapType wanted) {
            check(given.keyType(), wanted.keyType(), path + ".key");
            check(given.valueType(), wanted.valueType(), path + ".value");
        } else if (!isAllowed(from, to)) {
            throw incompatible(
                    "CANNOT_SAFELY_CAST",
                    "the column " + path + " is " + to.sql() + ", and the query gives " + from.sql() + ". Add a CAST");
        }
    }

    private boolean isAllowed(DataType from, DataType to) {
        return from.equals(to)
                || from == AtomicType.NULL
                || switch (settings.get(CatalogSettings.STORE_ASSIGNMENT)) {
                    case ANSI -> Casts.canStore(from, to);
                    case LEGACY -> Casts.canCast(from, to, Cast.Mode.LEGACY);
                    case STRICT -> Casts.canUpCast(from, to);
                };
    }

    private void requireSameSize(StructType given, StructType wanted, String path) {
        if (given.size() != wanted.size()) {
            throw incompatible(
                    given.size() < wanted.size() ? "STRUCT_MISSING_FIELDS" : "EXTRA_STRUCT_FIELDS",
                    "the struct " + path + " has the fields " + wanted.names() + ", and the query gives "
                            + given.names());
        }
    }

    /** The given type with each struct's fields in the order in which the wanted type has their names. */
    private DataType inOrderOf(DataType from, DataType to, String path) {
        if (from instanceof StructType given && to instanceof StructType wanted) {
            requireSameSize(given, wanted, path);
            return new StructType(wanted.fields().stream()
                    .map(field -> {
                        int index = Columns.indexOf(given.names(), field.name(), settings);
                        if (index < 0) {
                            throw incompatible(
                                    "CANNOT_FIND_DATA", "the query gives nothing for " + path + "." + field.name());
                        }
                        return given.field(index)
                                .withType(
                                        inOrderOf(given.field(index).type(), field.type(), path + "." + field.name()));
                    })
                    .toList());
        }
        if (from instanceof ArrayType given && to instanceof ArrayType wanted) {
            return new ArrayType(inOrderOf(given.elementType(), wanted.elementType(), path), given.containsNull());
        }
        if (from instanceof MapType given && to instanceof MapType wanted) {
            return new MapType(
                    inOrderOf(given.keyType(), wanted.keyType(), path),
                    inOrderOf(given.valueType(), wanted.valueType(), path),
                    given.valueContainsNull());
        }
        return from;
    }

    private static @Nullable Object reorder(@Nullable Object value, DataType from, DataType to) {
        if (value == null || from.equals(to)) {
            return value;
        }
        if (value instanceof MapValue map && from instanceof MapType given && to instanceof MapType wanted) {
            return new MapValue(
                    map.keys().stream()
                            .map(key -> Objects.requireNonNull(reorder(key, given.keyType(), wanted.keyType())))
                            .toList(),
                    reorderAll(map.values(), given.valueType(), wanted.valueType()));
        }
        if (from instanceof ArrayType given && to instanceof ArrayType wanted) {
            return reorderAll((List<?>) value, given.elementType(), wanted.elementType());
        }
        List<@Nullable Object> fields = new ArrayList<>();
        for (StructField field : ((StructType) to).fields()) {
            int index = ((StructType) from).indexOf(field.name());
            fields.add(reorder(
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
            reordered.add(reorder(value, from, to));
        }
        return reordered;
    }

    GraftException incompatible(String kind, String reason) {
        return new GraftException(
                "INCOMPATIBLE_DATA_FOR_TABLE." + kind, "Cannot write to " + table + ": " + reason + ".");
    }
}
