package dev.graftsql.engine.folder;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.folder.commit.Journal;
import dev.graftsql.engine.folder.commit.PartitionFolder;
import dev.graftsql.engine.folder.commit.TableRecords;
import dev.graftsql.engine.storage.Locations;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Answers a commit's questions from the catalog's current backend. */
record CatalogRecords(StatementFolders folders) implements TableRecords {
    private StatementCatalog catalog() {
        return folders.catalog();
    }

    static String fingerprint(Table table) {
        return Integer.toHexString((table.schema().typeName()
                        + table.partitionColumns()
                        + table.provider()
                        + new TreeMap<>(table.options()))
                .hashCode());
    }

    @Override
    public Presence presence(Journal.TableIdentity identity, Path folder) {
        if (identity.name().size() != 3
                || !catalog().shared().names().contains(identity.name().getFirst())) {
            return Presence.UNKNOWN;
        }
        TableName name = TableName.of(identity.name());
        if (!identity.fingerprint().isEmpty()) {
            new Successor(folders, name).settleAt(folder);
        }
        Table table = catalog()
                .compute(name.catalog(), editor -> editor.findTable(name))
                .orElse(null);
        if (table != null
                && isAt(table, folder)
                && (identity.fingerprint().isEmpty() || identity.fingerprint().equals(fingerprint(table)))) {
            return Presence.PRESENT;
        }
        return identity.owner().equals(catalog().shared().store(name.catalog())) ? Presence.ABSENT : Presence.UNKNOWN;
    }

    static boolean isAt(Table table, Path folder) {
        return Locations.isFolder(table.location())
                && Locations.real(Locations.path(table.location())).equals(Locations.real(folder));
    }

    @Override
    public List<Path> partitionFolders(Journal.TableIdentity identity) {
        TableName name = TableName.of(identity.name());
        return catalog().compute(name.catalog(), editor -> editor.partitions(editor.table(name))).stream()
                .map(Partition::location)
                .filter(Locations::isFolder)
                .map(Locations::path)
                .toList();
    }

    @Override
    public void putPartitions(Journal.TableIdentity identity, List<PartitionFolder> partitions) {
        TableName name = TableName.of(identity.name());
        catalog().editPartitions(name, editor -> {
            Map<List<String>, Partition> existing = new HashMap<>();
            editor.partitions(editor.table(name), valuesOf(partitions))
                    .forEach(partition -> existing.put(partition.values(), partition));
            List<CatalogChange> creations = new ArrayList<>();
            List<CatalogChange> moves = new ArrayList<>();
            for (PartitionFolder wanted : partitions) {
                Partition present = existing.get(wanted.values());
                String location = Locations.of(wanted.folder());
                if (present == null) {
                    creations.add(CatalogChange.create(
                            Partition.of(name.database(), name.name(), wanted.values(), location)));
                } else if (!Locations.path(present.location()).equals(wanted.folder())) {
                    moves.add(CatalogChange.replace(present, present.withLocation(location)));
                }
            }
            editor.apply(creations);
            editor.apply(moves);
        });
    }

    @Override
    public void dropPartitions(Journal.TableIdentity identity, List<PartitionFolder> partitions) {
        TableName name = TableName.of(identity.name());
        catalog()
                .editPartitions(
                        name,
                        editor -> editor.apply(editor.partitions(editor.table(name), valuesOf(partitions)).stream()
                                .map(CatalogChange::drop)
                                .toList()));
    }

    private static List<List<String>> valuesOf(List<PartitionFolder> partitions) {
        return partitions.stream().map(PartitionFolder::values).toList();
    }
}
