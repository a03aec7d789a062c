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
import dev.graftsql.engine.folder.commit.PartitionFolder;
import dev.graftsql.engine.folder.commit.Snapshot;
import dev.graftsql.engine.folder.commit.SpaceReserve;
import dev.graftsql.engine.folder.commit.TableFiles;
import dev.graftsql.engine.format.FileFormats;
import dev.graftsql.engine.format.StatementFiles;
import dev.graftsql.engine.format.cache.CachedColumns;
import dev.graftsql.engine.format.detect.LentText;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.storage.Storages;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.StorageProvider;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.internal.Provided;
import dev.graftsql.setting.Settings;
import dev.graftsql.storage.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One statement's way to the files of folder tables: their formats, snapshots to read and transactions to write. */
public final class StatementFolders implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatementFolders.class);

    private final StatementCatalog catalog;
    private final CatalogRecords records;
    private final Ownership ownership;
    private final FolderReads reads;
    private final FolderTransactions transactions;
    private final ObjectFolders objects = new ObjectFolders(this);
    private @Nullable FileFormats formats;
    private @Nullable FileAccess access;

    public StatementFolders(StatementCatalog catalog) {
        this.catalog = catalog;
        this.records = new CatalogRecords(this);
        this.ownership = new Ownership(catalog);
        this.reads = new FolderReads(this, catalog, records);
        this.transactions = new FolderTransactions(this, catalog, records, ownership);
    }

    public FolderReads reads() {
        return reads;
    }

    FolderTransactions transactions() {
        return transactions;
    }

    public ObjectFolders objects() {
        return objects;
    }

    /** Refuses a table without a location, or on a storage that nothing provides. */
    void requireFolder(Table table) {
        if (ObjectFolders.holds(table)) {
            objects.root(table);
        } else {
            Locations.folder(table);
        }
    }

    /** The partitions that a table's folder holds, whatever the catalog says. */
    List<Partition> discover(Table table) {
        return ObjectFolders.holds(table) ? objects.discover(table) : PartitionDiscovery.of(table);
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
            formats = FileFormats.of(
                    catalog.environment().extensions(FileFormat.class).stream()
                            .map(Provided::extension)
                            .toList(),
                    catalog.environment().shipped());
        }
        return formats;
    }

    /** The storages and formats, as providers of tables get them. */
    public synchronized FileAccess access() {
        if (access == null) {
            List<StorageProvider> providers = catalog.environment().extensions(StorageProvider.class).stream()
                    .map(Provided::extension)
                    .toList();
            access = new StatementFiles(
                    formats(),
                    new Storages(
                            providers,
                            catalog.environment().shipped(),
                            catalog.settings(),
                            () -> catalog.environment()
                                    .session()
                                    .get()
                                    .asOpened()
                                    .settings()),
                    this::options);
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
                        catalog.environment().cancellation())
                .withText(LentText::new)
                .withCache(CachedColumns.under(settings));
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

    /** A table's partitions: the catalog's, or else those of its folder. */
    public List<Partition> partitions(Target target) {
        Table table = target.table();
        return table.tracksPartitions() || table.partitionColumns().isEmpty()
                ? catalog.reader(target.name().catalog()).partitions(table)
                : discover(table);
    }

    /** The local partitions that the catalog has now. */
    List<PartitionFolder> partitionFolders(Target target) {
        return catalog.compute(target.name().catalog(), editor -> editor.partitions(target.current(editor))).stream()
                .filter(partition -> Locations.isFolder(partition.location()))
                .map(partition -> new PartitionFolder(partition.values(), Locations.path(partition.location())))
                .toList();
    }

    /** Forgets the statistics of the partitions in these folders, and the table's. */
    void forgetStatistics(Target target, Set<Location> changed) {
        catalog.edit(target.name().catalog(), editor -> {
            Table now = target.current(editor);
            editor.replace(now, now.withStatistics(null));
            editor.forgetStatistics(editor.partitions(now).stream()
                    .filter(partition -> Locations.isAbsolute(partition.location())
                            && changed.contains(Location.parse(partition.location())))
                    .toList());
        });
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

    /** Where a managed table goes. The home's own catalog may have that folder, while an in-memory one stands in for it. */
    public String defaultLocation(TableName name) {
        String location = Locations.resolve(catalog.databaseLocation(name.parent()), name.name());
        return catalog.isBorrowed(name.catalog(), location)
                ? location + "-" + HexFormat.of().toHexDigits(System.identityHashCode(catalog.shared()))
                : location;
    }

    /** Where a managed table goes that replaces another. It may have left its default folder to a backend that lent it. */
    public String locationInPlaceOf(Target old) {
        Table table = old.table();
        if (catalog.isBorrowed(old.name().catalog(), table.location())) {
            return Locations.resolve(catalog.databaseLocation(old.name().parent()), table.name()) + "-"
                    + HexFormat.of()
                            .toHexDigits(Objects.hash(table.location(), System.identityHashCode(catalog.shared())));
        }
        return ownership.mayDelete(old) && ownership.isInOwnFolder(old, Locations.folder(table))
                ? table.location()
                : defaultLocation(old.name());
    }

    /** Whether a managed table's files are its own, here or in an object store. */
    public boolean mayDelete(Target target) {
        Table table = target.table();
        return Locations.isLocal(table.location())
                ? ownership.mayDelete(target)
                : table.kind() == TableKind.MANAGED
                        && !catalog.isBorrowed(target.name().catalog(), table.location());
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
    public void close() {
        reads.close();
        transactions.close();
    }
}
