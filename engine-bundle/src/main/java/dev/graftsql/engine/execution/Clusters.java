package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.hash.KeyTable;
import dev.graftsql.engine.execution.memory.CarriedColumns;
import dev.graftsql.engine.execution.memory.OperatorMemory;
import dev.graftsql.engine.execution.memory.SpillFile;
import dev.graftsql.engine.execution.schedule.OwnBytes;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Storage;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.DoubleVector;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings rows with equal keys together, and keeps their order. Rows are taken a chunk at a time, and each chunk is arranged
 * by key, so that a cluster is a run of each. When memory runs out, every cluster's runs go to disk.
 */
final class Clusters implements AutoCloseable {
    private static final int CHUNK_ROWS = 1 << 15;
    private static final long CHUNK_BYTES = 8L << 20;
    private static final int MOST_VIEWS = 32;
    private static final long SEGMENT_BYTES = 1L << 20;
    private static final int ROWS_WORTH_THREADS = 8_000;
    private static final int CLUSTER_BYTES = 128;
    private static final int RUN_BYTES = 32;

    private record Run(Batch chunk, int from, int count) {}

    /** Of the columns that are stored: a key that is text is kept once for its cluster instead. */
    private final List<DataType> types;

    private final int[] stored;
    private final CarriedColumns carried;
    private final int width;
    private final int[] keys;
    private final OperatorMemory memory;
    private final Tasks tasks;
    private final KeyTable numbers;
    private final List<Cluster> clusters = new ArrayList<>();
    private final OperatorMemory.Reservation rowMemory;
    private final OperatorMemory.Reservation keyMemory;
    private final List<Batch> pending = new ArrayList<>();

    /** The last so many of the pending batches are as they came, and may keep far more alive than their rows. */
    private int views;

    private int pendingRows;
    private long pendingBytes;
    private int[] pendingClusters = new int[0];
    private long heldBytes;
    private @Nullable SpillFile file;

    Clusters(List<DataType> types, List<Integer> keys, OperatorMemory memory, Tasks tasks) {
        this.width = types.size();
        this.stored = IntStream.range(0, width)
                .filter(column -> !keys.contains(column) || types.get(column).storage() != Storage.BYTES)
                .toArray();
        this.types = Arrays.stream(stored).mapToObj(types::get).toList();
        this.carried = new CarriedColumns(this.types, List.of());
        this.keys = keys.stream().mapToInt(Integer::intValue).toArray();
        this.memory = memory;
        this.tasks = tasks;
        numbers = new KeyTable(keys.stream()
                .map(types::get)
                .map(type -> type.storage() == Storage.DOUBLE ? AtomicType.LONG : type)
                .toList());
        rowMemory = memory.newReservation();
        keyMemory = memory.newReservation();
    }

    void add(Batch batch) {
        int[] ids = new int[batch.size()];
        numbers.add(
                new Batch(
                        batch.size(),
                        batch.project(keys).columns().stream()
                                .map(Clusters::exact)
                                .toList()),
                ids);
        int before = pendingRows;
        if (before + ids.length > pendingClusters.length) {
            pendingClusters = Arrays.copyOf(pendingClusters, 2 * (before + ids.length));
        }
        System.arraycopy(ids, 0, pendingClusters, before, ids.length);
        pendingRows += ids.length;
        pending.add(batch.project(stored));
        pendingBytes += OwnBytes.of(pending.getLast());
        if (++views == MOST_VIEWS) {
            copyViews();
        }
        if (pendingRows >= CHUNK_ROWS || pendingBytes >= CHUNK_BYTES) {
            arrangePending();
        }
    }

    private void copyViews() {
        List<Batch> last = pending.subList(pending.size() - views, pending.size());
        Batch copy = carried.concat(last);
        last.clear();
        pending.add(copy);
        views = 0;
        pendingBytes = pending.stream().mapToLong(Batch::retainedBytes).sum();
    }

    /** Grouping takes -0.0 for 0.0, and a folder's name does not. */
    private static Vector exact(Vector key) {
        if (key.type().storage() != Storage.DOUBLE) {
            return key;
        }
        DoubleVector doubles = (DoubleVector) key.flat();
        long[] bits = new long[key.size()];
        Arrays.setAll(bits, row -> Double.doubleToLongBits(doubles.values()[row]));
        return new LongVector(AtomicType.LONG, bits, bits.length, doubles.nulls());
    }

