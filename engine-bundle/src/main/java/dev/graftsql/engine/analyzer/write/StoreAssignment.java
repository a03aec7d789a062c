package dev.graftsql.engine.analyzer.write;

import dev.graftsql.engine.cast.Casts;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.cast.StoredValues;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.column.ColumnNames;
import dev.graftsql.engine.catalog.column.ColumnTypes;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.StoredValue;
import dev.graftsql.setting.Settings;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;

/** Fits a query's column to the table column that stores it, with Spark's checks. */
record StoreAssignment(TableName table, Settings settings, boolean byName) {
    NamedExpression column(Expression given, StructField column) {
        Expression stored = value(given, column);
        return new Alias(stored, column.name());
    }

    /** The value itself if it needs neither a cast nor a check. */
    Expression value(Expression given, StructField column) {
        DataType to = ColumnTypes.readable(column.type());
        DataType from = byName ? inOrderOf(given.type(), to, column.name()) : given.type();
        check(from, to, column.name());
        if (given.type().equals(to) && !CharTypes.hasLimit(column.type()) && !StoredValues.forbidsNull(column)) {
            return given;
        }
        boolean legacy = settings.get(CatalogSettings.STORE_ASSIGNMENT) == CatalogSettings.StoreAssignment.LEGACY;
        return new StoredValue(given, column, from, to, legacy ? Cast.Mode.LEGACY : Cast.Mode.ANSI, settings.zone());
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
                        int index = ColumnNames.indexOf(given.names(), field.name(), settings);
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

    private GraftException incompatible(String kind, String reason) {
        return new GraftException(
                "INCOMPATIBLE_DATA_FOR_TABLE." + kind, "Cannot write to " + table + ": " + reason + ".");
    }
}
