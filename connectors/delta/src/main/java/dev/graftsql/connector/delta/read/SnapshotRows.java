package dev.graftsql.connector.delta.read;

import dev.graftsql.connector.delta.log.DeltaLog;
import dev.graftsql.connector.delta.log.Fields;
import dev.graftsql.connector.delta.log.FileEntry;
import dev.graftsql.connector.delta.log.Json;
import dev.graftsql.connector.delta.log.Metadata;
import dev.graftsql.connector.delta.log.Snapshot;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FileSet;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.SkippedRows;
import dev.graftsql.source.Statistics;
import dev.graftsql.source.TableSource;
import dev.graftsql.storage.Location;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one version of a table. */
public final class SnapshotRows implements TableSource {
    /** The log names every file, so one that cannot be read is an error whatever the session says. */
    private static final Map<String, String> OPTIONS =
            Map.of("ignoreCorruptFiles", "false", "ignoreMissingFiles", "false");

    private final DeltaLog log;
    private final Snapshot snapshot;
    private final StructType declared;
    private final StructType schema;
    private final StructType physical;
    private final StructType dataSchema;
    private final StructType partitionSchema;
    private final Map<Json, List<@Nullable Object>> partitions = new ConcurrentHashMap<>();
    private volatile @Nullable Statistics statistics;
    private volatile boolean scanned;

    public SnapshotRows(DeltaLog log, Snapshot snapshot) {
        this.log = log;
        this.snapshot = snapshot;
        Metadata metadata = snapshot.metadata();
        this.declared = Fields.declared(metadata.stored());
        this.physical = metadata.physical();
        this.schema = new StructType(IntStream.range(0, declared.size())
                .mapToObj(i -> visible(declared.field(i), physical.field(i)))
                .toList());
        this.dataSchema = metadata.fileSchema();
        this.partitionSchema = new StructType(
                metadata.partitionPlaces().stream().map(physical::field).toList());
    }

    /** By its physical names the engine tells a column from an earlier one that was called the same, and so keeps a mask on it. */
    private static StructField visible(StructField declared, StructField physical) {
        StructField column = new StructField(declared.name(), declared.type().asNullable(), true, declared.metadata());
        String names = StructType.of(physical).sql();
        return names.equals(Fields.plain(StructType.of(declared)).sql())
                ? column
                : column.withMetadata(Fields.PHYSICAL_NAME, names);
    }

