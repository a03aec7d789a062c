package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Literal;
import dev.graftsql.format.FileSet;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.TimeType;
import dev.graftsql.type.VariantType;
import dev.graftsql.value.Bytes;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.iceberg.Schema;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Iceberg's types as Graft's. */
final class SqlTypes {
    static final String DEFAULT = "CURRENT_DEFAULT";

    private SqlTypes() {}

    /** The columns with their ids, by which the engine tells a column from an earlier one of its name. */
    static StructType of(Schema schema) {
        return struct(schema.asStruct(), (field, converted) -> withId(converted, field));
    }

    /** For a catalog's record: without ids, and without the columns of a table that Graft cannot read. */
    static StructType plain(Schema schema) {
        try {
            return struct(schema.asStruct(), (_, converted) -> converted);
        } catch (GraftException unreadable) {
            return StructType.of();
        }
    }

    /** With the defaults that an INSERT applies. */
    static StructType declared(Schema schema) {
        return struct(
                schema.asStruct(),
                (field, converted) -> field.writeDefault() == null
                        ? withId(converted, field)
                        : withId(converted, field).withMetadata(DEFAULT, literal(field, converted.type())));
    }

    /** For reading files, of which some may come from before the table, and have names in place of ids. */
    static StructType toRead(Types.StructType columns, @Nullable NameMapping mapping) {
        return struct(columns, (field, converted) -> {
            if (mapping == null) {
                return withId(converted, field);
            }
            MappedField mapped = mapping.find(field.fieldId());
            return withId(converted, field)
                    .withMetadata(FileSet.NAMES_WITHOUT_IDS, mapped == null ? "" : String.join("\0", mapped.names()));
        });
    }

    /** For writing files, in which elements, keys and values have ids too. */
    static StructType toWrite(Schema schema) {
        return struct(
                schema.asStruct(),
                (field, converted) -> withInnerIds(withId(converted, field), FileSet.FIELD_ID, field.type()));
    }

    private static StructField withInnerIds(StructField field, String key, Type type) {
        if (Set.of(Type.TypeID.UUID, Type.TypeID.FIXED, Type.TypeID.UNKNOWN).contains(type.typeId())) {
            throw GraftException.unsupported("writing the column " + field.name() + " of the Iceberg type " + type);
        }
        StructField result = field;
        if (type.isListType() || type.isMapType()) {
            for (NestedField part : type.asNestedType().fields()) {
                String inner = key + "." + part.name();
                result = withInnerIds(result.withMetadata(inner, Integer.toString(part.fieldId())), inner, part.type());
            }
        }
        return result;
    }

    private static StructField withId(StructField converted, NestedField field) {
        return converted.withMetadata(FileSet.FIELD_ID, Integer.toString(field.fieldId()));
    }

    private static String literal(NestedField field, DataType type) {
        Object value = Cells.toSql(field.type(), field.writeDefault());
        return switch (value) {
            case Long micros when type == AtomicType.TIMESTAMP -> "timestamp_micros(" + micros + "L)";
            case Double number -> "CAST('" + number + "' AS " + type.sql() + ")";
            // What a quote or a backslash means in a literal depends on the session's settings.
            case Bytes text
            when type.isString() && text.toString().matches("(?s).*['\\\\$].*") ->
                "CAST(" + new Literal(text, AtomicType.BINARY).sql() + " AS STRING)";
            case null, default -> new Literal(value, type).sql();
        };
    }

    private static StructType struct(
            Types.StructType struct, BiFunction<NestedField, StructField, StructField> finish) {
        return new StructType(struct.fields().stream()
                .map(field -> finish.apply(
                        field,
                        new StructField(
                                field.name(),
                                type(field.type(), finish),
                                field.isOptional(),
                                field.doc() == null ? Map.of() : Map.of(StructField.COMMENT, field.doc()))))
                .toList());
    }

    private static DataType type(Type type, BiFunction<NestedField, StructField, StructField> finish) {
        return switch (type) {
            case Types.BooleanType _ -> AtomicType.BOOLEAN;
            case Types.IntegerType _ -> AtomicType.INT;
            case Types.LongType _ -> AtomicType.LONG;
            case Types.FloatType _ -> AtomicType.FLOAT;
            case Types.DoubleType _ -> AtomicType.DOUBLE;
            case Types.DateType _ -> AtomicType.DATE;
            case Types.TimeType _ -> TimeType.MICROSECONDS;
            case Types.TimestampType time -> time.shouldAdjustToUTC() ? AtomicType.TIMESTAMP : AtomicType.TIMESTAMP_NTZ;
            case Types.StringType _, Types.UUIDType _ -> AtomicType.STRING;
            case Types.BinaryType _, Types.FixedType _ -> AtomicType.BINARY;
            case Types.DecimalType decimal -> new DecimalType(decimal.precision(), decimal.scale());
            case Types.VariantType _ -> VariantType.VARIANT;
            case Types.UnknownType _ -> AtomicType.NULL;
            case Types.StructType struct -> struct(struct, finish);
            case Types.ListType list -> new ArrayType(type(list.elementType(), finish), list.isElementOptional());
            case Types.MapType map ->
                new MapType(type(map.keyType(), finish), type(map.valueType(), finish), map.isValueOptional());
            default -> throw GraftException.unsupported("the Iceberg type " + type);
        };
    }
}
