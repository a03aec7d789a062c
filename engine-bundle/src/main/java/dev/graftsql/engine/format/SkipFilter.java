package dev.graftsql.engine.format;

import dev.graftsql.physical.Selector;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.SkippedRows;
import dev.graftsql.vector.Vector;
import java.util.List;

/** Drops a file's skipped rows, by the column that has their positions. */
record SkipFilter(SkippedRows skipped, int column) implements ScanFilter {
    @Override
    public int[] columns() {
        return new int[] {column};
    }

    @Override
    public boolean canFail() {
        return false;
    }

    @Override
    public boolean isOptional() {
        return false;
    }

    @Override
    public Selector newSelector() {
        return (batch, rows) -> {
            Vector positions = batch.column(0);
            int count = 0;
            for (int row = 0; row < batch.size(); row++) {
                rows[count] = row;
                count += skipped.contains(positions.getLong(row)) ? 0 : 1;
            }
            return count;
        };
    }

    @Override
    public boolean mightMatch(List<ColumnStatistics> statistics) {
        return true;
    }
}
