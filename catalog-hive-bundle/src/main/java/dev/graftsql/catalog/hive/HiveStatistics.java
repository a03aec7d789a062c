package dev.graftsql.catalog.hive;

import dev.graftsql.catalog.TableStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hive's own statistics. Hive answers {@code count(*)} from them, so they must go when the rows change. */
final class HiveStatistics {
    private static final String ACCURATE = "COLUMN_STATS_ACCURATE";
    private static final String ROWS = "numRows";
    private static final String SIZE = "totalSize";
    private static final List<String> KEYS = List.of(
            ACCURATE, ROWS, SIZE, "rawDataSize", "numFiles", "numFilesErasureCoded", "STATS_GENERATED_VIA_STATS_TASK");

    private HiveStatistics() {}

    /**
     * Only the size, if Hive has counted anything: that gives a write something to discard. Other programs leave the
     * counts stale, so they are not believed.
     */
    static @Nullable TableStatistics take(Parameters parameters) {
        boolean counted = Objects.requireNonNullElse(parameters.takeNumber(ROWS), -1L) >= 0
                || TableReader.text(parameters.take(ACCURATE)).matches("(?is).*true.*");
        long size = Objects.requireNonNullElse(parameters.takeNumber(SIZE), 0L);
        discard(parameters);
        return counted ? new TableStatistics(size, null, Map.of()) : null;
    }

    static void discard(Parameters parameters) {
        KEYS.forEach(parameters::take);
    }
}
