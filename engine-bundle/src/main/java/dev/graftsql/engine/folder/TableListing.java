package dev.graftsql.engine.folder;

import dev.graftsql.catalog.HiveStorage;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.column.ColumnDefaults;
import dev.graftsql.engine.catalog.column.ColumnTypes;
import dev.graftsql.engine.catalog.column.PartitionValues;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.folder.commit.PartitionFolder;
import dev.graftsql.engine.folder.commit.Snapshot;
import dev.graftsql.engine.folder.commit.TableFiles;
import dev.graftsql.engine.format.FileMetadata;
import dev.graftsql.engine.format.FilePartition;
import dev.graftsql.engine.format.FileSource;
import dev.graftsql.engine.format.FileSources;
import dev.graftsql.engine.format.cache.CachedColumns;
import dev.graftsql.engine.format.detect.LentText;
import dev.graftsql.engine.format.file.GovernedFolders;
import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.syntax.Options;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Literal;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.physical.Source;
import dev.graftsql.setting.Settings;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.storage.Location;
import dev.graftsql.table.TableContext;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the files of one table for one statement. It fetches and lists only the partitions that it is asked for. */
final class TableListing {
    private final StatementFolders folders;
    private final StatementCatalog catalog;
    private final TableContext context;
    private final Target target;
    private final Map<String, DataFile> listed = new ConcurrentHashMap<>();
    private final TableName name;
    private final Table table;
    private final Map<String, String> options;
    private final boolean restricted;
    private final SessionContext session;
    private final StructType dataSchema;
    private final StructType partitionSchema;
    private final Map<String, Literal> defaults;
    private final Map<List<String>, Partition> known = new HashMap<>();
    private @Nullable List<List<String>> partitionValues;
    private @Nullable List<FileSource> whole;
    private boolean governanceChecked;

    TableListing(StatementFolders folders, TableContext context) {
        this.folders = folders;
        this.catalog = folders.catalog();
        this.context = context;
        target = FolderProvider.targetOf(context);
        name = target.name();
        table = context.table();
        options = context.options();
        restricted = context.isRestricted();
        session = context.session();
        dataSchema = ColumnTypes.readable(PartitionValues.dataSchema(table));
        partitionSchema = ColumnTypes.readable(PartitionValues.schema(table));
        defaults = ColumnDefaults.ofExistingRows(dataSchema, () -> session);
    }

    TableContext context() {
        return context;
    }

    Target target() {
        return target;
    }

    void requireReadable() {
        folders.format(target, null);
        folders.requireFolder(table);
    }

    boolean isReadable() {
        try {
            requireReadable();
            return true;
        } catch (GraftException unknownFormatOrStorage) {
            return false;
        }
    }

    List<StructField> metadataColumns(StructType schema) {
        return FileMetadata.columns(
                isReadable() && folders.format(target, null).format().givesPositions(), schema);
    }

    /** Notes that the statement's outcome depends on these rows. */
    void noteScan() {
        if (!ObjectFolders.holds(table)) {
            folders.reads().noteScan(Locations.folder(table));
        }
    }

    List<FileSource> allSources() {
        return table.partitionColumns().isEmpty() ? openWhole() : open(partitionValues());
    }

    List<DataFile> allFiles() {
        return allSources().stream()
                .flatMap(source -> source.partitions().stream())
                .flatMap(partition -> partition.files().stream())
                .toList();
    }

    /** A file that a scan has read, as it was listed then. */
    DataFile listed(String location) {
        return Objects.requireNonNull(listed.get(location), location);
    }

    /** Every row of one file, in order, whatever the session says about damaged ones. */
    Source storedRows(DataFile file) {
        TableFormat format = folders.format(target, null);
        return declared(format)
                .scan(
                        file,
                        dataSchema,
                        new ScanRequest(dataSchema, dataSchema.size(), List.of(), settings()),
                        formatOptions(format));
    }

