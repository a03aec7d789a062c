package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableStatistics;
import dev.graftsql.engine.cast.Casts;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.catalog.column.ColumnTypes;
import dev.graftsql.engine.catalog.column.PartitionValues;
import dev.graftsql.engine.format.FileSource;
import dev.graftsql.engine.text.StableDigest;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Cast;
import dev.graftsql.format.FileSet;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.Statistics;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableHandle;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import dev.graftsql.value.Values;
import dev.graftsql.vector.Batch;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a catalog's table. Partitions are pruned by their names, before any record is fetched or file listed, and
 * a table that cannot be read is refused only when it is scanned, so that a plugin's strategy may read it instead.
 */
abstract class FolderScan implements TableHandle {
    /** High, since building a hash table on a large input costs more than probing with a small one. */
    private static final long GUESSED_ROWS_PER_PARTITION = 100_000;

    final TableListing listing;
    private final Table table;
    private final StructType schema;

    FolderScan(TableListing listing) {
        this.listing = listing;
        this.table = listing.context().table();
        this.schema = ColumnTypes.readable(table.schema());
    }

    @Override
    public TableContext context() {
        return listing.context();
    }

    /** A digest of the definition and of the files' names, sizes and times, which follows other programs' writes too. */
    @Override
    public Optional<String> version() {
        if (!isSupported()) {
            return Optional.empty();
        }
        listing.noteScan();
        List<Optional<String>> versions =
                listing.allSources().stream().map(FileSource::version).toList();
        return versions.contains(Optional.<String>empty())
                ? Optional.empty()
                : Optional.of(StableDigest.of(table.schema(), versions));
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public String description() {
        return table.provider();
    }

    @Override
    public List<StructField> metadataColumns() {
        return listing.metadataColumns(schema);
    }

    @Override
    public Optional<FileSet> files() {
        Optional<FileSet> files = listing.storedFiles();
        if (files.isPresent()) {
            // Another engine may read them, and a write that rests on that must notice a commit meanwhile.
            listing.noteScan();
        }
        return files;
    }

    @Override
    public boolean isSupported() {
        return listing.isReadable();
    }

    @Override
    public List<String> partitionColumns() {
        return PartitionValues.schema(table).names();
    }

    @Override
    public Statistics statistics() {
        TableStatistics analyzed = table.statistics();
        Long rows = analyzed == null ? null : analyzed.rowCount();
        if (analyzed != null && rows != null) {
            Map<String, ColumnStatistics> columns = new HashMap<>();
            for (StructField field : schema.fields()) {
                TableStatistics.Column column = analyzed.columns().get(field.name());
                if (column != null) {
                    columns.put(
                            field.name(),
                            new ColumnStatistics(
                                    bound(column.min(), field.type()),
                                    bound(column.max(), field.type()),
                                    optional(column.nullCount()),
                                    optional(column.distinctCount())));
                }
            }
            return new Statistics(OptionalLong.of(rows), OptionalLong.of(analyzed.sizeInBytes()), columns);
        }
        try {
            return table.partitionColumns().isEmpty()
                    ? listing.openWhole().stream()
                            .findFirst()
                            .map(FileSource::statistics)
                            .orElse(Statistics.UNKNOWN)
                    : guessFromPartitionNames(analyzed);
        } catch (GraftException reportedByTheScan) {
            return Statistics.UNKNOWN;
        }
    }

    /** Looking at the files would list partitions that the query never reads. */
    private Statistics guessFromPartitionNames(@Nullable TableStatistics analyzed) {
        StructType declared = PartitionValues.schema(table);
        List<List<@Nullable Object>> partitions = listing.partitionValues().stream()
                .map(texts -> PartitionValues.parse(texts, declared, listing.zone()))
                .toList();
        Map<String, ColumnStatistics> columns = new HashMap<>();
        for (int index = 0; index < declared.size(); index++) {
            TreeSet<Object> values = new TreeSet<>(Values::compare);
            for (List<@Nullable Object> partition : partitions) {
                Optional.ofNullable(partition.get(index)).ifPresent(values::add);
            }
            if (!values.isEmpty()) {
                columns.put(
                        declared.field(index).name(),
                        new ColumnStatistics(
                                values.first(), values.last(), OptionalLong.empty(), OptionalLong.of(values.size())));
            }
        }
        return analyzed != null
                ? new Statistics(OptionalLong.empty(), OptionalLong.of(analyzed.sizeInBytes()), columns)
                : new Statistics(
                        OptionalLong.of(partitions.size() * GUESSED_ROWS_PER_PARTITION), OptionalLong.empty(), columns);
    }

    private static @Nullable Object bound(@Nullable String text, DataType type) {
        return text == null || !Casts.canCast(AtomicType.STRING, type, Cast.Mode.TRY)
                ? null
                : Casts.value(Bytes.of(text), AtomicType.STRING, type, Cast.Mode.TRY, ZoneOffset.UTC);
    }

    private static OptionalLong optional(@Nullable Long number) {
        return number == null ? OptionalLong.empty() : OptionalLong.of(number);
    }

    @Override
    public long countPartitions(ScanRequest request) {
        return table.partitionColumns().isEmpty() ? 0 : prune(request).size();
    }

    @Override
    public Source scan(ScanRequest request) {
        // The filters that a join builds are ready only when the stage starts.
        Supplier<List<FileSource>> files =
                table.partitionColumns().isEmpty() ? listing::openWhole : () -> listing.open(prune(request));
        listing.requireReadable();
        listing.noteScan();
        ScanRequest own =
                new ScanRequest(request.columns(), request.outputWidth(), request.filters(), listing.settings());
        return () -> files.get().stream()
                .flatMap(source -> source.scan(own).splits().stream())
                .toList();
    }

    private List<List<String>> prune(ScanRequest request) {
        List<List<String>> selected = listing.partitionValues();
        StructType declared = PartitionValues.schema(table);
        List<String> names = declared.names();
        Batch values = null;
        for (ScanFilter filter : request.filters()) {
            int[] columns = IntStream.of(filter.columns())
                    .map(column -> names.indexOf(request.columns().field(column).name()))
                    .toArray();
            if (selected.isEmpty() || IntStream.of(columns).anyMatch(column -> column < 0)) {
                continue;
            }
            if (values == null) {
                values = Batch.of(
                        CharTypes.erase(declared).types(),
                        selected.stream()
                                .map(texts -> PartitionValues.parse(texts, declared, listing.zone()))
                                .toList());
            }
            int[] rows = new int[values.size()];
            try {
                int count = filter.newSelector().select(values.project(columns), rows);
                values = values.select(rows, count);
                selected =
                        IntStream.of(rows).limit(count).mapToObj(selected::get).toList();
            } catch (GraftException e) {
                // The partition that fails may have no row that reaches this filter. If it has, the scan fails.
                if (!filter.canFail()) {
                    throw e;
                }
            }
        }
        return selected;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FolderScan that && context().equals(that.context());
    }

    @Override
    public int hashCode() {
        return context().hashCode();
    }
}
