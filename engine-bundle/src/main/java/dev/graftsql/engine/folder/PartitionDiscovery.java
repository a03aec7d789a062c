package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.folder.commit.TableFiles;
import dev.graftsql.engine.format.file.PartitionNames;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Finds the partitions that a table's folder holds, whatever the catalog says. */
final class PartitionDiscovery {
    private PartitionDiscovery() {}

    static List<Partition> of(Table table) {
        List<Partition> found = new ArrayList<>();
        Path root = Locations.folder(table);
        try {
            discover(table, root, List.of(), found);
        } catch (IOException e) {
            throw new GraftException("FAILED_READ_FILE", "Cannot list " + root + ": " + e, e);
        }
        return found;
    }

    private static void discover(Table table, Path folder, List<String> values, List<Partition> found)
            throws IOException {
        List<String> columns = table.partitionColumns();
        if (values.size() == columns.size()) {
            if (!holdsOnlyReplacedFiles(folder)) {
                found.add(Partition.of(table.database(), table.name(), values, Locations.of(folder)));
            }
            return;
        }
        for (Path child : LocalFiles.children(folder)) {
            String[] pair = child.getFileName().toString().split("=", 2);
            if (pair.length == 2
                    && !pair[1].isEmpty()
                    && PartitionNames.unescape(pair[0]).equalsIgnoreCase(columns.get(values.size()))
                    && TableFiles.isFolder(child)) {
                discover(
                        table,
                        child,
                        Stream.concat(values.stream(), Stream.of(PartitionNames.unescape(pair[1])))
                                .toList(),
                        found);
            }
        }
    }

    private static boolean holdsOnlyReplacedFiles(Path folder) throws IOException {
        return !LocalFiles.children(folder).isEmpty() && TableFiles.all(folder).isEmpty();
    }
}
