package dev.graftsql.engine.format;

import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.type.AtomicType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.LongVector;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads all splits of a file in turn, adds the rows' positions as a last column, and gives some of the columns. */
final class NumberedRows implements BatchReader {
    private final Iterator<Source.Split> splits;
    private final int[] columns;
    private BatchReader current = () -> null;
    private long position;

    NumberedRows(List<Source.Split> splits, int[] columns) {
        this.splits = splits.iterator();
        this.columns = columns;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null) {
            close();
            if (!splits.hasNext()) {
                return null;
            }
            current = splits.next().open();
            batch = current.next();
        }
        long[] positions = LongStream.range(position, position + batch.size()).toArray();
        position += batch.size();
        return batch.append(new Batch(batch.size(), new LongVector(AtomicType.LONG, positions, batch.size(), null)))
                .project(columns);
    }

    @Override
    public void close() {
        BatchReader finished = current;
        current = () -> null;
        finished.close();
    }
}
