package dev.graftsql.engine.catalog.column;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.cast.Casts;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.format.file.PartitionNames;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Cast;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Partition values as the catalog and folder names have them, which is text, and as queries do. */
public final class PartitionValues {
    private PartitionValues() {}

    /** A table's partition columns, with their declared types. */
    public static StructType schema(Table table) {
        List<StructField> fields = table.schema().fields();
        return new StructType(
                fields.subList(fields.size() - table.partitionColumns().size(), fields.size()));
    }

    /** A table's other columns, which its files hold. */
    public static StructType dataSchema(Table table) {
        return new StructType(table.schema()
                .fields()
                .subList(0, table.schema().size() - table.partitionColumns().size()));
    }

    public static String text(@Nullable Object value, DataType type, ZoneId zone) {
        String text = value == null
                ? ""
                : String.valueOf(Casts.value(value, CharTypes.erase(type), AtomicType.STRING, Cast.Mode.LEGACY, zone));
        return text.isEmpty() ? Partition.NULL_VALUE : text;
    }

    /** The boxed values of a stored partition. */
    public static List<@Nullable Object> parse(List<String> texts, StructType columns, ZoneId zone) {
        List<@Nullable Object> values = new ArrayList<>(texts.size());
        for (String text : texts) {
            StructField column = columns.field(values.size());
            Object value = text.equals(Partition.NULL_VALUE)
                    ? null
                    : Casts.value(
                            Bytes.of(text), AtomicType.STRING, CharTypes.erase(column.type()), Cast.Mode.TRY, zone);
            if (value == null && !text.equals(Partition.NULL_VALUE)) {
                throw new GraftException(
                        "INVALID_PARTITION_VALUE",
                        "The partition " + name(columns.names(), texts) + " has a value that is no "
                                + column.type().sql() + ".");
            }
            values.add(CharTypes.fit(value, column.type(), false));
        }
        return values;
    }

    /** {@code a=1/b=2}, escaped so that it is a relative path of one folder for each column. */
    public static String name(List<String> columns, List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(index -> PartitionNames.folder(columns.get(index), values.get(index)))
                .collect(Collectors.joining("/"));
    }

    /** Where a partition is unless it was given a location. */
    public static String defaultLocation(Table table, List<String> values) {
        return values.isEmpty() ? table.location() : table.location() + "/" + name(table.partitionColumns(), values);
    }

    public static boolean hasOwnFormat(Partition partition) {
        return partition.hiveStorage() != null || !partition.options().isEmpty();
    }
}
