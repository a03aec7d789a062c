package dev.graftsql.catalog.hive;

import dev.graftsql.catalog.TableStatistics;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statistics in the parameters that Spark uses. */
final class SparkStatistics {
    static final String PREFIX = "spark.sql.statistics.";
    private static final String COLUMNS = "colStats.";
    private static final String VERSION = ".version";

    private SparkStatistics() {}

    static void put(Parameters parameters, @Nullable TableStatistics statistics) {
        if (statistics == null) {
            return;
        }
        parameters.put(PREFIX + "totalSize", statistics.sizeInBytes());
        parameters.put(PREFIX + "numRows", statistics.rowCount());
        statistics.columns().forEach((name, column) -> {
            String key = PREFIX + COLUMNS + name;
            parameters.put(key + VERSION, 2);
            parameters.put(key + ".distinctCount", column.distinctCount());
            parameters.put(key + ".nullCount", column.nullCount());
            parameters.put(key + ".min", column.min());
            parameters.put(key + ".max", column.max());
            parameters.put(key + ".avgLen", column.averageLength());
            parameters.put(key + ".maxLen", column.maxLength());
        });
    }

    static @Nullable TableStatistics take(Parameters parameters) {
        var stored = new Parameters(parameters.takeAll(PREFIX));
        Long size = stored.takeNumber("totalSize");
        var columns = new HashMap<String, TableStatistics.Column>();
        for (String entry : List.copyOf(stored.map().keySet())) {
            if (entry.startsWith(COLUMNS) && entry.endsWith(VERSION)) {
                String key = entry.substring(0, entry.length() - VERSION.length());
                columns.put(
                        key.substring(COLUMNS.length()),
                        new TableStatistics.Column(
                                stored.takeNumber(key + ".distinctCount"),
                                stored.takeNumber(key + ".nullCount"),
                                stored.take(key + ".min"),
                                stored.take(key + ".max"),
                                stored.takeNumber(key + ".avgLen"),
                                stored.takeNumber(key + ".maxLen")));
            }
        }
        return size == null ? null : new TableStatistics(size, stored.takeNumber("numRows"), columns);
    }
}
