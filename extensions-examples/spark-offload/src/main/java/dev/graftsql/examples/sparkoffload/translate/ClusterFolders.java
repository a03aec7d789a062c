package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.examples.sparkoffload.connect.SparkSession;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Deletes folders that only the cluster can reach. The protocol has no call for that, so they become the partitions of a
 * managed table, which is then dropped.
 */
final class ClusterFolders {
    private ClusterFolders() {}

    /** @param scratch a name that no table has */
    static void delete(List<String> folders, List<String> scratch, SparkSession spark) {
        if (folders.isEmpty()) {
            return;
        }
        String table = TableStatements.name(scratch);
        spark.run(
                SparkFrame.sql("CREATE TABLE " + table + " (unread INT, folder INT) USING orc PARTITIONED BY (folder)")
                        .plan());
        try {
            spark.run(SparkFrame.sql(IntStream.range(0, folders.size())
                            .mapToObj(index -> " PARTITION (folder = " + index + ") LOCATION "
                                    + TableStatements.text(folders.get(index)))
                            .collect(Collectors.joining("", "ALTER TABLE " + table + " ADD", "")))
                    .plan());
        } finally {
            spark.run(SparkFrame.sql("DROP TABLE " + table).plan());
        }
    }
}