    /** One split for each cluster, once all the rows have been added. */
    List<Source.Split> splits() {
        arrangePending();
        return List.copyOf(clusters);
    }

    @Override
    public void close() {
        rowMemory.release();
        keyMemory.release();
        if (file != null) {
            file.close();
        }
    }

    private void arrangePending() {
        int rows = pendingRows;
        if (rows == 0) {
            return;
        }
        int[] next = new int[numbers.size() + 1];
        for (int row = 0; row < rows; row++) {
            next[pendingClusters[row] + 1]++;
        }
        for (int id = 1; id < next.length; id++) {
            next[id] += next[id - 1];
        }
        int[] order = new int[rows];
        for (int row = 0; row < rows; row++) {
            order[next[pendingClusters[row]]++] = row;
        }
        Batch chunk = arranged(order);
        pending.clear();
        views = 0;
        pendingRows = 0;
        pendingBytes = 0;
        heldBytes += chunk.retainedBytes();
        for (int id = 0, from = 0; id < numbers.size(); from = next[id++]) {
            if (id == clusters.size()) {
                clusters.add(new Cluster(id));
            }
            if (next[id] > from) {
                clusters.get(id).runs.add(new Run(chunk, from, next[id] - from));
                heldBytes += RUN_BYTES;
            }
        }
        keyMemory.resize(numbers.bytes() + (long) CLUSTER_BYTES * clusters.size());
        if (!rowMemory.tryResize(heldBytes)) {
            spill();
        }
    }

    private Batch arranged(int[] order) {
        Vector[] columns = new Vector[types.size()];
        tasks.forEach(columns.length, order.length >= ROWS_WORTH_THREADS, column -> {
            int[] only = {column};
            var one = new CarriedColumns(List.of(types.get(column)), List.of());
            Batch all = one.concat(
                    pending.stream().map(batch -> batch.project(only)).toList());
            columns[column] =
                    one.concat(List.of(all.select(order, order.length))).column(0);
        });
        return new Batch(order.length, columns);
    }

    private void spill() {
        SpillFile disk = file == null ? memory.newSpillFile(types) : file;
        file = disk;
        tasks.forEach(clusters.size(), id -> {
            Cluster cluster = clusters.get(id);
            BatchReader rows = cluster.takeRuns();
            for (Batch batch; (batch = rows.next()) != null; ) {
                cluster.spilled.add(disk.write(batch, CarriedColumns::isCoded));
            }
        });
        heldBytes = 0;
        rowMemory.release();
    }

    private final class Cluster implements Source.Split {
        final List<SpillFile.Segment> spilled = new ArrayList<>();
        final int id;
        List<Run> runs = new ArrayList<>();

        Cluster(int id) {
            this.id = id;
        }

        @Override
        public BatchReader open() {
            Iterator<SpillFile.Segment> earlier = spilled.iterator();
            BatchReader later = takeRuns();
            Batch key = numbers.keys(new int[] {id}, 1);
            return () -> {
                Batch rows = earlier.hasNext() ? Objects.requireNonNull(file).read(earlier.next()) : later.next();
                return rows == null ? null : withKeys(rows, key);
            };
        }

        private Batch withKeys(Batch rows, Batch key) {
            var columns = new Vector[width];
            Batch repeated = key.select(new int[rows.size()], rows.size());
            for (int i = 0; i < keys.length; i++) {
                columns[keys[i]] = repeated.column(i);
            }
            for (int i = 0; i < stored.length; i++) {
                columns[stored[i]] = rows.column(i);
            }
            return new Batch(rows.size(), columns);
        }

        /** Copies of the rows that are in memory, with short runs joined. */
        BatchReader takeRuns() {
            Iterator<Run> rest = runs.iterator();
            runs = new ArrayList<>();
            return () -> {
                List<Batch> slices = new ArrayList<>();
                long bytes = 0;
                for (int rows = 0; rest.hasNext() && rows < Batch.TARGET_ROWS && bytes < SEGMENT_BYTES; ) {
                    Run run = rest.next();
                    slices.add(run.chunk.slice(run.from, run.count));
                    rows += run.count;
                    bytes += run.chunk.retainedBytes() * run.count / run.chunk.size();
                }
                return slices.isEmpty() ? null : carried.concat(slices);
            };
        }
    }
}
