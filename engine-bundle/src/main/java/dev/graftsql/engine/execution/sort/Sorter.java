package dev.graftsql.engine.execution.sort;

import dev.graftsql.engine.execution.memory.CarriedColumns;
import dev.graftsql.engine.execution.memory.OperatorMemory;
import dev.graftsql.engine.execution.memory.RowBuffer;
import dev.graftsql.engine.execution.memory.SpillFile;
import dev.graftsql.engine.execution.schedule.Chunks;
import dev.graftsql.engine.execution.schedule.PooledSink;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Sink;
import dev.graftsql.physical.Source;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Storage;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import dev.graftsql.vector.VectorBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Takes in rows on all threads and gives them sorted. A thread that runs out of memory writes a sorted run to disk. */
public final class Sorter {
    private static final int MAX_RUNS_A_MERGE = 64;
    private static final long MOST_HELD_BYTES = 1L << 30;
    private static final int ROWS_A_SPLIT = 16 * Batch.TARGET_ROWS;
    /** The order, the codes and the scratch of {@link RowSorter}. */
    private static final int SORTING_BYTES_A_ROW = 16;

    /** Rows are put in order far faster in a short run, which the caches hold and the collector need not move. */
    private static final long SHORTEST_RUN_BYTES = 24L << 20;

    /** After so many, each run is longer than the last, so that one merge still takes gigabytes of them. */
    private static final int SHORT_RUNS = 44;

    private static final double RUN_GROWTH = 1.25;

    private final List<DataType> types;
    private final List<SortKey> keys;
    private final CarriedColumns columns;
    private final OperatorMemory memory;
    private final Tasks tasks;
    private final PooledSink<Buffer> sink = new PooledSink<>(Buffer::new);
    private final List<List<SpillFile.Segment>> runs = new ArrayList<>();
    private final List<OperatorMemory.Reservation> reservations = new ArrayList<>();
    private final AtomicInteger begunRuns = new AtomicInteger();
    private @Nullable SpillFile file;

    public Sorter(List<DataType> types, List<SortKey> keys, OperatorMemory memory, Tasks tasks) {
        this.types = types;
        this.keys = keys;
        this.columns =
                new CarriedColumns(types, keys.stream().map(SortKey::column).toList());
        this.memory = memory;
        this.tasks = tasks;
    }

    public Sink sink() {
        return sink;
    }

    /** The sorted rows, once the sink has had them all. No split parts rows that tie on the first {@code groupKeys} keys. */
    public List<Source.Split> sorted(int groupKeys) {
        List<Buffer> buffers = sink.takeStates();
        if (!runs.isEmpty()) {
            tasks.forEach(buffers.size(), i -> buffers.get(i).spill());
            return List.of(this::merge);
        }
        Batch all = join(
                buffers.stream().flatMap(buffer -> buffer.rows.take().stream()).toList());
        int[] order = RowSorter.sort(all, keys, tasks);
        List<SortKey> grouping = keys.subList(0, groupKeys);
        var splits = new ArrayList<Source.Split>();
        int end;
        for (int start = 0; start < order.length; start = end) {
            end = (int) Math.min(order.length, (long) start + ROWS_A_SPLIT);
            if (groupKeys > 0) {
                end = endOfTie(grouping, all, order, end - 1);
            }
            int from = start;
            int to = end;
            splits.add(() -> gathering(Chunks.select(all, order, from, to), groupKeys == 0));
        }
        return splits;
    }

    /** The place after the last row that ties with the one at a place. */
    private static int endOfTie(List<SortKey> keys, Batch rows, int[] order, int place) {
        return Bisection.endOf(
                place + 1, order.length, other -> SortKey.compare(keys, rows, order[place], rows, order[other]) == 0);
    }

    /** Gives back memory and disk, once the sorted rows have been read. */
    public synchronized void release() {
        reservations.forEach(OperatorMemory.Reservation::release);
        if (file != null) {
            file.close();
        }
    }

    /** Copies the rows out of their scattered places here, on a worker, rather than on the one thread that reads a result. */
    private static BatchReader gathering(BatchReader views, boolean textToo) {
        return () -> {
            Batch view = views.next();
            return view == null
                    ? null
                    : new Batch(
                            view.size(),
                            view.columns().stream()
                                    .map(column -> gathered(column, textToo))
                                    .toList());
        };
    }

    private static Vector gathered(Vector view, boolean textToo) {
        if (textToo && CarriedColumns.isCoded(view)) {
            return view;
        }
        if (!textToo || view.type().storage() != Storage.BYTES) {
            return view.flat();
        }
        VectorBuilder copy = VectorBuilder.of(view.type(), view.size());
        copy.appendAll(view);
        return copy.build();
    }

    private Batch join(List<Batch> chunks) {
        return columns.join(chunks, (plainTypes, plain) -> Chunks.join(plainTypes, plain, tasks));
    }

    private BatchReader merge() {
        while (runs.size() > MAX_RUNS_A_MERGE) {
            var merged = new ArrayList<List<SpillFile.Segment>>();
            for (int from = 0; from < runs.size(); from += MAX_RUNS_A_MERGE) {
                merged.add(write(merger(runs.subList(from, Math.min(runs.size(), from + MAX_RUNS_A_MERGE)))));
            }
            runs.clear();
            runs.addAll(merged);
        }
        return merger(runs);
    }

    private BatchReader merger(List<List<SpillFile.Segment>> some) {
        return new RunMerger(some.stream().map(file()::reader).toList(), columns, keys);
    }

    private List<SpillFile.Segment> write(BatchReader rows) {
        var run = new ArrayList<SpillFile.Segment>();
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            tasks.checkCancelled();
            run.add(file().write(batch, CarriedColumns::isCoded));
        }
        return run;
    }

    private long runBytes() {
        double growth = Math.pow(RUN_GROWTH, Math.max(0, begunRuns.get() - SHORT_RUNS));
        return (long) Math.min(SHORTEST_RUN_BYTES * growth, MOST_HELD_BYTES);
    }

    private synchronized SpillFile file() {
        if (file == null) {
            file = memory.newSpillFile(types);
        }
        return file;
    }

    private final class Buffer implements BatchConsumer {
        final RowBuffer rows = new RowBuffer(columns::concat);
        final OperatorMemory.Reservation reservation = memory.newReservation();

        Buffer() {
            reservations.add(reservation);
        }

        @Override
        public void accept(Batch batch) {
            rows.add(batch);
            if (!reservation.tryResize(rows.bytes() + rows.rows() * SORTING_BYTES_A_ROW)
                    || rows.bytes() > (begunRuns.get() == 0 ? MOST_HELD_BYTES : runBytes())) {
                spill();
            }
        }

        void spill() {
            Deque<Batch> chunks = new ArrayDeque<>(rows.take());
            while (!chunks.isEmpty()) {
                List<Batch> run = new ArrayList<>();
                long bytes = 0;
                for (long most = runBytes(); !chunks.isEmpty() && bytes < most + most / 4; ) {
                    run.add(chunks.remove());
                    bytes += run.getLast().retainedBytes();
                }
                begunRuns.incrementAndGet();
                writeRun(join(run));
            }
            reservation.release();
        }

        private void writeRun(Batch all) {
            List<SpillFile.Segment> run = write(Chunks.select(all, RowSorter.sort(all, keys, tasks), 0, all.size()));
            synchronized (Sorter.this) {
                runs.add(run);
            }
        }
    }
}
