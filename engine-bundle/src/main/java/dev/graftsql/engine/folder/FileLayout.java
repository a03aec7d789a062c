package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.column.ColumnDefaults;
import dev.graftsql.engine.catalog.column.ColumnTypes;
import dev.graftsql.engine.catalog.column.PartitionValues;
import dev.graftsql.engine.format.FileFormats;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.table.RowOrder;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's files are written.
 *
 * @param schema the columns that the files hold; a batch of the table has these, then the partition columns
 * @param rowsPerFile 0 for no limit
 */
record FileLayout(
        FileFormat format, FormatOptions options, StructType schema, StructType partitionSchema, long rowsPerFile) {

    /** Throws if the format cannot hold the table's columns. */
    static FileLayout of(StatementFolders folders, Table table, TableFormat format) {
        // In JSON, a key that is left out would read as the column's default rather than as NULL.
        boolean hasDefaults = table.schema().fields().stream()
                .anyMatch(column -> column.metadata().containsKey(ColumnDefaults.EXISTING));
        FormatOptions options = format.with(hasDefaults ? Map.of("ignoreNullFields", "false") : Map.of())
                .forWriting(folders);
        StructType schema = ColumnTypes.readable(PartitionValues.dataSchema(table));
        format.format().checkWritable(schema, options);
        long bySetting = folders.catalog().settings().get(CatalogSettings.ROWS_PER_FILE);
        return new FileLayout(
                format.format(),
                options,
                schema,
                PartitionValues.schema(table),
                Math.max(0, options.getInt("maxRecordsPerFile", (int) Math.min(Integer.MAX_VALUE, bySetting))));
    }

    /** Whether the files are a table's text, which only Graft's writer checks by reading it back. */
    boolean needsOwnWriter() {
        return options.table().isPresent()
                && FileFormats.builtIn().contains(format)
                && !format.name().equals("parquet");
    }

    /** The order that gives each partition one file, when the first partition columns are constant. */
    RowOrder order(int constantColumns) {
        return constantColumns == partitionSchema.size()
                ? RowOrder.OF_QUERY
                : RowOrder.clusteredBy(partitionSchema.names());
    }

    /** The partition of a batch whose rows all have one. */
    List<String> partitionOf(Batch rows) {
        return IntStream.range(0, partitionSchema.size())
                .mapToObj(index -> text(rows.column(schema.size() + index).get(0), partitionSchema.field(index)))
                .toList();
    }

    /** A table must give back what was put in, and a folder's name cannot say every value. */
    private String text(@Nullable Object value, StructField column) {
        String text = PartitionValues.text(value, column.type(), options.zone());
        if (value != null
                && options.table().isPresent()
                && !value.equals(PartitionValues.parse(List.of(text), StructType.of(column), options.zone())
                        .getFirst())) {
            throw new GraftException(
                    "INVALID_PARTITION_VALUE",
                    "A value of the partition column " + Identifiers.quote(column.name()) + " would be read back as "
                            + (text.equals(Partition.NULL_VALUE)
                                    ? "NULL. Store NULL in its place, as nullif(" + column.name() + ", '') does."
                                    : "another, since a folder's name cannot hold it exactly."));
        }
        return text;
    }
}
