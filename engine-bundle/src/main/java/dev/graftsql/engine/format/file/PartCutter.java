package dev.graftsql.engine.format.file;

import dev.graftsql.format.FormatWriter;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a file's rows into parts. It keeps batches as they are, unless they are views that keep much more alive than their rows. */
public final class PartCutter {
    /** Takes a part's batches, which hold about so many bytes. */
    @FunctionalInterface
    public interface Receiver {
        void accept(long number, List<Batch> rows, long bytes) throws IOException;
    }

    private static final int VECTOR_BYTES = 96;

    private final int partRows;
    private final long partBytes;
    private final Receiver receiver;
    private List<Batch> batches = new ArrayList<>();
    private long parts;
    private int rows;
    private long ownBytes;
    private long keptBytes;

    /** The batches before this one are copies, which hold so many bytes. */
    private int copied;

    private long copiedBytes;

    /** What each column of the latest batch looks into, which the next one often shares. */
    private @Nullable Object[] shared = new Object[0];

    public PartCutter(FormatWriter.PartEncoder encoder, Receiver receiver) {
        this.partRows = Math.max(1, encoder.partRows());
        this.partBytes = encoder.partBytes();
        this.receiver = receiver;
    }

    public void add(Batch batch) throws IOException {
        for (int from = 0; from < batch.size(); ) {
            int count = Math.min(batch.size() - from, partRows - rows);
            keep(batch.slice(from, count));
            from += count;
            if (rows == partRows || ownBytes >= partBytes) {
                cut();
            }
        }
    }

    /** Ends a part here, unless it would be empty. */
    public void cut() throws IOException {
        if (rows == 0) {
            return;
        }
        List<Batch> part = batches;
        long bytes = Math.max(keptBytes, ownBytes);
        batches = new ArrayList<>();
        shared = new Object[0];
        rows = 0;
        copied = 0;
        ownBytes = 0;
        keptBytes = 0;
        copiedBytes = 0;
        receiver.accept(parts++, part, bytes);
    }

    private void keep(Batch batch) {
        if (shared.length != batch.width()) {
            shared = new Object[batch.width()];
        }
        Vector[] columns = new Vector[batch.width()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = measured(batch.column(column), column);
        }
        batches.add(new Batch(batch.size(), columns));
        rows += batch.size();
        if (keptBytes > ownBytes + Math.max(ownBytes / 2, partBytes / 4)) {
            copyViews();
        }
    }

    private Vector measured(Vector vector, int column) {
        long slots = (long) Long.BYTES * vector.size();
        Vector values = vector instanceof DictionaryVector view ? view.dictionary() : vector;
        switch (vector.type().storage()) {
            case BOOLEAN, LONG, DOUBLE -> ownBytes += slots;
            case BYTES -> ownBytes += slots + textBytes(vector);
            case DECIMAL, OBJECT, ARRAY, MAP, STRUCT -> {
                // Only a copy tells how much of what it looks into is its own.
                VectorBuilder builder = VectorBuilder.of(vector.type(), vector.size());
                builder.appendAll(vector);
                Vector copy = builder.build();
                ownBytes += copy.retainedBytes();
                keptBytes += VECTOR_BYTES + copy.retainedBytes();
                return copy;
            }
        }
        Object source = vector instanceof BytesVector strings ? strings.data() : values;
        keptBytes += VECTOR_BYTES + (source == shared[column] ? slots : vector.retainedBytes());
        shared[column] = source;
        return vector;
    }

    private static long textBytes(Vector vector) {
        long bytes = 0;
        if (vector instanceof DictionaryVector view) {
            int[] lengths = ((BytesVector) view.dictionary()).lengths();
            int[] ids = view.ids();
            for (int row = 0; row < view.size(); row++) {
                bytes += lengths[ids[row]];
            }
        } else {
            int[] lengths = ((BytesVector) vector.flat()).lengths();
            for (int row = 0; row < vector.size(); row++) {
                bytes += lengths[row];
            }
        }
        return bytes;
    }

    private void copyViews() {
        List<Batch> views = batches.subList(copied, batches.size());
        Batch copy = Batch.concat(
                views.getFirst().columns().stream().map(Vector::type).toList(), views);
        views.clear();
        batches.add(copy);
        copied = batches.size();
        copiedBytes += copy.retainedBytes();
        keptBytes = copiedBytes;
        shared = new Object[0];
    }
}
