package dev.graftsql.engine.format;

import dev.graftsql.format.DataFile;
import dev.graftsql.source.SkippedRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Files that share the boxed values of the partition columns, and the rows to skip in each. */
public record FilePartition(List<@Nullable Object> values, List<DataFile> files, SkippedRows skipped) {
    public FilePartition(List<@Nullable Object> values, List<DataFile> files) {
        this(values, files, SkippedRows.NONE);
    }
}
