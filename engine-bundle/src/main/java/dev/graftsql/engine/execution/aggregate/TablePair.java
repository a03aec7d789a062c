package dev.graftsql.engine.execution.aggregate;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.hash.KeyTable;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Joins two threads' large tables without inserting a key, which only one thread could do. The groups that both have are looked up on
 * all threads and merged into the first table. The second keeps the rest.
 */
final class TablePair {
    /** Some groups of the second table: those that the first has too, their numbers there, and the others. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Sorted(int[] shared, int[] targets, int[] own) {}

    private TablePair() {}

    /** Returns the groups that only the second table has. */
    static List<Source.Split> mergeShared(GroupTable first, GroupTable second, Tasks tasks) {
        var sorted = new Sorted[Math.ceilDiv(second.size(), Batch.TARGET_ROWS)];
        var next = new AtomicInteger();
        tasks.forEach(tasks.threads(), _ -> {
            KeyTable.Finder finder = first.newFinder();
            for (int part = next.getAndIncrement(); part < sorted.length; part = next.getAndIncrement()) {
                tasks.checkCancelled();
                int from = part * Batch.TARGET_ROWS;
                sorted[part] = sort(second, from, Math.min(Batch.TARGET_ROWS, second.size() - from), finder);
            }
        });
        List<Source.Split> rest = new ArrayList<>();
        for (Sorted part : sorted) {
            tasks.checkCancelled();
            first.mergeStates(second, part.shared, part.targets);
            int[] own = part.own;
            if (own.length > 0) {
                rest.add(() -> BatchReader.of(List.of(second.read(own))));
            }
        }
        return rest;
    }

    private static Sorted sort(GroupTable table, int from, int count, KeyTable.Finder finder) {
        // A dictionary is kept only if its entries come again.
        List<? extends Vector> keys = table.keys(Selections.sequence(from, count)).columns().stream()
                .map(key -> key instanceof DictionaryVector view
                                && view.dictionary().size() * 2 < table.size()
                        ? key
                        : key.flat())
                .toList();
        var targets = new int[count];
        finder.find(new Batch(count, keys), targets);
        var shared = new int[count];
        var own = new int[count];
        int found = 0;
        for (int row = 0; row < count; row++) {
            int target = targets[row];
            shared[found] = from + row;
            own[row - found] = from + row;
            targets[found] = target;
            found += ~target >>> 31;
        }
        return new Sorted(
                Arrays.copyOf(shared, found), Arrays.copyOf(targets, found), Arrays.copyOf(own, count - found));
    }
}
