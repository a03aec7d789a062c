package dev.graftsql.engine.execution.memory;

import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Rows that one thread holds. They are copied into compact chunks, since a batch may be a small view of a large page. */
public final class RowBuffer {
    private static final int CHUNK_ROWS = 4 * Batch.TARGET_ROWS;
    private static final int MAX_PENDING_BATCHES = 32;

    private final Function<List<Batch>, Batch> copy;
    private final ToLongFunction<Batch> weigh;
    private final List<Batch> pending = new ArrayList<>();
    private List<Batch> chunks = new ArrayList<>();
    private int pendingRows;
    private long rows;
    private long bytes;

    public RowBuffer(List<DataType> types) {
        this(batches -> Batch.concat(types, batches));
    }

    /** With another way to copy batches into one. */
    public RowBuffer(Function<List<Batch>, Batch> copy) {
        this(copy, Batch::retainedBytes);
    }

    private RowBuffer(Function<List<Batch>, Batch> copy, ToLongFunction<Batch> weigh) {
        this.copy = copy;
        this.weigh = weigh;
    }

    /** One whose chunks have {@link KeptDictionaries}. */
    public static RowBuffer keepingDictionaries(List<DataType> types) {
        var dictionaries = new KeptDictionaries(types);
        return new RowBuffer(dictionaries::concat, dictionaries::weigh);
    }

    public void add(Batch batch) {
        pending.add(batch);
        pendingRows += batch.size();
        rows += batch.size();
        // The first batch is measured at once, in case its rows are very wide.
        if (pendingRows >= CHUNK_ROWS
                || pending.size() == MAX_PENDING_BATCHES
                || bytes / Math.max(1, rows - pendingRows) > 1024
                || chunks.isEmpty() && pendingRows >= Batch.TARGET_ROWS) {
            compact();
        }
    }

    public long rows() {
        return rows;
    }

    /** The size of the chunks so far. */
    public long bytes() {
        return bytes;
    }

    /** Hands over the rows, and is then empty. */
    public List<Batch> take() {
        compact();
        List<Batch> taken = chunks;
        chunks = new ArrayList<>();
        rows = 0;
        bytes = 0;
        return taken;
    }

    private void compact() {
        if (pendingRows > 0) {
            chunks.add(copy.apply(pending));
            bytes += weigh.applyAsLong(chunks.getLast());
        }
        pending.clear();
        pendingRows = 0;
    }
}
