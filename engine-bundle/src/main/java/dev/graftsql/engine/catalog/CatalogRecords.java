package dev.graftsql.engine.catalog;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.write.Journal;
import dev.graftsql.engine.write.PartitionFolder;
import dev.graftsql.engine.write.TableRecords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Answers a commit's questions from the catalog's current backend. */
record CatalogRecords(StatementCatalog catalog) implements TableRecords {
    /** Equal in all processes that use the same store for this catalog. */
    String owner(String name) {
        CatalogDefinition definition = catalog.shared().backends.definitions().get(name);
        if (definition == null) {
            return "";
        }
        boolean inHome = definition.options().isEmpty() && !definition.backend().equals("hive");
        return definition.store() + (inHome ? " " + catalog.shared().startup.home() : "");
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
                || !catalog.shared().names().contains(identity.name().getFirst())) {
            return Presence.UNKNOWN;
        }
        TableName name = TableName.of(identity.name());
        if (!identity.fingerprint().isEmpty()) {
            new Successor(catalog, name).settleAt(folder);
        }
        Table table = catalog.compute(name.catalog(), editor -> editor.findTable(name))
                .orElse(null);
        if (table != null
                && isAt(table, folder)
                && (identity.fingerprint().isEmpty() || identity.fingerprint().equals(fingerprint(table)))) {
            return Presence.PRESENT;
        }
        return identity.owner().equals(owner(name.catalog())) ? Presence.ABSENT : Presence.UNKNOWN;
    }

    boolean isMetastore(String name) {
        CatalogDefinition definition = catalog.shared().backends.definitions().get(name);
        return definition != null && definition.backend().equals("hive");
    }

    static boolean isAt(Table table, Path folder) {
        return !table.location().isEmpty()
                && Locations.isLocal(table.location())
                && Locations.real(Locations.path(table.location())).equals(Locations.real(folder));
    }

    @Override
    public List<Path> partitionFolders(Journal.TableIdentity identity) {
        TableName name = TableName.of(identity.name());
        return catalog.compute(name.catalog(), editor -> editor.partitions(editor.table(name))).stream()
                .map(Partition::location)
                .filter(Locations::isLocal)
                .map(Locations::path)
                .toList();
    }

    @Override
    public void putPartitions(Journal.TableIdentity identity, List<PartitionFolder> partitions) {
        TableName name = TableName.of(identity.name());
        catalog.edit(name.catalog(), editor -> {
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
        catalog.edit(
                name.catalog(),
                editor -> editor.apply(editor.partitions(editor.table(name), valuesOf(partitions)).stream()
                        .map(CatalogChange::drop)
                        .toList()));
    }

    private static List<List<String>> valuesOf(List<PartitionFolder> partitions) {
        return partitions.stream().map(PartitionFolder::values).toList();
    }
}