    Optional<StructType> storedSchema(DataFile file) {
        TableFormat format = folders.format(target, null);
        return format.format().inferSchema(List.of(file), formatOptions(format));
    }

    /** Nothing if the rows depend on the catalog too: on padding, on defaults, or on a partition's own location or format. */
    synchronized Optional<FileSet> storedFiles() {
        if (!isReadable() || !defaults.isEmpty() || CharTypes.hasPadding(table.schema())) {
            return Optional.empty();
        }
        if (table.partitionColumns().isEmpty()) {
            return openWhole().stream().findFirst().flatMap(FileSource::files);
        }
        TableFormat format = folders.format(target, null);
        List<Partition> partitions =
                table.tracksPartitions() ? catalog.reader(name.catalog()).partitions(table) : List.of();
        for (Partition partition : partitions) {
            if (!partition.location().equals(PartitionValues.defaultLocation(table, partition.values()))
                    || !Objects.equals(
                            Objects.requireNonNullElse(partition.hiveStorage(), HiveStorage.TEXT),
                            Objects.requireNonNullElse(table.hiveStorage(), HiveStorage.TEXT))) {
                return Optional.empty();
            }
        }
        return source(
                        format,
                        open(partitionValues()).stream()
                                .flatMap(source -> source.partitions().stream())
                                .toList())
                .files();
    }

    ZoneId zone() {
        return settings().zone();
    }

    Settings settings() {
        return session.settings();
    }

    /** The values of all partitions, in a fixed order. */
    synchronized List<List<String>> partitionValues() {
        if (partitionValues == null) {
            Set<List<String>> values = new HashSet<>();
            if (table.tracksPartitions() && ObjectFolders.holds(table)) {
                // Those that a commit is about to empty leave the catalog after it.
                catalog.reader(name.catalog())
                        .partitions(table)
                        .forEach(partition -> known.put(partition.values(), partition));
                values.addAll(known.keySet());
            }
            List<PartitionFolder> dropped = fixState();
            if (table.tracksPartitions()) {
                values.addAll(catalog.reader(name.catalog()).partitionValues(table));
            } else {
                folders.discover(table).forEach(partition -> known.put(partition.values(), partition));
                values.addAll(known.keySet());
            }
            dropped.forEach(partition -> values.add(partition.values()));
            if (values.isEmpty()) {
                requireStillThere();
            }
            partitionValues = values.stream()
                    .filter(one -> one.size() == partitionSchema.size())
                    .sorted(Comparator.comparing(one -> String.join("\0", one)))
                    .toList();
        }
        return partitionValues;
    }

