package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Catalog;
import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.Partition;
import dev.graftsql.error.GraftException;
import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.WriteRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Overwrites a table that only Spark can write. Spark would delete the old files first, so it fills a stage instead: an
 * external table like the target, in a new folder. The stage is dropped, and the target is pointed at its files.
 */
final class TableOverwrite {
    static final String STAGE_PREFIX = "graft_stage_";

    /** With the first, dropping the stage would delete its files. Spark lets no statement set the others. */
    private static final Set<String> UNCOPIED_PROPERTIES =
            Set.of("external.table.purge", "provider", "location", "owner", "external", "is_managed_location");

    private final StoredTable target;
    private final TableInsert insert;
    private final LocationSwitch locations;

    TableOverwrite(
            StoredTable target, TableContext context, Database database, WriteRequest request, TableInsert insert) {
        this.target = target;
        this.insert = insert;
        this.locations = new LocationSwitch(context, database, request);
    }

    void run(SparkSession spark, CommandContext command) {
        Catalog catalog = command.session().catalog();
        if (locations.isForestalled()) {
            return;
        }
        StoredTable stage = newStage();
        String folder = stage.table().location();
        List<Partition> written;
        try {
            written = fill(stage, spark, catalog);
            command.beginCommit();
        } catch (RuntimeException e) {
            try {
                ClusterFolders.delete(List.of(folder), Metastore.nameOf(stage), spark);
            } catch (GraftException cleaning) {
                e.addSuppressed(cleaning);
            }
            throw e;
        }
        List<String> left = locations.apply(folder, written, old -> {
            try {
                ClusterFolders.delete(old, Metastore.nameOf(stage), spark);
            } catch (GraftException e) {
                command.session().warn("The rows are replaced, but " + describe(old) + " (" + e.condition() + ").");
            }
        });
        if (!left.isEmpty()) {
            command.session()
                    .warn("The new rows are in " + folder + ", and " + describe(left)
                            + ", which is not a managed table's own folder.");
        }
    }

    private static String describe(List<String> folders) {
        return "the old files remain in " + folders.getFirst()
                + (folders.size() > 1 ? " (and " + (folders.size() - 1) + " more)" : "");
    }

    private StoredTable newStage() {
        String id = UUID.randomUUID().toString().replace("-", "");
        Map<String, String> properties = new HashMap<>(target.table().properties());
        properties.keySet().removeIf(key -> UNCOPIED_PROPERTIES.contains(key.toLowerCase(Locale.ROOT)));
        return new StoredTable(
                target.catalog(),
                target.backend(),
                target.table()
                        .withName(target.table().database(), STAGE_PREFIX + id)
                        .withLocation(locations.folder(id.substring(0, 8)))
                        .withProperties(properties),
                target.options());
    }

    /** Gives the partitions that got rows. Whatever happens, the stage's record goes, and no later cancel is heeded. */
    private List<Partition> fill(StoredTable stage, SparkSession spark, Catalog catalog) {
        try {
            spark.run(SparkFrame.sql(TableStatements.createLike(stage, target)).plan());
            insert.into(stage, spark);
            List<String> name = List.of(
                    stage.catalog(), stage.table().database(), stage.table().name());
            if (catalog.table(name).isEmpty()) {
                throw new GraftException(
                        "SPARK_OFFLOAD.METASTORE_NOT_SHARED",
                        "Graft does not find the table " + name.getLast() + ", which Spark has just written.");
            }
            return catalog.partitions(name);
        } finally {
            spark.ignoreCancels();
            spark.run(SparkFrame.sql("DROP TABLE IF EXISTS " + TableStatements.name(Metastore.nameOf(stage)))
                    .plan());
        }
    }
}
