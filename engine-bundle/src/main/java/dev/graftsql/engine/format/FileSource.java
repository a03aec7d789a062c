package dev.graftsql.engine.format;

import dev.graftsql.engine.format.detect.DetectedCsv;
import dev.graftsql.engine.format.detect.DetectedJson;
import dev.graftsql.engine.format.file.FilesAhead;
import dev.graftsql.engine.format.file.StatisticsSum;
import dev.graftsql.engine.format.parquet.ParquetFormat;
import dev.graftsql.engine.text.StableDigest;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileCache;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.SkippedRows;
import dev.graftsql.source.Statistics;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Files of one format as a table: their columns, then the partition columns that they do not have themselves. */
public final class FileSource implements TableSource {
    /** The most files whose statistics are read; those of the rest are taken to be like them. */
    private static final int SAMPLED_FILES = 64;

    private final String description;
    private final FileFormat format;
    private final StructType dataSchema;
    private final StructType partitionSchema;
    private final FileIndex index;
    private final FormatOptions options;
    private final StructType schema;
    private volatile @Nullable Statistics statistics;

    public FileSource(
            String description,
            FileFormat format,
            StructType dataSchema,
            StructType partitionSchema,
            List<FilePartition> partitions,
            FormatOptions options) {
        this(description, format, dataSchema, partitionSchema, new FileIndex.Listed(partitions), options);
    }

