package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.folder.commit.Changes;
import dev.graftsql.engine.folder.commit.Journal;
import dev.graftsql.engine.folder.commit.PartitionFolder;
import dev.graftsql.engine.folder.commit.Snapshot;
import dev.graftsql.engine.folder.commit.SpaceReserve;
import dev.graftsql.engine.folder.commit.TableFiles;
import dev.graftsql.engine.folder.commit.TableMarker;
import dev.graftsql.engine.folder.commit.Transaction;
import dev.graftsql.engine.format.FileFormats;
import dev.graftsql.engine.format.FileSource;
import dev.graftsql.engine.format.FileSources;
import dev.graftsql.engine.format.StatementFiles;
import dev.graftsql.engine.format.file.Globs;
import dev.graftsql.engine.format.file.GovernedFolders;
import dev.graftsql.engine.home.Workspace;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.storage.Storages;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.internal.Provided;
import dev.graftsql.setting.Settings;
import dev.graftsql.source.FileAccess;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.StorageProvider;
import dev.graftsql.table.TableWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One statement's way to the files of folder tables: their formats, snapshots to read and transactions to write. */
public final class StatementFolders implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatementFolders.class);

    private final StatementCatalog catalog;
    private final CatalogRecords records;
    private final Ownership ownership;
    private final Map<Path, Snapshot> snapshots = new HashMap<>();
    private final Map<TableName, String> pinned = new HashMap<>();
    private final Set<Path> scanned = ConcurrentHashMap.newKeySet();
    private final Queue<Supplier<List<String>>> sources = new ConcurrentLinkedQueue<>();
    private final Map<Target, List<String>> realLocations = new ConcurrentHashMap<>();
    private final Map<Path, Integer> ownCommits = new ConcurrentHashMap<>();
    private final Queue<SpaceReserve> released = new ConcurrentLinkedQueue<>();
    private @Nullable FileFormats formats;
    private @Nullable FileAccess access;

    public StatementFolders(StatementCatalog catalog) {
        this.catalog = catalog;
        this.records = new CatalogRecords(this);
        this.ownership = new Ownership(catalog);
    }

    StatementCatalog catalog() {
        return catalog;
    }

    Ownership ownership() {
        return ownership;
    }

    DeletionGuard guard() {
        return new DeletionGuard(this);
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
    public synchronized FileAccess access() {
        if (access == null) {
            List<StorageProvider> providers = catalog.environment().extensions(StorageProvider.class).stream()
                    .map(Provided::extension)
                    .toList();
            access = new StatementFiles(formats(), new Storages(providers, catalog.settings()), this::options);
        }
        return access;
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
    TableFormat format(Target target, @Nullable Partition partition) {
        TableFormat format = TableFormat.of(target.name(), target.table(), partition, formats());
        return catalog.shared().isMetastore(target.name().catalog()) ? format.forHive() : format;
    }

    /** A table's record, once what a killed statement left behind in its database has been settled. */
    public Optional<Table> find(TableName name) {
        sweep(name.parent());
        return catalog.findTable(name).or(() -> {
            awaitReplacement(name);
            return catalog.findTable(name);
        });
    }

    /** Waits for a replacement of a table that is under way, or settles one that was cut short. */
    public void awaitReplacement(TableName name) {
        new Successor(this, name).await();
    }

    /** Fixes the state in which this statement sees a table. Its files must be those of the definition that was read. */
    synchronized void pin(Target target) {
        Table table = target.table();
        if (!Locations.isFolder(table.location())) {
            return;
        }
        Snapshot snapshot = snapshot(Locations.folder(table));
        if (target.name().catalog().isEmpty()) {
            return;
        }
        String current = pinned.computeIfAbsent(
                target.name(),
                name -> CatalogRecords.fingerprint(
                        snapshot.commits() == 0
                                ? table
                                : catalog.findTable(name).orElse(table)));
        if (!current.equals(CatalogRecords.fingerprint(table))) {
            throw TableWrite.conflict(target.name().parts());
        }
        sources.add(() -> realLocations(target));
    }

    /** The state of a folder that this statement reads: the one it had when the statement first asked. */
    synchronized Snapshot snapshot(Path folder) {
        return snapshots.computeIfAbsent(folder, _ -> Snapshot.take(folder, records));
    }

    /**
     * Lists a path between two commits, and keeps what was listed readable. The table that it is in is held still; one that
     * it turns out to hold must not have changed, since waiting for several locks could wait for ever.
     */
    FileSource listWhileStill(Path path, Function<FileSources, FileSource> listing) {
        Path own = Stream.iterate(path, level -> level != null, Path::getParent)
                .takeWhile(level -> level.equals(path) || isBelowItsTable(level, path))
                .filter(Snapshot::isControlled)
                .findFirst()
                .orElse(path);
        snapshot(own);
        noteScan(own);
        Set<Path> inner = new HashSet<>();
        WatchedStorage storage = new WatchedStorage(folder -> {
            if (!folder.equals(own) && Snapshot.isControlled(folder) && inner.add(folder)) {
                snapshot(folder);
                noteScan(folder);
            }
        });
        try {
            FileSource source = Snapshot.whileStill(own, records, () -> listing.apply(new FileSources(_ -> storage)));
            if (!inner.stream().map(this::snapshot).allMatch(Snapshot::isLatest)) {
                throw TableWrite.conflict(List.of());
            }
            return source;
        } finally {
            storage.stopWatching();
        }
    }

    /** Whether only partitions, globs and a last name lead from a folder to a path. */
    private static boolean isBelowItsTable(Path folder, Path path) {
        return IntStream.range(folder.getNameCount(), path.getNameCount() - 1)
                .allMatch(index -> path.getName(index).toString().matches(".*[=*?{\\[].*"));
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
        if (Locations.isFolder(table.location())) {
            Snapshot.take(Locations.folder(table), records).close();
        }
    }

    /** Notes that the statement's outcome depends on the rows in a folder. */
    void noteScan(Path folder) {
        scanned.add(Locations.real(folder));
    }

    /** Lists files that the statement reads by their path. */
    public FileSource listPath(String path, Function<FileSources, FileSource> listing) {
        Location location = Location.parse(path);
        if (!location.isLocal()) {
            return listing.apply(new FileSources(access()::storage));
        }
        FileSource source = listWhileStill(location.toPath(), listing);
        sources.add(() -> source.partitions().stream()
                .flatMap(partition -> partition.files().stream())
                .map(file -> Locations.real(file.location().toString()))
                .toList());
        return source;
    }

    boolean hasScanned(Target target) {
        return scanned.contains(Locations.real(Locations.folder(target.table())));
    }

    /** A folder that is no table has no catalog to tell other programs of a change, so its readers' files must stay. */
    void requireUnread(Path folder) {
        Path real = Locations.real(folder);
        if (sources.stream()
                .flatMap(source -> source.get().stream())
                .anyMatch(read -> Locations.isInside(read, real))) {
            throw new GraftException(
                    "UNSUPPORTED_OVERWRITE.PATH", "Cannot overwrite " + folder + " with a query that reads it.");
        }
    }

    /** Under the table's lock: throws a conflict if another statement's commit has come since this statement's snapshot. */
    void requireUnchanged(Target target, Changes changes) {
        Path folder = Locations.folder(target.table());
        if (snapshot(folder).commits() + ownCommits.getOrDefault(folder, 0) != changes.earlierCommits()) {
            throw TableWrite.conflict(
                    target.name().catalog().isEmpty()
                            ? List.of()
                            : target.name().parts());
        }
    }

    /** A folder of a managed table that is not there has been moved or lost: it is not an empty one. */
    void requireFolder(Target target, Path folder) {
        if (target.table().kind() != TableKind.MANAGED || !Files.notExists(folder)) {
            return;
        }
        Path root = Locations.folder(target.table());
        if (catalog.findTable(target.name())
                .filter(now -> now.location().equals(target.table().location()))
                .isEmpty()) {
            throw target.name().notFound();
        }
        if (folder.equals(root) || !predatesMarkers(root)) {
            throw new GraftException(
                    "PATH_NOT_FOUND",
                    "The folder " + folder + " of the table " + target.name() + " does not exist. "
                            + (folder.equals(root)
                                    ? "ALTER TABLE ... SET LOCATION points the table at another."
                                    : "MSCK REPAIR TABLE ... DROP PARTITIONS forgets the partitions without one."));
        }
    }

    /** Before tables had markers, a partition got its folder only with its first rows. */
    private boolean predatesMarkers(Path root) {
        return TableMarker.of(root).isEmpty() && snapshot(root).commits() > 0;
    }

    /** A table's partitions: the catalog's, or else those of its folder. */
    public List<Partition> partitions(Target target) {
        Table table = target.table();
        return table.tracksPartitions() || table.partitionColumns().isEmpty()
                ? catalog.reader(target.name().catalog()).partitions(table)
                : PartitionDiscovery.of(table);
    }

    /** The local partitions that the catalog has now. */
    List<PartitionFolder> partitionFolders(Target target) {
        return catalog.compute(target.name().catalog(), editor -> editor.partitions(target.current(editor))).stream()
                .filter(partition -> Locations.isFolder(partition.location()))
                .map(partition -> new PartitionFolder(partition.values(), Locations.path(partition.location())))
                .toList();
    }

    /** Forgets the statistics of the partitions in these folders, and the table's. */
    void forgetStatistics(Target target, Set<Path> changed) {
        catalog.edit(target.name().catalog(), editor -> {
            Table now = target.current(editor);
            editor.replace(now, now.withStatistics(null));
            editor.forgetStatistics(editor.partitions(now).stream()
                    .filter(partition -> Locations.isFolder(partition.location())
                            && changed.contains(Locations.path(partition.location())))
                    .toList());
        });
    }

    /** The bytes of the files at a location of a table. */
    public long size(Target target, String location) {
        return snapshot(Locations.folder(target.table())).files(Locations.path(location)).stream()
                .mapToLong(file -> TableFiles.describe(file).size())
                .sum();
    }

    /** The table's folder, and the partitions' folders outside it, with links resolved. */
    public List<String> realFolders(Target target) {
        if (target.table().location().isEmpty()) {
            return List.of();
        }
        Set<String> folders =
                new LinkedHashSet<>(List.of(Locations.real(target.table().location())));
        String inside = folders.iterator().next() + "/";
        partitions(target).stream()
                .filter(partition -> !partition.location().isEmpty())
                .map(partition -> Locations.real(partition.location()))
                .filter(folder -> !folder.startsWith(inside))
                .forEach(folders::add);
        return List.copyOf(folders);
    }

    /** All that a scan of a table may read, with globs expanded and links resolved. */
    List<String> realLocations(Target target) {
        return realLocations.computeIfAbsent(
                target,
                _ -> realFolders(target).stream()
                        .flatMap(folder -> RealLocations.of(folder).stream())
                        .distinct()
                        .toList());
    }

    /** Begins a change of a table's files, or of a directory's. */
    Transaction begin(Target target) {
        Path folder = Locations.folder(target.table());
        if (!target.name().catalog().isEmpty()) {
            ownership.requireOurs(target);
        }
        if (Files.notExists(folder)
                && !Globs.expand(LocalStorage.INSTANCE, Location.of(folder), _ -> {})
                        .isEmpty()) {
            throw new GraftException(
                    "UNSUPPORTED_INSERT.NOT_ALLOWED", "Cannot write rows into the glob " + folder + ".");
        }
        if (!Files.isRegularFile(folder)) {
            GovernedFolders.refuseWrite(LocalStorage.INSTANCE, Location.of(folder));
        }
        return begin(folder);
    }

    Transaction begin(Path folder) {
        Workspace workspace = catalog.shared().workspace();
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

    /** Commits a change of the rows alone. */
    void commit(Transaction transaction, Target target, Consumer<Changes> plan) {
        boolean isPath = target.name().catalog().isEmpty();
        transaction.commit(
                Journal.Intent.WRITE, isPath ? Journal.TableIdentity.NONE : identity(target.name()), changes -> {
                    plan.accept(changes);
                    Path root = Locations.folder(target.table());
                    if (target.table().kind() == TableKind.MANAGED
                            && TableMarker.of(root).isEmpty()) {
                        if (changes.earlierCommits() > 0) {
                            partitionFolders(target).forEach(partition -> TableFiles.createFolder(partition.folder()));
                        }
                        mark(transaction, target);
                    } else if (!changes.removesFiles()) {
                        reserves(target.table()).forEach(SpaceReserve::fill);
                    }
                });
        ownCommits.merge(Locations.folder(target.table()), 1, Integer::sum);
    }

    /** Commits files together with a new definition of their table, which decides. */
    void commitWithDefinition(
            Transaction transaction, Target target, UnaryOperator<Table> change, Consumer<Changes> plan) {
        Table next = change.apply(target.table());
        transaction.commit(Journal.Intent.CREATE, identity(target.name(), next), changes -> {
            plan.accept(changes);
            changes.decideBy(() -> catalog.edit(target.name().catalog(), editor -> {
                Table now = target.current(editor);
                Table changed = change.apply(now);
                if (!CatalogRecords.fingerprint(changed).equals(CatalogRecords.fingerprint(next))) {
                    throw TableWrite.conflict(target.name().parts());
                }
                editor.replace(now, changed);
            }));
        });
    }

    /** Under the lock of a managed table's folder: marks it as that. */
    void mark(Transaction transaction, Target target) {
        if (target.table().kind() == TableKind.MANAGED) {
            ownership.markerOf(target).write(Locations.folder(target.table()), transaction);
            reserves(target.table()).forEach(SpaceReserve::fill);
        }
    }

    /** A marker of this very table is what a killed CREATE, or a catalog that ended with its process, has left. */
    boolean isMarkedForAnother(Target target, TableMarker marker) {
        return !marker.equals(ownership.markerOf(target))
                && ownership.isClaimed(marker, target, Locations.folder(target.table()));
    }

    /** For a statement that frees space, which must work when there is none. */
    void makeRoom(Table table) {
        reserves(table).stream().filter(SpaceReserve::isNeeded).forEach(reserve -> {
            reserve.release();
            released.add(reserve);
        });
    }

    /** One for the disk of the home, and one for a table that may be on another. */
    private List<SpaceReserve> reserves(Table table) {
        Workspace workspace = catalog.shared().workspace();
        Path home = workspace.home();
        if (home == null) {
            return List.of();
        }
        SpaceReserve own = SpaceReserve.in(workspace.catalogFolder());
        Path parent = table.kind() == TableKind.MANAGED && Locations.isFolder(table.location())
                ? Locations.folder(table).getParent()
                : null;
        return parent == null || TableFiles.isOnSameDisk(parent, home)
                ? List.of(own)
                : List.of(own, SpaceReserve.in(parent));
    }

    /** When the platform first uses a database, cleans up after the creations and drops that were killed in it. */
    public void sweep(DatabaseName name) {
        Set<DatabaseName> swept = catalog.shared().sweptDatabases();
        if (swept.contains(name)) {
            return;
        }
        CatalogReader reader = catalog.reader(name.catalog());
        String location = reader.findDatabase(name).map(Database::location).orElse(null);
        if (location == null || !swept.add(name) || !Locations.isFolder(location)) {
            return;
        }
        try {
            List<Path> folders = LocalFiles.children(Locations.path(location));
            Set<String> tables = folders.isEmpty() ? Set.of() : Set.copyOf(reader.names(ObjectKind.TABLE, name.key()));
            for (Path folder : folders) {
                if (!tables.contains(folder.getFileName().toString())) {
                    Snapshot.take(folder, records).close();
                }
            }
        } catch (IOException | GraftException e) {
            LOG.warn("Cannot clean up in {}: {}", location, e.toString());
        }
    }

    Journal.TableIdentity identity(TableName name) {
        return new Journal.TableIdentity(catalog.shared().store(name.catalog()), name.parts(), "");
    }

    /** The identity of a table that takes the place of another of the same name and folder. */
    Journal.TableIdentity identity(TableName name, Table replacement) {
        return new Journal.TableIdentity(
                catalog.shared().store(name.catalog()), name.parts(), CatalogRecords.fingerprint(replacement));
    }

    /** Where a managed table goes. The home's own catalog may have that folder, while an in-memory one stands in for it. */
    public String defaultLocation(TableName name) {
        String location = Locations.resolve(catalog.databaseLocation(name.parent()), name.name());
        return catalog.isBorrowed(name.catalog(), location)
                ? location + "-" + HexFormat.of().toHexDigits(System.identityHashCode(catalog.shared()))
                : location;
    }

    /** Refuses a database's location if its tables would lie in a managed table's folder. */
    public void checkDatabaseLocation(String location) {
        if (Locations.isFolder(location)) {
            ownership.requireApart(Locations.path(location), null);
        }
    }

    /** Removes the folder of a database that has been dropped, if nothing is left in it. */
    public void removeIfEmpty(String location) {
        try {
            if (Locations.isFolder(location)) {
                SpaceReserve.in(Locations.path(location)).release();
                TableFiles.deleteIfEmpty(Locations.path(location));
            }
        } catch (IOException e) {
            warn("The database is dropped, but its empty folder remains: " + e);
        }
    }

    void warn(String message) {
        catalog.environment().warnings().accept(message);
    }

    @Override
    public synchronized void close() {
        snapshots.values().forEach(Snapshot::close);
        snapshots.clear();
        released.forEach(SpaceReserve::takeBack);
    }
}