    /** The files of these partitions: a source for each format that they have. */
    synchronized List<FileSource> open(List<List<String>> selected) {
        List<PartitionFolder> droppedSince = fixState();
        List<List<String>> unknown =
                selected.stream().filter(values -> !known.containsKey(values)).toList();
        catalog.reader(name.catalog())
                .partitions(table, unknown)
                .forEach(partition -> known.put(partition.values(), partition));
        for (PartitionFolder dropped : droppedSince) {
            known.putIfAbsent(
                    dropped.values(),
                    Partition.of(name.database(), name.name(), dropped.values(), Locations.of(dropped.folder())));
        }
        if (!known.keySet().containsAll(selected)) {
            requireStillThere();
        }
        Map<TableFormat, List<FilePartition>> byFormat = new LinkedHashMap<>();
        StructType declared = PartitionValues.schema(table);
        for (List<String> values : selected) {
            Partition partition = known.get(values);
            if (partition != null) {
                byFormat.computeIfAbsent(folders.format(target, partition), _ -> new ArrayList<>())
                        .add(new FilePartition(
                                PartitionValues.parse(values, declared, zone()), files(partition.location())));
            }
        }
        return byFormat.entrySet().stream()
                .map(entry -> source(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** The files of a table without partitions. */
    synchronized List<FileSource> openWhole() {
        if (whole == null) {
            TableFormat format = folders.format(target, null);
            var _ = fixState();
            if (table.kind() == TableKind.MANAGED || table.hiveStorage() != null) {
                whole = List.of(source(format, List.of(new FilePartition(List.of(), files(table.location())))));
            } else {
                whole = openExternal(format);
                whole.forEach(source -> source.partitions().forEach(partition -> remember(partition.files())));
            }
        }
        return whole;
    }

    /** The location of an external table may be a file or a glob, and its options may say what to list. */
    private List<FileSource> openExternal(TableFormat format) {
        boolean local = !ObjectFolders.holds(table);
        String folder = local ? Locations.folder(table).toString() : table.location();
        Function<FileSources, FileSource> listing =
                sources -> sources.open(declared(format), List.of(folder), dataSchema, formatOptions(format));
        try {
            return List.of(
                    local
                            ? folders.reads().listWhileStill(Locations.folder(table), listing)
                            : folders.reads().listPaths(List.of(folder), listing));
        } catch (GraftException e) {
            if (!e.condition().equals("PATH_NOT_FOUND")) {
                throw e;
            }
            catalog.environment()
                    .warnings()
                    .accept("The table " + name + " has no rows, since " + folder + " does not exist.");
            return List.of();
        }
    }

    private FileSource source(TableFormat format, List<FilePartition> partitions) {
        return new FileSource(
                table.provider(), declared(format), dataSchema, partitionSchema, partitions, formatOptions(format));
    }

    private FileFormat declared(TableFormat format) {
        return DeclaredColumns.of(format.format(), PartitionValues.dataSchema(table), defaults);
    }

    private FormatOptions formatOptions(TableFormat format) {
        if (!restricted) {
            return folders.options(Options.merge(format.options(), options));
        }
        // A reader's warning can quote a record, or name the folder of a hidden partition.
        Consumer<String> warnings = _ -> session.warn("Some of the data of " + name + " may have been skipped.");
        return new FormatOptions(
                        format.options(),
                        settings()::get,
                        zone(),
                        warnings,
                        catalog.environment().cancellation())
                .withText(LentText::new)
                .withCache(CachedColumns.under(settings()));
    }

    private List<DataFile> files(String location) {
        if (ObjectFolders.holds(table)) {
            return remember(folders.objects().files(location));
        }
        Path folder = Locations.path(location);
        List<Path> files = folders.reads().snapshot(Locations.folder(table)).files(folder);
        if (files.isEmpty()) {
            folders.reads().requireFolder(target, folder);
        }
        return remember(files.stream().map(TableFiles::describe).toList());
    }

    private List<DataFile> remember(List<DataFile> files) {
        files.forEach(file -> listed.put(file.location().toString(), file));
        return files;
    }

    /** What looks like a table without rows may be one that was dropped or renamed after the statement found it. */
    private void requireStillThere() {
        if (folders.find(name)
                .filter(now -> now.location().equals(table.location()))
                .isEmpty()) {
            throw name.notFound();
        }
    }

    /** Fixes the state in which the table's files are seen, and gives the partitions that have been dropped since. */
    private List<PartitionFolder> fixState() {
        if (!ObjectFolders.holds(table)) {
            return List.copyOf(snapshot().droppedPartitions());
        }
        folders.objects().pin(table);
        if (table.kind() == TableKind.MANAGED) {
            // A drop deletes the files one by one, after the record.
            requireStillThere();
        }
        return List.of();
    }

    /** A managed table without its folder has been dropped, moved or lost: it is not an empty table. */
    private Snapshot snapshot() {
        Path folder = Locations.folder(table);
        Snapshot snapshot = folders.reads().snapshot(folder);
        if (!governanceChecked && Files.isDirectory(folder)) {
            GovernedFolders.refuse(LocalStorage.INSTANCE, Location.of(folder));
            governanceChecked = true;
        }
        if (table.kind() == TableKind.MANAGED && snapshot.wasVacant()) {
            requireStillThere();
            folders.reads().requireFolder(target, folder);
        }
        return snapshot;
    }
}