    public DeltaLog log() {
        return log;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** With NOT NULL, which reads do not rely on: not every writer has enforced it. */
    public StructType declaredSchema() {
        return declared;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public String description() {
        return "delta";
    }

    @Override
    public List<StructField> metadataColumns() {
        return read(List.of()).metadataColumns().stream()
                .filter(column -> declared.indexOf(column.name()) < 0)
                .toList();
    }

    @Override
    public List<String> partitionColumns() {
        return snapshot.metadata().partitionColumns();
    }

    /** A file's value in each partition column. */
    public List<@Nullable Object> partitionOf(FileEntry file) {
        return partitions.computeIfAbsent(
                file.partitionValues(),
                _ -> LogValues.partitionOf(
                        file,
                        partitionSchema,
                        log.context().session().settings().zone()));
    }

    /** The files' own, as for plain Parquet: the log has no distinct counts, by which joins are ordered. */
    @Override
    public Statistics statistics() {
        Statistics known = statistics;
        if (known == null) {
            Statistics stored = read(snapshot.files().values()).statistics();
            Map<String, ColumnStatistics> columns = new HashMap<>();
            for (int i = 0; i < physical.size(); i++) {
                columns.put(
                        declared.field(i).name(),
                        stored.columns().getOrDefault(physical.field(i).name(), ColumnStatistics.UNKNOWN));
            }
            known = new Statistics(stored.rows(), stored.bytes(), columns);
            statistics = known;
        }
        return known;
    }

    @Override
    public long countPartitions(ScanRequest request) {
        return read(snapshot.files().values()).countPartitions(inFiles(request));
    }

    /** Whether the statement has read it, so that what it writes may depend on it. */
    public boolean wasScanned() {
        return scanned;
    }

    @Override
    public Source scan(ScanRequest request) {
        scanned = true;
        return () -> scan(needed(request), request).splits();
    }

    @Override
    public Optional<String> describeScan(ScanRequest request) {
        // How many files pass a filter tells of rows that a policy hides.
        return Optional.of("version " + snapshot.version()
                + (log.context().isRestricted()
                        ? ""
                        : ", " + needed(request).size() + " of "
                                + snapshot.files().size() + " files"));
    }

    private List<FileEntry> needed(ScanRequest request) {
        Skipping skipping = new Skipping(snapshot.metadata(), partitionSchema, inFiles(request));
        Map<List<@Nullable Object>, Boolean> passing = new HashMap<>();
        return snapshot.files().values().stream()
                .filter(file -> {
                    List<@Nullable Object> partition = partitionOf(file);
                    return passing.computeIfAbsent(partition, skipping::mightMatch)
                            && skipping.mightMatch(partition, file);
                })
                .toList();
    }

    /** Gives a file's rows in order: all the columns, then the position. */
    public void forEachBatch(FileEntry file, Consumer<Batch> action) {
        List<StructField> columns = new ArrayList<>(Fields.plain(declared).fields());
        columns.add(new StructField(FileSet.POSITION_COLUMN, AtomicType.LONG, false));
        SessionContext session = log.context().session();
        ScanRequest request = new ScanRequest(new StructType(columns), columns.size(), List.of(), session.settings());
        for (Source.Split split : scan(List.of(file), request).splits()) {
            try (BatchReader reader = split.open()) {
                for (Batch batch; (batch = reader.next()) != null; ) {
                    session.checkCancelled();
                    if (batch.size() > 0) {
                        action.accept(batch);
                    }
                }
            }
        }
    }

    private Source scan(Collection<FileEntry> files, ScanRequest request) {
        Source rows = read(files).scan(inFiles(request));
        if (!snapshot.metadata().mapsColumns()) {
            return rows;
        }
        List<DataType> types = request.columns().types();
        return () -> rows.splits().stream()
                .<Source.Split>map(split -> () -> Retyping.reader(split.open(), types))
                .toList();
    }

    private ScanRequest inFiles(ScanRequest request) {
        if (!snapshot.metadata().mapsColumns()) {
            return request;
        }
        List<String> names = declared.names();
        return new ScanRequest(
                new StructType(request.columns().fields().stream()
                        .map(column ->
                                names.contains(column.name()) ? physical.field(names.indexOf(column.name())) : column)
                        .toList()),
                request.outputWidth(),
                request.filters().stream()
                        .map(filter -> Retyping.filter(filter, request.columns()))
                        .toList(),
                request.limit(),
                request.settings());
    }

    /** Only where another engine needs nothing of the log but the list. */
    @Override
    public Optional<FileSet> files() {
        Metadata metadata = snapshot.metadata();
        boolean plain = !metadata.mapsColumns()
                && partitionSchema.size() == 0
                && !Fields.any(metadata.stored(), field -> field.metadata().containsKey(Fields.TYPE_CHANGES))
                && snapshot.files().values().stream()
                        .allMatch(file -> file.deletionVector().isEmpty());
        return plain ? Optional.of(fileSet(snapshot.files().values())) : Optional.empty();
    }

    private TableSource read(Collection<FileEntry> files) {
        return log.context().files().read(fileSet(files));
    }

    private FileSet fileSet(Collection<FileEntry> files) {
        FileAccess access = log.context().files();
        Function<String, Location> readable = log.readables();
        return new FileSet(
                "parquet",
                OPTIONS,
                dataSchema,
                partitionSchema,
                files.stream()
                        .map(file -> entry(file, readable.apply(file.path()), access))
                        .toList(),
                snapshot.metadata().mapping().equals("id") ? FileSet.Matching.BY_FIELD_ID : FileSet.Matching.BY_NAME);
    }

    private FileSet.Entry entry(FileEntry file, Location location, FileAccess access) {
        Instant modified = Instant.ofEpochMilli(file.body().number("modificationTime", 0));
        return new FileSet.Entry(
                new DataFile(access.storage(location), location, file.size(), modified),
                partitionOf(file),
                file.deletionVector()
                        .<SkippedRows>map(vector -> new DeletionVector(log, vector))
                        .orElse(SkippedRows.NONE));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SnapshotRows that
                && log.context().equals(that.log.context())
                && snapshot.version() == that.snapshot.version()
                && snapshot.metadata().body().equals(that.snapshot.metadata().body());
    }

    @Override
    public int hashCode() {
        return log.root().hashCode();
    }
}
