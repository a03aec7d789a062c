package dev.graftsql.engine.execution.memory;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies batches that an operator holds. Text that keeps coming as ids into one dictionary stays so: nothing of it is copied, and
 * whoever gets the rows still works once an entry. One thread uses it.
 */
public final class KeptDictionaries {
    /** A dictionary that several batches share may have this many entries for each row of a chunk, since more chunks will follow. */
    private static final int ENTRIES_A_ROW = 3;

    private static final int MOST_BYTES = 2 << 20;

    private final List<DataType> types;
    /** For each column, the dictionary that was last kept. */
    private final @Nullable FlatVector[] kept;

    private long unweighedBytes;

    KeptDictionaries(List<DataType> types) {
        this.types = types;
        kept = new FlatVector[types.size()];
    }

    /** What the latest chunk adds to the memory that is held. */
    long weigh(Batch chunk) {
        long bytes = unweighedBytes;
        unweighedBytes = 0;
        for (Vector column : chunk.columns()) {
            bytes += column instanceof DictionaryVector ? (long) Integer.BYTES * column.size() : column.retainedBytes();
        }
        return bytes;
    }

    /** One column of such chunks, of any threads, as one vector. Its dictionary has the pieces' own and the rows of the flat pieces. */
    public static Vector merge(DataType type, List<Vector> pieces, int rows) {
        if (!pieces.stream().anyMatch(DictionaryVector.class::isInstance)) {
            return flat(type, pieces, rows);
        }
        var offsets = new IdentityHashMap<Vector, Integer>();
        List<Vector> parts = new ArrayList<>();
        var ids = new int[rows];
        int entries = 0;
        int at = 0;
        for (Vector piece : pieces) {
            Vector part = piece instanceof DictionaryVector view ? view.dictionary() : piece;
            Integer known = offsets.putIfAbsent(part, entries);
            int[] own = piece instanceof DictionaryVector view ? view.ids() : Selections.sequence(0, piece.size());
            shift(own, piece.size(), known == null ? entries : known, ids, at);
            at += piece.size();
            if (known == null) {
                parts.add(part);
                entries = Math.addExact(entries, part.size());
            }
        }
        return new DictionaryVector(
                parts.size() == 1 ? parts.getFirst().flat() : flat(type, parts, entries), ids, rows);
    }

    private static void shift(int[] ids, int count, int offset, int[] into, int at) {
        for (int row = 0; row < count; row++) {
            into[at + row] = ids[row] + offset;
        }
    }

    private static FlatVector flat(DataType type, List<Vector> pieces, int rows) {
        VectorBuilder builder = VectorBuilder.of(type, rows);
        pieces.forEach(builder::appendAll);
        return builder.build();
    }

    Batch concat(List<Batch> batches) {
        int rows = 0;
        for (Batch batch : batches) {
            rows = Math.addExact(rows, batch.size());
        }
        var columns = new Vector[types.size()];
        for (int column = 0; column < columns.length; column++) {
            List<Vector> pieces = new ArrayList<>(batches.size());
            for (Batch batch : batches) {
                pieces.add(batch.column(column));
            }
            columns[column] = keeps(pieces, column, rows)
                    ? merge(types.get(column), pieces, rows)
                    : flat(types.get(column), pieces, rows);
        }
        return new Batch(rows, columns);
    }

    private boolean keeps(List<Vector> pieces, int column, int rows) {
        if (!(pieces.getFirst() instanceof DictionaryVector first)
                || !(first.dictionary() instanceof BytesVector dictionary)) {
            return false;
        }
        for (Vector piece : pieces) {
            if (!(piece instanceof DictionaryVector view) || view.dictionary() != dictionary) {
                return false;
            }
        }
        if (dictionary != kept[column]) {
            long mostEntries = pieces.size() > 1 ? (long) rows * ENTRIES_A_ROW : rows / 2;
            if (dictionary.size() > mostEntries || dictionary.retainedBytes() > MOST_BYTES) {
                return false;
            }
            kept[column] = dictionary;
            unweighedBytes += dictionary.retainedBytes();
        }
        return true;
    }
}
