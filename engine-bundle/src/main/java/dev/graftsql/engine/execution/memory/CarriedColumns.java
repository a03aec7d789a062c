package dev.graftsql.engine.execution.memory;

import dev.graftsql.type.DataType;
import dev.graftsql.type.Storage;
import dev.graftsql.value.Bytes;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Joins the batches of an operator that puts rows in another order. Text that comes as a small dictionary stays one, so that
 * only its ids are moved, and whoever gets the rows still has the dictionary.
 */
public final class CarriedColumns {
    private static final int MOST_ENTRIES = 256;
    private static final int MOST_BYTES = 8 << 10;
    private static final int ROWS_AN_ENTRY = 2;

    private final List<DataType> types;
    private final int[] texts;

    /** The operator reads the {@code keys} itself, so they come flat. */
    public CarriedColumns(List<DataType> types, List<Integer> keys) {
        this.types = types;
        texts = IntStream.range(0, types.size())
                .filter(column -> types.get(column).storage() == Storage.BYTES && !keys.contains(column))
                .toArray();
    }

    /** Whether a column may be one that was kept as a dictionary, and so holds little besides its own rows. */
    public static boolean isCoded(Vector column) {
        return column instanceof DictionaryVector view
                && view.dictionary() instanceof BytesVector entries
                && entries.size() <= MOST_ENTRIES
                && entries.retainedBytes() <= 4 * MOST_BYTES;
    }

    public Batch concat(List<Batch> batches) {
        return join(batches, Batch::concat);
    }

    /** The other columns are joined by {@code plain}. */
    public Batch join(List<Batch> batches, BiFunction<List<DataType>, List<Batch>, Batch> plain) {
        long rows = batches.stream().mapToLong(Batch::size).sum();
        Map<Integer, Vector> coded = new HashMap<>();
        for (int column : texts) {
            List<Vector> pieces =
                    batches.stream().map(batch -> batch.column(column)).toList();
            if (rows > 0 && rows < Integer.MAX_VALUE - 8 && hasFewEntries(pieces, rows)) {
                joinCoded(types.get(column), pieces, (int) rows).ifPresent(joined -> coded.put(column, joined));
            }
        }
        if (coded.isEmpty()) {
            return plain.apply(types, batches);
        }
        int[] others = IntStream.range(0, types.size())
                .filter(column -> !coded.containsKey(column))
                .toArray();
        Iterator<Vector> rest = plain.apply(
                        Arrays.stream(others).mapToObj(types::get).toList(),
                        batches.stream().map(batch -> batch.project(others)).toList())
                .columns()
                .iterator();
        var columns = new Vector[types.size()];
        for (int column = 0; column < columns.length; column++) {
            columns[column] = Objects.requireNonNullElseGet(coded.get(column), rest::next);
        }
        return new Batch((int) rows, columns);
    }

    private static boolean hasFewEntries(List<Vector> pieces, long rows) {
        long entries = 0;
        FlatVector last = null;
        for (Vector piece : pieces) {
            if (!(piece instanceof DictionaryVector view) || view.dictionary().size() > MOST_ENTRIES) {
                return false;
            }
            entries += view.dictionary() == last ? 0 : view.dictionary().size();
            last = view.dictionary();
        }
        return entries * ROWS_AN_ENTRY <= rows;
    }

    /** Empty if the pieces' dictionaries together are not small. */
    private static Optional<Vector> joinCoded(DataType type, List<Vector> pieces, int rows) {
        VectorBuilder entries = VectorBuilder.of(type, 16);
        Map<@Nullable Bytes, Integer> numbers = new HashMap<>();
        var ids = new int[rows];
        var renumbered = new int[MOST_ENTRIES];
        FlatVector last = null;
        long bytes = 0;
        int at = 0;
        for (Vector piece : pieces) {
            var view = (DictionaryVector) piece;
            FlatVector dictionary = view.dictionary();
            for (int entry = 0; dictionary != last && entry < dictionary.size(); entry++) {
                Bytes value = dictionary.isNull(entry) ? null : dictionary.getBytes(entry);
                Integer known = numbers.putIfAbsent(value, numbers.size());
                renumbered[entry] = known == null ? numbers.size() - 1 : known;
                if (known == null) {
                    bytes += value == null ? 0 : value.length();
                    if (numbers.size() > MOST_ENTRIES || bytes > MOST_BYTES) {
                        return Optional.empty();
                    }
                    entries.append(value);
                }
            }
            last = dictionary;
            int[] own = view.ids();
            for (int row = 0, size = view.size(); row < size; row++) {
                ids[at + row] = renumbered[own[row]];
            }
            at += view.size();
        }
        return Optional.of(new DictionaryVector(entries.build(), ids, rows));
    }
}
