package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.WriteRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where an overwrite's rows go, and how the catalog is then pointed at them. Each partition has its old or its new rows throughout. */
final class LocationSwitch {
    /** Ends the folder of a table that has moved. The engine too knows such a folder as a managed table's own. */
    private static final String SUFFIX = "-\\p{XDigit}{8}";

    private final TableContext context;
    private final Table table;
    private final WriteRequest request;
    private final boolean ownsFolder;
    private final boolean movesTable;

    LocationSwitch(TableContext context, Database database, WriteRequest request) {
        this.context = context;
        this.table = context.table();
        this.request = request;
        ownsFolder = table.kind() == TableKind.MANAGED
                && Metastore.plain(table.location())
                        .matches(Pattern.quote(Metastore.plain(database.location()) + table.name()) + "(" + SUFFIX
                                + ")?/");
        // A partition that goes while its files stay would find them again, if the table were still in that folder.
        movesTable = replacesAll() || (!ownsFolder && dropsPartitions());
        if (!table.tracksPartitions() && !replacesAll()) {
            throw new Untranslatable("the catalog does not list the table's partitions, as MSCK REPAIR TABLE makes it");
        }
        if (!table.location().matches("[^/]*(//[^/]*)?+/+[^/*?{\\[][^*?{\\[]*")) {
            throw new Untranslatable("the table's location is a glob or a root, so no folder can be made beside it");
        }
    }

    /** A new folder beside the table's, or in it. Spark reads a path's subfolder only if its name has {@code =}. */
    String folder(String eightHexDigits) {
        String root = table.location().replaceFirst("/+$", "");
        return movesTable
                ? root.replaceFirst(SUFFIX + "$", "") + "-" + eightHexDigits
                : root + "/graft_write=" + eightHexDigits;
    }

    /** Whether the statement has IF NOT EXISTS, and its partition exists. */
    boolean isForestalled() {
        return request.ifAbsent()
                && context.session().catalog().partitions(context.name()).stream()
                        .anyMatch(this::hasConstants);
    }

    /**
     * Points the table at the new rows, and has the old ones deleted where they are a managed table's own.
     *
     * @return the folders whose old rows stay
     */
    List<String> apply(String folder, List<Partition> written, Consumer<List<String>> deletion) {
        context.update(now -> {
            requireAt(table.location(), now);
            return now.withLocation(movesTable ? folder : now.location()).withStatistics(null);
        });
        String location = movesTable ? folder : table.location();
        List<String> old = new ArrayList<>(replacesAll() ? List.of(table.location()) : List.of());
        Set<List<String>> kept = written.stream().map(Partition::values).collect(Collectors.toSet());
        List<Partition> gone = new ArrayList<>();
        if (!table.partitionColumns().isEmpty() && table.tracksPartitions()) {
            context.updatePartitions((now, present) -> {
                requireAt(location, now);
                if (request.ifAbsent()
                        && present.stream()
                                .anyMatch(other -> hasConstants(other) && !isInside(other.location(), folder))) {
                    throw TableWrite.conflict(context.name());
                }
                gone.clear();
                for (Partition partition : present) {
                    boolean goes = !kept.contains(partition.values()) && isReplaced(partition);
                    if (goes) {
                        gone.add(partition);
                    }
                    if ((goes || kept.contains(partition.values())) && !isInside(partition.location(), folder)) {
                        old.add(partition.location());
                    }
                }
                return switched(present, written, movesTable ? gone : List.of());
            });
        }
        List<String> inUse = context.session().catalog().partitions(context.name()).stream()
                .filter(partition -> !gone.contains(partition))
                .map(Partition::location)
                .toList();
        Map<Boolean, List<String>> byOwnership = old.stream()
                .distinct()
                .filter(place -> !replacesAll() || place.equals(table.location()) || !isInside(place, table.location()))
                .collect(Collectors.partitioningBy(place -> isOwn(place, inUse, folder)));
        try {
            deletion.accept(byOwnership.getOrDefault(true, List.of()));
        } finally {
            // Only now, so that no new partition of these values finds the old files.
            if (!movesTable && !gone.isEmpty()) {
                context.updatePartitions((_, present) -> switched(present, List.of(), gone));
            }
        }
        return byOwnership.getOrDefault(false, List.of());
    }

    private List<Partition> switched(List<Partition> present, List<Partition> written, List<Partition> gone) {
        Map<List<String>, Partition> next = new LinkedHashMap<>();
        present.forEach(partition -> next.put(partition.values(), partition));
        gone.forEach(partition -> next.remove(partition.values(), partition));
        for (Partition partition : written) {
            next.merge(
                    partition.values(),
                    Partition.of(table.database(), table.name(), partition.values(), partition.location()),
                    (before, _) -> before.withLocation(partition.location())
                            .withHiveStorage(null)
                            .withOptions(Map.of())
                            .withStatistics(null));
        }
        return List.copyOf(next.values());
    }

    private boolean isOwn(String place, List<String> inUse, String folder) {
        return ownsFolder
                && isInside(place, table.location())
                && Stream.concat(inUse.stream(), Stream.of(folder))
                        .noneMatch(used -> isInside(used, place) || isInside(place, used));
    }

    private void requireAt(String location, Table now) {
        if (!Metastore.plain(now.location()).equals(Metastore.plain(location))
                || now.kind() != table.kind()
                || !now.schema().equals(table.schema())) {
            throw TableWrite.conflict(context.name());
        }
    }

    private boolean replacesAll() {
        return table.partitionColumns().isEmpty()
                || (request.mode() == WriteRequest.Mode.OVERWRITE
                        && request.partition().isEmpty());
    }

    private boolean dropsPartitions() {
        return request.mode() == WriteRequest.Mode.OVERWRITE
                && request.partition().size() < table.partitionColumns().size();
    }

    /** Whether a partition loses its rows even if it gets none. */
    private boolean isReplaced(Partition partition) {
        return (dropsPartitions()
                        || request.partition().size()
                                == table.partitionColumns().size())
                && hasConstants(partition);
    }

    private boolean hasConstants(Partition partition) {
        return Collections.indexOfSubList(partition.values(), request.partition()) == 0;
    }

    private static boolean isInside(String place, String folder) {
        return !Metastore.plain(place).contains("/../")
                && Metastore.plain(place).startsWith(Metastore.plain(folder));
    }
}