    public FileSource(
            String description,
            FileFormat format,
            StructType dataSchema,
            StructType partitionSchema,
            FileIndex index,
            FormatOptions options) {
        this.description = description;
        this.format = format;
        this.dataSchema = dataSchema;
        this.partitionSchema = partitionSchema;
        this.index = index;
        this.options = options;
        List<StructField> fields = new ArrayList<>(dataSchema.fields());
        for (StructField column : partitionSchema.fields()) {
            int overlap = dataSchema.indexOf(column.name());
            if (overlap < 0) {
                fields.add(column);
            } else {
                fields.set(overlap, column);
            }
        }
        this.schema = partitionSchema.size() == 0 ? dataSchema : new StructType(fields);
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public String description() {
        return description;
    }

    public FileFormat format() {
        return format;
    }

    public StructType dataSchema() {
        return dataSchema;
    }

    public StructType partitionSchema() {
        return partitionSchema;
    }

    public List<FilePartition> partitions() {
        return index.partitions(values -> true);
    }

    @Override
    public List<StructField> metadataColumns() {
        return FileMetadata.columns(format.givesPositions(), schema);
    }

    @Override
    public Optional<FileSet> files() {
        // These work out each file's layout from its content, which no format's name and options can say.
        if (format instanceof DetectedCsv || format instanceof DetectedJson) {
            return Optional.empty();
        }
        List<FileSet.Entry> entries = partitions().stream()
                .flatMap(partition -> partition.files().stream()
                        .map(file -> new FileSet.Entry(file, partition.values(), partition.skipped())))
                .toList();
        return Optional.of(
                new FileSet(format.name(), options.asMap(), dataSchema, partitionSchema, entries, matching()));
    }

    /** A digest of how the files are read, and of their names, sizes and times. */
    @Override
    public Optional<String> version() {
        List<Object> files = new ArrayList<>();
        for (FilePartition partition : partitions()) {
            if (partition.skipped() != SkippedRows.NONE) {
                return Optional.empty();
            }
            partition.files().forEach(FileSource::awaitNextTick);
            files.add(List.of(
                    partition.values(),
                    partition.files().stream().map(DataFile::status).toList()));
        }
        return Optional.of(StableDigest.of(format.name(), matching(), options.asMap(), schema, files));
    }

    /** Until the clock has ticked, a file can be written again and keep its time. What is read after that is what the time stands for. */
    private static void awaitNextTick(DataFile file) {
        while (file.status().tag().isEmpty()
                && Duration.between(file.modified(), Instant.now()).abs().compareTo(FileCache.CLOCK_TICK) <= 0) {
            LockSupport.parkNanos(FileCache.CLOCK_TICK.toNanos() / 4);
        }
    }

    private FileSet.Matching matching() {
        return format == ParquetFormat.byFieldId() ? FileSet.Matching.BY_FIELD_ID : FileSet.Matching.BY_NAME;
    }

    @Override
    public List<String> partitionColumns() {
        return partitionSchema.names();
    }

    @Override
    public long countPartitions(ScanRequest request) {
        if (partitionSchema.size() == 0) {
            return 0;
        }
        PartitionedScan scan = new PartitionedScan(request, partitionSchema);
        Set<List<@Nullable Object>> passing = new HashSet<>();
        index.partitions(values -> {
            if (scan.mayMatch(values)) {
                passing.add(values);
            }
            return false;
        });
        return passing.size();
    }

    @Override
    public Statistics statistics() {
        Statistics known = statistics;
        if (known == null) {
            known = estimate();
            statistics = known;
        }
        return known;
    }

    private Statistics estimate() {
        List<FilePartition> partitions = partitions();
        List<DataFile> files = partitions.stream()
                .flatMap(partition -> partition.files().stream())
                .filter(file -> file.size() > 0)
                .toList();
        long bytes = files.stream().mapToLong(DataFile::size).sum();
        List<Statistics> parts = new ArrayList<>();
        long sampledBytes = 0;
        List<DataFile> sample = IntStream.iterate(
                        0, i -> i < files.size(), i -> i + Math.ceilDiv(files.size(), SAMPLED_FILES))
                .mapToObj(files::get)
                .toList();
        FilesAhead.warm(sample, options, file -> {
            var _ = statisticsOf(file);
        });
        for (DataFile file : sample) {
            parts.add(statisticsOf(file));
            sampledBytes += file.size();
        }
        if (parts.stream().anyMatch(part -> part.rows().isEmpty())) {
            return new Statistics(OptionalLong.empty(), OptionalLong.of(bytes), Map.of());
        }
        if (files.size() == 1 && partitionSchema.size() == 0) {
            return parts.getFirst();
        }
        long rows = Math.round(
                parts.stream().mapToLong(part -> part.rows().orElseThrow()).sum()
                        * ((double) bytes / Math.max(1, sampledBytes)));
        Map<String, ColumnStatistics> columns = new HashMap<>();
        for (String name : dataSchema.names()) {
            ColumnStatistics sum = StatisticsSum.of(
                    parts.stream()
                            .map(part -> part.columns().getOrDefault(name, ColumnStatistics.UNKNOWN))
                            .toList(),
                    rows);
            columns.put(
                    name,
                    parts.size() == files.size()
                            ? sum
                            : new ColumnStatistics(null, null, OptionalLong.empty(), sum.distinctCount()));
        }
        for (int column = 0; column < partitionSchema.size(); column++) {
            columns.put(partitionSchema.field(column).name(), partitionStatistics(partitions, column));
        }
        return new Statistics(OptionalLong.of(rows), OptionalLong.of(bytes), columns);
    }

    private Statistics statisticsOf(DataFile file) {
        try {
            return format.statistics(file, dataSchema, options);
        } catch (GraftException unreadable) {
            // The query may prune this file; if not, the scan says what is wrong.
            return Statistics.UNKNOWN;
        }
    }

    private static ColumnStatistics partitionStatistics(List<FilePartition> partitions, int column) {
        TreeSet<Object> values = new TreeSet<>(Values::compare);
        partitions.forEach(
                partition -> Optional.ofNullable(partition.values().get(column)).ifPresent(values::add));
        return values.isEmpty()
                ? ColumnStatistics.UNKNOWN
                : new ColumnStatistics(
                        values.first(), values.last(), OptionalLong.empty(), OptionalLong.of(values.size()));
    }

    @Override
    public Source scan(ScanRequest request) {
        return () -> {
            Map<StructField, Function<DataFile, Object>> asked = fileConstants(request);
            List<StructField> constants = new ArrayList<>(partitionSchema.fields());
            constants.addAll(asked.keySet());
            PartitionedScan partitions = new PartitionedScan(request, partitionSchema);
            PartitionedScan scan =
                    asked.isEmpty() ? partitions : new PartitionedScan(request, new StructType(constants));
            SkippedFiles skipping = new SkippedFiles(options);
            List<Source.Split> splits = new ArrayList<>();
            List<FilePartition> chosen = index.partitions(partitions::mayMatch);
            List<DataFile> files = chosen.stream()
                    .flatMap(partition -> partition.files().stream())
                    .toList();
            FilesAhead.warm(files, options, format::prepare);
            FilesAhead ahead = new FilesAhead(format, files, request.columns().names());
            int number = -1;
            for (FilePartition partition : chosen) {
                for (DataFile file : partition.files()) {
                    number++;
                    options.checkCancelled();
                    List<@Nullable Object> values = new ArrayList<>(partition.values());
                    asked.values().forEach(value -> values.add(value.apply(file)));
                    if (asked.isEmpty() || scan.mayMatch(values)) {
                        PositionedScan rows =
                                new PositionedScan(format, file, dataSchema, partition.skipped(), options);
                        splits.addAll(ahead.leading(number, skipping.guard(() -> scan.splits(values, rows::scan))));
                    }
                }
            }
            return splits;
        };
    }

    /** The requested metadata columns that have one value in each file. */
    private Map<StructField, Function<DataFile, Object>> fileConstants(ScanRequest request) {
        Map<StructField, Function<DataFile, Object>> constants = new LinkedHashMap<>();
        for (StructField column : request.columns().fields()) {
            for (FileColumn known : FileColumn.values()) {
                if (known.field().name().equals(column.name())) {
                    constants.put(column, known::valueOf);
                }
            }
            if (FileMetadata.isOfFile(column)) {
                constants.put(column, FileMetadata::valueOf);
            }
        }
        constants.keySet().removeIf(column -> schema.indexOf(column.name()) >= 0);
        return constants;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileSource that
                && format.getClass() == that.format.getClass()
                && matching() == that.matching()
                && description.equals(that.description)
                && schema.equals(that.schema)
                && index.equals(that.index)
                && options.asMap().equals(that.options.asMap())
                && options.zone().equals(that.options.zone());
    }

    @Override
    public int hashCode() {
        return Objects.hash(description, schema.size());
    }
}
