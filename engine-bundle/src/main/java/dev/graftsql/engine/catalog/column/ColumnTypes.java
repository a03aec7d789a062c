package dev.graftsql.engine.catalog.column;

import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;

/** The types that queries see of declared columns. */
public final class ColumnTypes {
    private ColumnTypes() {}

    /** Columns as queries see them: without CHAR and VARCHAR, and without NOT NULL, which other writers of files ignore. */
    public static StructType readable(StructType declared) {
        return CharTypes.erase((StructType) nullable(declared));
    }

    public static DataType readable(DataType declared) {
        return CharTypes.erase(nullable(declared));
    }

    /** Unlike {@link DataType#asNullable}, this keeps the comments of fields. */
    public static DataType nullable(DataType type) {
        return switch (type) {
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new StructField(field.name(), nullable(field.type()), true, field.metadata()))
                        .toList());
            case ArrayType array -> new ArrayType(nullable(array.elementType()));
            case MapType map -> new MapType(nullable(map.keyType()), nullable(map.valueType()));
            default -> type;
        };
    }
}
