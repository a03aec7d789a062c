package dev.graftsql.engine.execution.window;

import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.memory.OperatorMemory;
import dev.graftsql.engine.execution.schedule.Chunks;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.engine.execution.sort.Bisection;
import dev.graftsql.engine.execution.sort.SortKey;
import dev.graftsql.function.Implementation;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads rows that are sorted by partition and order, and adds a column for each window call. It holds one partition at a time, or if that is too large, keeps it on disk. */
public final class WindowReader implements BatchReader {
    /** The runs, frames and aggregate states of a row. */
    static final int BYTES_A_ROW = 96;

    /** The calls that share one partitioning and order, over batches of the given types. */
    public record Windows(
            List<DataType> types, List<SortKey> partition, List<SortKey> order, List<WindowInput> calls) {}

    private final BatchReader sorted;
    private final Windows windows;
    private final OperatorMemory.Reservation reservation;
    private final Tasks tasks;
    /** The rows so far of a partition that may go on. */
    private final List<Batch> open = new ArrayList<>();

    private final OperatorMemory memory;
    private long openBytes;
    private @Nullable Batch unread;
    private BatchReader ready = () -> null;

    public WindowReader(BatchReader sorted, Windows windows, OperatorMemory memory, Tasks tasks) {
        this.sorted = sorted;
        this.windows = windows;
        this.tasks = tasks;
        this.memory = memory;
        reservation = memory.newReservation();
    }

    @Override
    public @Nullable Batch next() {
        Batch result = ready.next();
        if (result != null) {
            return result;
        }
        Batch batch = unread == null ? sorted.next() : unread;
        unread = null;
        if (batch == null && open.isEmpty()) {
            return null;
        }
        int cut = batch == null ? 0 : startOfLastPartition(batch);
        if (batch == null || cut > 0 || !open.isEmpty() && !continuesOpenPartition(batch)) {
            if (batch != null && cut > 0) {
                open.add(batch.slice(0, cut));
            }
            Batch whole = Chunks.join(windows.types, open, tasks);
            open.clear();
            openBytes = 0;
            ready = Chunks.select(compute(whole), Selections.sequence(0, whole.size()), 0, whole.size());
        }
        if (batch != null) {
            open.add(batch.slice(cut, batch.size() - cut));
            openBytes += (long) batch.size() * (BYTES_A_ROW + 2 * Long.BYTES * batch.width());
            if (!reservation.tryResize(openBytes) && open.size() > 1) {
                ready = spillOpenPartition();
            }
        }
        return new Batch(0);
    }

    /** Writes the open partition to disk, with the rest of it that is yet to be read. */
    private BatchReader spillOpenPartition() {
        var pages = new PagedRows(windows.types, memory);
        Batch sample = open.getLast();
        open.forEach(pages::add);
        open.clear();
        openBytes = 0;
        reservation.release();
        for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
            tasks.checkCancelled();
            int end = endOfPartition(sample, batch);
            pages.add(batch.slice(0, end));
            if (end < batch.size()) {
                unread = batch.slice(end, batch.size() - end);
                break;
            }
        }
        return new LargePartition(pages, windows, memory, reservation, tasks);
    }

    @Override
    public void close() {
        reservation.release();
        sorted.close();
    }

    private int startOfLastPartition(Batch batch) {
        int last = batch.size() - 1;
        return Bisection.endOf(0, last, row -> !samePartition(batch, row, batch, last));
    }

    private int endOfPartition(Batch sample, Batch batch) {
        return Bisection.endOf(0, batch.size(), row -> samePartition(sample, 0, batch, row));
    }

    private boolean continuesOpenPartition(Batch batch) {
        return samePartition(open.getLast(), 0, batch, 0);
    }

    private boolean samePartition(Batch left, int leftRow, Batch right, int rightRow) {
        return windows.partition.stream()
                .allMatch(key -> key.compare(
                                left.column(key.column()).flat(),
                                leftRow,
                                right.column(key.column()).flat(),
                                rightRow)
                        == 0);
    }

    private Batch compute(Batch rows) {
        var beginsRun = new boolean[rows.size()];
        Runs.markChanges(rows, windows.partition, beginsRun);
        Runs partitions = Runs.of(beginsRun);
        Runs.markChanges(rows, windows.order, beginsRun);
        Runs peers = windows.order.isEmpty() ? partitions : Runs.of(beginsRun);
        var results = new ArrayList<Vector>();
        for (WindowInput window : windows.calls) {
            tasks.checkCancelled();
            var frames = new RowFrames(rows, partitions, peers, window, windows.order);
            if (window.call().binding().implementation() instanceof Implementation.Windowing windowing) {
                results.add(windowing.kernel().apply(rows.project(window.call().arguments()), frames));
            } else {
                results.add(FrameAggregator.aggregate(rows, window, frames, bytes -> {
                    tasks.checkCancelled();
                    reservation.resize(rows.retainedBytes() + bytes);
                }));
            }
        }
        return rows.append(new Batch(rows.size(), results));
    }
}
