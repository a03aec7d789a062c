package dev.graftsql.engine.evaluation;

import dev.graftsql.physical.Evaluator;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes an expression of one column once for each entry of the column's dictionary. It starts when as many rows have come
 * with that dictionary as it has entries, so it at most doubles the work. An expression that can fail, which is also
 * any that can grow without bound, is computed only for entries that rows have: the others may have been filtered out.
 */
final class DictionaryEvaluator implements Evaluator {
    private static final int MAX_ENTRIES = 1 << 17;

    private final Evaluator evaluator;
    private final int column;
    private final boolean canFail;
    private @Nullable FlatVector dictionary;
    private @Nullable FlatVector results;
    private @Nullable SeenEntries seen;
    private long rowsUntilWorthIt;

    DictionaryEvaluator(Evaluator evaluator, int column, boolean canFail) {
        this.evaluator = evaluator;
        this.column = column;
        this.canFail = canFail;
    }

    @Override
    public Vector evaluate(Batch input) {
        Vector known = evaluateByEntry(input);
        return known == null ? evaluator.evaluate(input) : known;
    }

    /** The result as a view of the entries' results, or null if the rows must be evaluated themselves. */
    @Nullable
    Vector evaluateByEntry(Batch input) {
        if (!(input.column(column) instanceof DictionaryVector encoded)
                || encoded.dictionary().size() > MAX_ENTRIES) {
            return null;
        }
        if (encoded.dictionary() != dictionary) {
            dictionary = encoded.dictionary();
            results = null;
            seen = null;
            rowsUntilWorthIt = dictionary.size();
        }
        rowsUntilWorthIt -= input.size();
        if (rowsUntilWorthIt >= 0) {
            return null;
        }
        if (canFail) {
            if (seen == null) {
                seen = new SeenEntries(encoded.dictionary(), this::evaluateEntries);
            }
            return seen.resultsOf(encoded.ids(), input.size());
        }
        if (results == null) {
            results = evaluateEntries(encoded.dictionary());
        }
        return new DictionaryVector(results, encoded.ids(), input.size());
    }

    private FlatVector evaluateEntries(FlatVector entries) {
        var columns = new Vector[column + 1];
        Arrays.fill(columns, entries);
        return evaluator.evaluate(new Batch(entries.size(), columns)).flat();
    }
}
