package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.type.AtomicType;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The rows' positions in their file. */
public final class PositionColumn implements ColumnReader {
    private long next;

    public PositionColumn(long firstOfRowGroup) {
        this.next = firstOfRowGroup;
    }

    @Override
    public int available() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Vector read(int rows, int @Nullable [] selection, int count) {
        long[] positions = new long[count];
        for (int i = 0; i < count; i++) {
            positions[i] = next + (selection == null ? i : selection[i]);
        }
        next += rows;
        return new LongVector(AtomicType.LONG, positions, count, null);
    }

    @Override
    public void skip(int rows) {
        next += rows;
    }

    @Override
    public void close() {}
}
