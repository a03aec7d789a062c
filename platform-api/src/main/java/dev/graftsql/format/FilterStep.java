package dev.graftsql.format;

import dev.graftsql.physical.Selector;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's use of a scan's filter. Over a dictionary it tests each entry once, and then only looks ids up. */
final class FilterStep {
    /** An optional filter that keeps more than this share of a sample rests for some rows. */
    private static final double USEFUL_SHARE = 0.75;

    private static final int SAMPLE_ROWS = 2048;
    private static final int RESTING_ROWS = 32_768;

    private final ScanFilter filter;
    private final int[] columns;
    private final FilterProfile profile;
    private final Selector selector;

    private @Nullable FlatVector dictionary;
    /** For each entry of the dictionary, 1 if it passes. */
    private byte[] passes = new byte[0];

    private int sampled;
    private int sampleKept;
    private int restingFor;
    private double rank;

    FilterStep(ScanFilter filter, FilterProfile profile) {
        this.filter = filter;
        this.columns = filter.columns();
        this.profile = profile;
        this.selector = filter.newSelector();
    }

    /** Puts the filters that cannot fail first, by rank. The others keep their order, after all of those. */
    static void reorder(List<FilterStep> steps) {
        for (FilterStep step : steps) {
            step.rank = step.filter.canFail() ? Double.POSITIVE_INFINITY : step.profile.rank();
        }
        steps.sort(Comparator.comparingDouble(step -> step.rank));
    }

    int[] columns() {
        return columns;
    }

    /** Whether it may be run on dictionary entries that no surviving row has. */
    boolean testsDictionaries() {
        return columns.length == 1 && !filter.canFail();
    }

    /** Whether to leave the next rows untested. */
    boolean rests(int rows) {
        boolean resting = restingFor > 0;
        restingFor = Math.max(0, restingFor - rows);
        return resting;
    }

    /** Writes the passing rows to {@code kept}. {@code expected} is about how many the row group has yet to test. */
    int select(Vector[] inputs, int count, long expected, int[] kept) {
        if (testsDictionaries() && inputs[0] instanceof DictionaryVector encoded) {
            if (knowsEntries(encoded.dictionary(), expected)) {
                return lookUp(encoded.ids(), count, passes, kept);
            }
            return selector.select(new Batch(count, encoded.flat()), kept);
        }
        return selector.select(new Batch(count, inputs), kept);
    }

    /** The same for rows that have not been read; -1 if they must be. */
    int select(ColumnCursor.@Nullable Coded unread, int count, long expected, int[] kept) {
        return unread != null && knowsEntries(unread.dictionary(), expected) ? unread.select(count, passes, kept) : -1;
    }

    private boolean knowsEntries(FlatVector entries, long expected) {
        if (entries != dictionary && entries.size() <= expected) {
            testEntries(entries);
        }
        return entries == dictionary;
    }

    private void testEntries(FlatVector entries) {
        byte[] known = profile.passesOf(entries);
        if (known == null) {
            int[] passing = new int[entries.size()];
            int count = selector.select(new Batch(entries.size(), entries), passing);
            known = new byte[entries.size()];
            for (int i = 0; i < count; i++) {
                known[passing[i]] = 1;
            }
            profile.notePasses(entries, known);
        }
        passes = known;
        dictionary = entries;
    }

    private static int lookUp(int[] ids, int count, byte[] passes, int[] kept) {
        int found = 0;
        for (int row = 0; row < count; row++) {
            kept[found] = row;
            found += passes[ids[row]];
        }
        return found;
    }

    void record(int rows, int kept, long nanos) {
        profile.record(rows, kept, nanos);
        sampled += rows;
        sampleKept += kept;
        if (sampled >= SAMPLE_ROWS) {
            restingFor = filter.isOptional() && sampleKept > sampled * USEFUL_SHARE ? RESTING_ROWS : 0;
            sampled = 0;
            sampleKept = 0;
        }
    }
}
