package dev.graftsql.engine.execution.schedule;

import dev.graftsql.error.GraftException;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins and cuts lists of batches. */
public final class Chunks {
    private static final int ROWS_WORTH_THREADS = 50_000;

    private Chunks() {}

    /** Makes one vector of a column's pieces, which have so many rows together. */
    @FunctionalInterface
    public interface ColumnJoiner {
        Vector join(DataType type, List<Vector> pieces, int rows);
    }

    /** The chunks as one batch. Large ones are copied a column a thread. */
    public static Batch join(List<DataType> types, List<Batch> chunks, Tasks tasks) {
        return join(types, chunks, tasks, (type, pieces, rows) -> {
            VectorBuilder builder = VectorBuilder.of(type, rows);
            for (Vector piece : pieces) {
                tasks.checkCancelled();
                builder.appendAll(piece);
            }
            return builder.build();
        });
    }

    public static Batch join(List<DataType> types, List<Batch> chunks, Tasks tasks, ColumnJoiner joiner) {
        if (chunks.size() == 1) {
            return chunks.getFirst();
        }
        long rows = chunks.stream().mapToLong(Batch::size).sum();
        if (rows > Integer.MAX_VALUE - 8) {
            throw new GraftException(
                    "MEMORY_LIMIT_EXCEEDED", "An operator cannot hold " + rows + " rows in memory at once.");
        }
        var columns = new Vector[types.size()];
        tasks.forEach(columns.length, rows >= ROWS_WORTH_THREADS, column -> {
            List<Vector> pieces = new ArrayList<>(chunks.size());
            for (Batch chunk : chunks) {
                pieces.add(chunk.column(column));
            }
            columns[column] = joiner.join(types.get(column), pieces, (int) rows);
        });
        return new Batch((int) rows, columns);
    }

    /** Reads the given rows of a batch, some at a time. */
    public static BatchReader select(Batch batch, int[] rows, int from, int to) {
        return new BatchReader() {
            private int next = from;

            @Override
            public @Nullable Batch next() {
                int count = Math.min(Batch.TARGET_ROWS, to - next);
                next += count;
                return count == 0 ? null : batch.select(Arrays.copyOfRange(rows, next - count, next), count);
            }
        };
    }

    /** Reads each reader in turn, opening it only then. */
    public static BatchReader chain(List<Source.Split> splits) {
        return new BatchReader() {
            private final Iterator<Source.Split> rest = splits.iterator();
            private BatchReader current = () -> null;

            @Override
            public @Nullable Batch next() {
                Batch batch = current.next();
                while (batch == null && rest.hasNext()) {
                    current.close();
                    current = rest.next().open();
                    batch = current.next();
                }
                return batch;
            }

            @Override
            public void close() {
                current.close();
            }
        };
    }
}
