package dev.graftsql.engine.execution.aggregate;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.hash.KeyTable;
import dev.graftsql.engine.function.aggregate.Spilling;
import dev.graftsql.function.Accumulator;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Groups and their states. A batch in has the keys first; a batch out has the keys, then the results. */
final class GroupTable {
    /** About what the states behind one batch of results may take, since a result can be as large as its state. */
    private static final long STATE_BYTES_A_BATCH = 4 << 20;

    private final List<AggregateInput> aggregates;
    /** Null when there are no keys, and so exactly one group. */
    private final @Nullable KeyTable keys;

    private final List<Accumulator> accumulators;
    private int[] groups = new int[0];

    GroupTable(List<DataType> keyTypes, List<AggregateInput> aggregates) {
        this.aggregates = aggregates;
        keys = keyTypes.isEmpty() ? null : new KeyTable(keyTypes);
        accumulators = aggregates.stream()
                .map(aggregate -> aggregate.binding().newAccumulator())
                .toList();
        resize();
    }

    int size() {
        return keys == null ? 1 : keys.size();
    }

    /** Whether further rows are grouped sooner in partitions. Those are copied with their text, which is then hashed for each row. */
    boolean gainsFromPartitions() {
        return keys != null && !keys.isDirect() && !keys.repeatsText();
    }

    long bytes() {
        long bytes = keys == null ? 0 : keys.bytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    boolean canSpill() {
        return accumulators.stream().anyMatch(Spilling.class::isInstance);
    }

    void spill(Spilling.Room room) {
        for (Accumulator accumulator : accumulators) {
            if (accumulator instanceof Spilling spilling) {
                spilling.spill(room);
            }
        }
    }

    void add(Batch batch) {
        accumulate(batch, keys == null ? null : groupsOf(batch));
    }

    /** Adds the rows whose groups exist, and returns the others. */
    Batch addToExisting(Batch batch, KeyTable.Finder finder) {
        var ids = new int[batch.size()];
        finder.find(batch, ids);
        var known = new int[batch.size()];
        var unknown = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            int id = ids[row];
            known[count] = row;
            unknown[row - count] = row;
            ids[count] = id;
            count += ~id >>> 31;
        }
        accumulate(batch.select(known, count), ids);
        return batch.select(unknown, ids.length - count);
    }

    KeyTable.Finder newFinder() {
        return Objects.requireNonNull(keys).newFinder();
    }

    /** Takes in the given groups of another table. */
    void merge(GroupTable source, int[] sourceGroups) {
        mergeStates(source, sourceGroups, keys == null ? new int[1] : groupsOf(source.keys(sourceGroups)));
    }

    /** Takes the states of another table's groups into groups that exist. */
    void mergeStates(GroupTable source, int[] sourceGroups, int[] targets) {
        for (int i = 0; i < accumulators.size(); i++) {
            accumulators.get(i).merge(source.accumulators.get(i), sourceGroups, targets, sourceGroups.length);
        }
    }

    /** The results of some groups. The others' are not computed, since a part of a sum may overflow where the whole does not. */
    Batch read(int[] ofGroups) {
        int count = ofGroups.length;
        List<Vector> results = new ArrayList<>();
        for (int i = 0; i < accumulators.size(); i++) {
            Accumulator chosen = aggregates.get(i).binding().newAccumulator();
            chosen.resize(count);
            chosen.merge(accumulators.get(i), ofGroups, Selections.sequence(0, count), count);
            results.add(chosen.results(0, count));
        }
        return keys(ofGroups).append(new Batch(count, results));
    }

    Batch keys(int[] ofGroups) {
        return keys == null ? new Batch(1) : keys.keys(ofGroups, ofGroups.length);
    }

    BatchReader read(int from, int to) {
        long stateBytes =
                accumulators.stream().mapToLong(Accumulator::retainedBytes).sum();
        int step = Math.clamp(STATE_BYTES_A_BATCH * size() / Math.max(1, stateBytes), 1, Batch.TARGET_ROWS);
        return new BatchReader() {
            private int next = from;

            @Override
            public @Nullable Batch next() {
                int start = next;
                int count = Math.min(step, to - start);
                next += count;
                return count == 0
                        ? null
                        : keys(Selections.sequence(start, count))
                                .append(new Batch(
                                        count,
                                        accumulators.stream()
                                                .map(accumulator -> accumulator.results(start, count))
                                                .toList()));
            }
        };
    }

    private int[] groupsOf(Batch batch) {
        groups = groups.length < batch.size() ? new int[batch.size()] : groups;
        Objects.requireNonNull(keys).add(batch, groups);
        resize();
        return groups;
    }

    private void accumulate(Batch batch, int @Nullable [] ofRows) {
        for (int i = 0; i < accumulators.size(); i++) {
            aggregates.get(i).add(accumulators.get(i), batch, ofRows);
        }
    }

    private void resize() {
        for (Accumulator accumulator : accumulators) {
            accumulator.resize(size());
        }
    }
}
