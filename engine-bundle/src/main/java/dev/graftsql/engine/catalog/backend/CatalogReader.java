package dev.graftsql.engine.catalog.backend;

import dev.graftsql.catalog.CatalogFunction;
import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.PluginEntry;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.table.TableProvider;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Typed look-ups in one backend. */
public class CatalogReader {
    final Backend store;

    CatalogReader(Backend store) {
        this.store = store;
    }

    public Optional<Database> findDatabase(DatabaseName name) {
        return store.database(name.database());
    }

    public Database database(DatabaseName name) {
        return findDatabase(name).orElseThrow(name::notFound);
    }

    public List<Database> databases() {
        return store.read(store.list(ObjectKind.DATABASE, null)).stream()
                .map(Database.class::cast)
                .toList();
    }

    /** The provider of all of the catalog's tables, if they are its own. */
    public Optional<TableProvider> tableProvider() {
        return store.tableProvider();
    }

    /** Whether a folder is that of a table of the persistent backend for which this one stands in. */
    public boolean isBorrowed(String location) {
        return store.isBorrowed(location);
    }

    public Optional<Table> findTable(TableName name) {
        return store.table(name.database(), name.name());
    }

    public Table table(TableName name) {
        return findTable(name).orElseThrow(name::notFound);
    }

    public Optional<CatalogFunction> findFunction(TableName name) {
        return store.find(name.functionKey()).map(CatalogFunction.class::cast);
    }

    public Optional<PluginEntry> findEntry(DatabaseName database, String pluginId, String key) {
        return store.find(ObjectKey.entry(database.database(), pluginId, key)).map(PluginEntry.class::cast);
    }

    /** What one plugin keeps in a database. */
    public List<PluginEntry> entries(DatabaseName database, String pluginId) {
        List<ObjectKey> own = store.list(ObjectKind.ENTRY, database.key()).stream()
                .filter(key -> key.path().get(1).equals(pluginId))
                .toList();
        return store.read(own).stream().map(PluginEntry.class::cast).toList();
    }

    /** The sorted names of the databases, or of a database's tables or functions. */
    public List<String> names(ObjectKind kind, @Nullable ObjectKey parent) {
        return store.list(kind, parent).stream()
                .map(key -> kind == ObjectKind.TABLE ? Names.listedAs(key.name()) : key.name())
                .distinct()
                .sorted()
                .toList();
    }

    /** A database's tables and views, sorted. */
    public List<Table> tables(DatabaseName name) {
        return store.read(store.list(ObjectKind.TABLE, name.key())).stream()
                .map(Table.class::cast)
                .filter(table -> !Names.isSuccessor(table.name()))
                .sorted(Comparator.comparing(Table::name))
                .toList();
    }

    /** The values of each partition, without fetching any record. */
    public List<List<String>> partitionValues(Table table) {
        return store.list(ObjectKind.PARTITION, table.key()).stream()
                .map(key -> key.path().subList(2, key.path().size()))
                .toList();
    }

    /** Those of these partitions that exist. */
    public List<Partition> partitions(Table table, Collection<List<String>> values) {
        List<ObjectKey> keys = values.stream()
                .distinct()
                .map(one -> ObjectKey.partition(table.database(), table.name(), one))
                .toList();
        return store.read(keys).stream().map(Partition.class::cast).toList();
    }

    public List<Partition> partitions(Table table) {
        return table.partitionColumns().isEmpty() ? List.of() : partitions(table, partitionValues(table));
    }
}
