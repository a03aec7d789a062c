package dev.graftsql.engine.execution.aggregate;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.hash.KeyTable;
import dev.graftsql.engine.execution.memory.OperatorMemory;
import dev.graftsql.engine.execution.memory.PartitionedRows;
import dev.graftsql.engine.execution.schedule.Chunks;
import dev.graftsql.engine.execution.schedule.PooledSink;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Sink;
import dev.graftsql.physical.Source;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a grouping. When a thread's table may not grow, or is large and still finds few repeats, it keeps the groups it has and
 * sets further rows aside by partition. Each partition is then finished by an aggregation of its own, whose table fits the cache better.
 */
public final class Aggregation {
    private static final int GROUPS_A_SPLIT = 16 * Batch.TARGET_ROWS;
    private static final int GROUPS_WORTH_THREADS = 3 * Batch.TARGET_ROWS;
    private static final int GROUPS_WORTH_PARTITIONING = 100_000;
    /** The rows over which a table's share of hits is judged. */
    private static final int SAMPLE_ROWS = 1 << 15;
    /** With fewer hits than one row in this many, the groups to come far outnumber those in the table. */
    private static final int ROWS_A_HIT = 16;

    private final List<DataType> types;
    private final int[] keys;
    private final List<AggregateInput> aggregates;
    private final OperatorMemory memory;
    private final Tasks tasks;
    private final int level;
    private final List<OperatorMemory.Reservation> reservations = new ArrayList<>();
    private final PooledSink<Partial> sink = new PooledSink<>(Partial::new);
    private @Nullable PartitionedRows setAside;
    private final StateRoom states;

    /** The input's batches have the given types, the first {@code keyCount} of them the keys. */
    public Aggregation(
            List<DataType> types, int keyCount, List<AggregateInput> aggregates, OperatorMemory memory, Tasks tasks) {
        this(types, keyCount, aggregates, memory, tasks, 0);
    }

    private Aggregation(
            List<DataType> types,
            int keyCount,
            List<AggregateInput> aggregates,
            OperatorMemory memory,
            Tasks tasks,
            int level) {
        this.types = types;
        this.keys = Selections.sequence(0, keyCount);
        this.aggregates = aggregates;
        this.memory = memory;
        this.tasks = tasks;
        this.level = level;
        states = new StateRoom(memory, tasks);
    }

    public Sink sink() {
        return sink;
    }

    /** The groups, once the sink has had every row. */
    public List<Source.Split> results() {
        List<Partial> partials = sink.takeStates();
        return results(partials.isEmpty() ? List.of(new Partial()) : partials);
    }

    /** Gives back memory and disk, once the results have been read. */
    public synchronized void release() {
        reservations.forEach(OperatorMemory.Reservation::release);
        if (setAside != null) {
            setAside.delete();
        }
        states.close();
    }

    private List<Source.Split> results(List<Partial> partials) {
        long groups =
                partials.stream().mapToLong(partial -> partial.table.size()).sum();
        if (setAside != null || partials.size() > 2 && groups > GROUPS_WORTH_PARTITIONING) {
            return byPartition(partials);
        }
        Partial largest = Collections.max(partials, Comparator.comparingInt(partial -> partial.table.size()));
        long bytes =
                partials.stream().mapToLong(partial -> partial.table.bytes()).sum();
        if (partials.size() > 1 && keys.length > 0 && !largest.reservation.tryResize(bytes)) {
            return byPartition(partials);
        }
        GroupTable table = largest.table;
        List<Source.Split> apart = List.of();
        for (Partial partial : partials) {
            if (partial != largest && partials.size() == 2 && partial.table.size() > GROUPS_WORTH_THREADS) {
                apart = TablePair.mergeShared(table, partial.table, tasks);
            } else if (partial != largest) {
                merge(table, partial.table, Selections.sequence(0, partial.table.size()));
                partial.reservation.release();
            }
        }
        largest.reservation.force(table.bytes());
        var splits = new ArrayList<Source.Split>();
        for (int start = 0; start < table.size(); start += GROUPS_A_SPLIT) {
            int from = start;
            splits.add(() -> table.read(from, Math.min(table.size(), from + GROUPS_A_SPLIT)));
        }
        splits.addAll(apart);
        return splits;
    }

