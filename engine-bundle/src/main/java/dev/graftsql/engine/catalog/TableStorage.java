package dev.graftsql.engine.catalog;

import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.format.FileFormats;
import dev.graftsql.engine.format.FileSources;
import dev.graftsql.engine.format.StatementFiles;
import dev.graftsql.engine.storage.Storages;
import dev.graftsql.engine.write.Journal;
import dev.graftsql.engine.write.Snapshot;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.engine.write.Transaction;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.internal.Provided;
import dev.graftsql.setting.Settings;
import dev.graftsql.source.FileAccess;
import dev.graftsql.source.TableSource;
import dev.graftsql.storage.StorageProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One statement's way to the files of tables: their formats, snapshots to read and transactions to write. */
public final class TableStorage implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TableStorage.class);

    private final StatementCatalog catalog;
    private final CatalogRecords records;
    private final Map<Path, Snapshot> snapshots = new HashMap<>();
    private final Map<List<Object>, TableSource> sources = new HashMap<>();
    private final Map<List<Object>, List<String>> realLocations = new ConcurrentHashMap<>();
    private @Nullable FileFormats formats;
    private @Nullable FileAccess files;

    TableStorage(StatementCatalog catalog) {
        this.catalog = catalog;
        this.records = new CatalogRecords(catalog);
    }

    public synchronized FileFormats formats() {
        if (formats == null) {
            formats = FileFormats.of(catalog.environment().extensions(FileFormat.class).stream()
                    .map(Provided::extension)
                    .toList());
        }
        return formats;
    }

    /** The storages and formats, as providers of tables get them. */
    public synchronized FileAccess files() {
        if (files == null) {
            List<StorageProvider> providers = catalog.environment().extensions(StorageProvider.class).stream()
                    .map(Provided::extension)
                    .toList();
            files = new StatementFiles(formats(), new Storages(providers, catalog.settings()), this::options);
        }
        return files;
    }

    FileSources fileSources() {
        return new FileSources(files()::storage);
    }

    public FormatOptions options(Map<String, String> options) {
        Settings settings = catalog.settings();
        return new FormatOptions(
                options,
                settings::get,
                settings.zone(),
                catalog.environment().warnings(),
                catalog.environment().cancellation());
    }

    /** The format of a table, or of one of its partitions. */
    public TableFormat format(TableName name, Table table, @Nullable Partition partition) {
        TableFormat format = TableFormat.of(name, table, partition, formats());
        return records.isMetastore(name.catalog()) ? format.forHive() : format;
    }

    /** Equal references within a statement get the same source, so that they list once and their plans are equal. */
    synchronized TableSource source(TableName name, Table table, Map<String, String> options, boolean restricted) {
        if (restricted && !options.isEmpty()) {
            // Another separator, for one, would move a masked value into a column that is not masked.
            throw new GraftException(
                    "INSUFFICIENT_PRIVILEGES", "A policy restricts " + name + ", so it cannot be read with options.");
        }
        return sources.computeIfAbsent(List.of(name, table, options, restricted), _ -> {
            if (Locations.isLocal(table.location())) {
                snapshot(Locations.path(table.location()));
            }
            return new CatalogTableSource(new TableListing(catalog, name, table, options, restricted));
        });
    }

    /** The state of a folder that this statement reads: the one it had when the statement first asked. */
    public synchronized Snapshot snapshot(Path folder) {
        return snapshots.computeIfAbsent(folder, _ -> Snapshot.take(folder, records));
    }

    /** Lists a folder between two commits, and keeps what was listed readable. */
    <T> T listWhileStill(Path folder, Supplier<T> listing) {
        snapshot(folder);
        return Snapshot.whileStill(folder, records, listing);
    }

    /** Runs a step between two commits to a folder. */
    void whileLocked(Path folder, Runnable step) {
        Snapshot.whileStill(folder, records, () -> {
            step.run();
            return folder;
        });
    }

    /** Finishes or undoes what a killed writer left in a table's folder. */
    public void settle(Table table) {
        if (table.kind() != TableKind.VIEW && Locations.isLocal(table.location())) {
            Snapshot.take(Locations.path(table.location()), records).close();
        }
    }

    /** Whether the statement's queries read this folder or something in it. */
    public synchronized boolean reads(Path folder) {
        return snapshots.keySet().stream().anyMatch(read -> read.startsWith(folder));
    }

    /** A table's partitions: the catalog's, or else those of its folder. */
    public List<Partition> partitions(TableName name, Table table) {
        return table.tracksPartitions() || table.partitionColumns().isEmpty()
                ? catalog.reader(name.catalog()).partitions(table)
                : PartitionValues.discover(table);
    }

    /** The table's folder, and the partitions' folders outside it, with links resolved. */
    public List<String> realFolders(TableName name, Table table) {
        if (table.location().isEmpty()) {
            return List.of();
        }
        Set<String> folders = new LinkedHashSet<>(List.of(Locations.real(table.location())));
        String inside = folders.iterator().next() + "/";
        partitions(name, table).stream()
                .map(partition -> Locations.real(partition.location()))
                .filter(folder -> !folder.startsWith(inside))
                .forEach(folders::add);
        return List.copyOf(folders);
    }

    /** All that a scan of a table may read, with globs expanded and links resolved. */
    public List<String> realLocations(TableName name, Table table) {
        return realLocations.computeIfAbsent(
                List.of(name, table),
                _ -> realFolders(name, table).stream()
                        .flatMap(folder -> Locations.isLocal(folder)
                                ? PathReads.realLocations(folder).stream()
                                : Stream.of(folder))
                        .distinct()
                        .toList());
    }

    public Transaction begin(Path folder) {
        Workspace workspace = catalog.shared().workspace;
        boolean temporary = workspace.isTemporary(Locations.of(folder));
        if (Files.isRegularFile(folder)) {
            throw new GraftException(
                    "UNSUPPORTED_INSERT.NOT_ALLOWED",
                    "Cannot write rows into " + folder
                            + ": it is a file, and a table's or a directory's files need a folder.");
        }
        try {
            if (temporary) {
                workspace.prepare();
            }
        } catch (IOException e) {
            throw TableFiles.failure(folder, e);
        }
        return Transaction.begin(folder, records, !temporary || workspace.isKept());
    }

    /** When the platform first uses a database, cleans up after the creations and drops that were killed in it. */
    public void sweep(DatabaseName name) {
        if (catalog.shared().sweptDatabases.contains(name)) {
            return;
        }
        CatalogReader reader = catalog.reader(name.catalog());
        String location = reader.findDatabase(name).map(Database::location).orElse(null);
        if (location == null || !catalog.shared().sweptDatabases.add(name) || !Locations.isLocal(location)) {
            return;
        }
        try {
            List<Path> folders = TableFiles.children(Locations.path(location));
            Set<String> tables = folders.isEmpty() ? Set.of() : Set.copyOf(reader.names(ObjectKind.TABLE, name.key()));
            for (Path folder : folders) {
                if (!tables.contains(folder.getFileName().toString())) {
                    Snapshot.take(folder, records).close();
                }
            }
        } catch (IOException | GraftException e) {
            LOG.warn("Cannot clean up in {}", location, e);
        }
    }

    public Journal.TableIdentity identity(TableName name) {
        return new Journal.TableIdentity(records.owner(name.catalog()), name.parts(), "");
    }

    /** The identity of a table that takes the place of another of the same name and folder. */
    public Journal.TableIdentity identity(TableName name, Table replacement) {
        return new Journal.TableIdentity(
                records.owner(name.catalog()), name.parts(), CatalogRecords.fingerprint(replacement));
    }

    /** Where a new database goes unless it is given a location. */
    public String warehouse(String catalogName) {
        Workspace workspace = catalog.shared().workspace;
        String own = workspace.warehouse(catalogName);
        // A persistent catalog knows a better place than a temporary folder.
        return workspace.isTemporary(own)
                ? catalog.reader(catalogName)
                        .database(new DatabaseName(catalogName, Catalogs.DEFAULT_DATABASE))
                        .location()
                : own;
    }

    /** Refuses to empty a folder that holds the home or a warehouse. */
    public void requireReplaceable(Path folder) {
        Path real = Locations.real(folder);
        List<String> guarded = List.of(
                catalog.shared().warehouse(),
                Locations.of(catalog.shared().workspace.catalogFolder()),
                System.getProperty("user.home"));
        for (String location : guarded) {
            if (Locations.isInside(Locations.real(location), real)) {
                throw new GraftException(
                        "UNSUPPORTED_OVERWRITE.PATH",
                        "Graft will not delete the files in " + folder + ", since it holds " + location + ".");
            }
        }
    }

    @Override
    public synchronized void close() {
        snapshots.values().forEach(Snapshot::close);
        snapshots.clear();
    }
}
