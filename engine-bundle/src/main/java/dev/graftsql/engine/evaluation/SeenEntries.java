package dev.graftsql.engine.evaluation;

import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The results of an expression for just those entries of one dictionary that rows have had. */
final class SeenEntries {
    /** Adding results copies the known ones, so it waits until there has been a row for this many of them. */
    private static final int COPIES_A_ROW = 4;

    private final FlatVector dictionary;
    private final UnaryOperator<FlatVector> compute;

    /** For each entry, its position among the results plus one; 0 if it has none. */
    private final int[] slots;

    private @Nullable FlatVector results;
    private long rowsSinceGrowth;

    SeenEntries(FlatVector dictionary, UnaryOperator<FlatVector> compute) {
        this.dictionary = dictionary;
        this.compute = compute;
        slots = new int[dictionary.size()];
    }

    /** The result for rows with these ids, or null if they are better evaluated themselves. */
    @Nullable
    Vector resultsOf(int[] ids, int size) {
        rowsSinceGrowth += size;
        var positions = new int[size];
        if (!lookUp(ids, positions)) {
            if (results != null && rowsSinceGrowth * COPIES_A_ROW < results.size()) {
                return null;
            }
            grow(ids, size);
            lookUp(ids, positions);
        }
        return results == null ? null : new DictionaryVector(results, positions, size);
    }

    /** Whether every id has a result. */
    private boolean lookUp(int[] ids, int[] positions) {
        int signs = 0;
        for (int row = 0; row < positions.length; row++) {
            positions[row] = slots[ids[row]] - 1;
            signs |= positions[row];
        }
        return signs >= 0;
    }

    private void grow(int[] ids, int size) {
        int known = results == null ? 0 : results.size();
        var fresh = new int[size];
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (slots[ids[row]] == 0) {
                fresh[count++] = ids[row];
                slots[ids[row]] = known + count;
            }
        }
        FlatVector added;
        try {
            added = compute.apply(dictionary.gather(fresh, count));
        } catch (RuntimeException e) {
            // A caller may go on with other rows.
            Arrays.stream(fresh, 0, count).forEach(entry -> slots[entry] = 0);
            throw e;
        }
        VectorBuilder all = VectorBuilder.of(added.type(), known + count);
        if (results != null) {
            all.appendAll(results);
        }
        all.appendAll(added);
        results = all.build();
        rowsSinceGrowth = 0;
    }
}