    private void merge(GroupTable target, GroupTable source, int[] groups) {
        for (int from = 0; from < groups.length; from += Batch.TARGET_ROWS) {
            tasks.checkCancelled();
            target.merge(source, Arrays.copyOfRange(groups, from, Math.min(groups.length, from + Batch.TARGET_ROWS)));
        }
    }

    private List<Source.Split> byPartition(List<Partial> partials) {
        tasks.forEach(partials.size(), i -> partials.get(i).divide());
        return IntStream.range(0, PartitionedRows.COUNT)
                .<Source.Split>mapToObj(partition -> () -> finish(partials, partition))
                .toList();
    }

    private BatchReader finish(List<Partial> partials, int partition) {
        var inner = new Aggregation(types, keys.length, aggregates, memory, tasks, level + 1);
        Partial merged = inner.new Partial();
        for (Partial partial : partials) {
            partial.groupsByPartition.forEach(divided -> merge(merged.table, partial.table, divided[partition]));
        }
        BatchReader rows = setAside == null ? () -> null : setAside.take(partition);
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            tasks.checkCancelled();
            merged.accept(batch);
        }
        var splits = new ArrayList<>(inner.results(List.of(merged)));
        splits.add(() -> {
            inner.release();
            return () -> null;
        });
        return Chunks.chain(splits);
    }

    private synchronized PartitionedRows partitions() {
        if (setAside == null) {
            setAside = new PartitionedRows(types, memory, /* keepWhatFits= */ true);
        }
        return setAside;
    }

    /** One thread's groups. */
    private final class Partial implements BatchConsumer {
        final GroupTable table = new GroupTable(types.subList(0, keys.length), aggregates);
        final OperatorMemory.Reservation reservation = memory.newReservation();
        final List<int[][]> groupsByPartition = new ArrayList<>();
        private KeyTable.@Nullable Finder finder;
        private PartitionedRows.@Nullable Writer overflow;
        private long bytes;
        private int sampledRows;
        private int sampledHits;

        Partial() {
            reservations.add(reservation);
        }

        @Override
        public void accept(Batch batch) {
            boolean full = overflow != null;
            int misses;
            if (overflow == null) {
                int groups = table.size();
                table.add(batch);
                misses = table.size() - groups;
            } else {
                Batch rest = finder == null ? batch : table.addToExisting(batch, finder);
                overflow.add(rest, keys);
                misses = rest.size();
            }
            long before = bytes;
            bytes = table.bytes();
            if (bytes > before && table.canSpill() && !reservation.tryResize(bytes)) {
                table.spill(states);
                bytes = table.bytes();
            }
            if (bytes != before && (keys.length == 0 || full && table.size() == 1)) {
                StateRoom.resize(reservation, bytes);
            } else if (bytes != before && full) {
                if (!reservation.tryStretch(bytes)) {
                    // The groups' own states grow, so their further rows are set aside too.
                    reservation.force(bytes);
                    finder = null;
                }
            } else if (bytes != before && !reservation.tryResize(bytes)) {
                reservation.force(bytes);
                finder = table.newFinder();
                overflow = partitions().newWriter(level);
            }
            if (rarelyHits(batch.size(), misses)
                    && (full || table.size() > GROUPS_WORTH_PARTITIONING && table.gainsFromPartitions())) {
                // For good, since a group's rows in the table must come before those set aside.
                finder = null;
                overflow = overflow == null ? partitions().newWriter(level) : overflow;
            }
        }

        private boolean rarelyHits(int rows, int misses) {
            sampledRows += rows;
            sampledHits += rows - misses;
            if (sampledRows < SAMPLE_ROWS) {
                return false;
            }
            boolean rarely = sampledHits < sampledRows / ROWS_A_HIT;
            sampledRows = 0;
            sampledHits = 0;
            return rarely;
        }

        void divide() {
            if (overflow != null) {
                overflow.flush();
            }
            int step = PartitionedRows.COUNT * Batch.TARGET_ROWS;
            for (int from = 0; from < table.size(); from += step) {
                tasks.checkCancelled();
                int[][] divided = PartitionedRows.divide(
                        table.keys(Selections.sequence(from, Math.min(step, table.size() - from))), level);
                for (int[] groups : divided) {
                    for (int i = 0; i < groups.length; i++) {
                        groups[i] += from;
                    }
                }
                groupsByPartition.add(divided);
            }
        }
    }
}
