package dev.graftsql.engine.execution.sort;

import dev.graftsql.engine.execution.memory.CarriedColumns;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs. Of rows that tie, those of an earlier run come first. */
final class RunMerger implements BatchReader {
    private final class Cursor {
        final BatchReader reader;
        final int number;
        Batch batch = new Batch(0);
        int row;

        /** The batch's keys, if all are longs without NULLs. */
        long @Nullable [][] longs;
        /** The row's first two such keys, turned so that the lesser comes first. They decide nearly every comparison. */
        long first;

        long second;

        /** The piece of the next output that this cursor is adding to. */
        int piece = UNSET;

        Cursor(BatchReader reader, int number) {
            this.reader = reader;
            this.number = number;
        }

        boolean load() {
            Batch next = reader.next();
            if (next != null) {
                batch = SortKey.flatten(keys, next);
                row = 0;
                longs = longKeys(batch);
                noteKeys();
            }
            return next != null;
        }

        /** Goes on to the next row, if there is one. */
        boolean advance() {
            if (++row < batch.size()) {
                noteKeys();
                return true;
            }
            piece = UNSET;
            return load();
        }

        private void noteKeys() {
            long[][] values = longs;
            if (values != null) {
                first = values[0][row] ^ (ascending[0] ? 0 : -1L);
                second = values.length < 2 ? 0 : values[1][row] ^ (ascending[1] ? 0 : -1L);
            }
        }
    }

    /** Consecutive rows of one batch that the next output uses. */
    private static final class Piece {
        final Batch batch;
        final int from;
        int count;

        Piece(Batch batch, int from) {
            this.batch = batch;
            this.from = from;
        }
    }

    private static final int UNSET = -1;

    private final CarriedColumns columns;
    private final List<SortKey> keys;
    private final List<Cursor> cursors = new ArrayList<>();
    private final boolean[] ascending;

    /** The first {@link #live} are the cursors that have rows left, as a binary heap. */
    private final Cursor[] heap;

    private int live;

    RunMerger(List<BatchReader> runs, CarriedColumns columns, List<SortKey> keys) {
        this.columns = columns;
        this.keys = keys;
        ascending = new boolean[keys.size()];
        for (int key = 0; key < ascending.length; key++) {
            ascending[key] = keys.get(key).ascending();
        }
        heap = new Cursor[runs.size()];
        for (BatchReader run : runs) {
            cursors.add(new Cursor(run, cursors.size()));
            if (cursors.getLast().load()) {
                heap[live++] = cursors.getLast();
            }
        }
        Arrays.sort(heap, 0, live, this::compare);
    }

    private long @Nullable [][] longKeys(Batch batch) {
        var longs = new long[keys.size()][];
        for (int key = 0; key < longs.length; key++) {
            if (!(batch.column(keys.get(key).column()) instanceof LongVector column) || column.mayHaveNulls()) {
                return null;
            }
            longs[key] = column.values();
        }
        return longs.length == 0 ? null : longs;
    }

    private int compare(Cursor a, Cursor b) {
        long[][] left = a.longs;
        long[][] right = b.longs;
        if (left == null || right == null) {
            int order = SortKey.compare(keys, a.batch, a.row, b.batch, b.row);
            return order != 0 ? order : a.number - b.number;
        }
        if (a.first != b.first) {
            return a.first < b.first ? -1 : 1;
        }
        if (a.second != b.second) {
            return a.second < b.second ? -1 : 1;
        }
        for (int key = 2; key < left.length; key++) {
            long x = left[key][a.row];
            long y = right[key][b.row];
            if (x != y) {
                return (x < y) == ascending[key] ? -1 : 1;
            }
        }
        return a.number - b.number;
    }

    /** Puts a cursor in the place of the least. It mostly belongs near the bottom, so it rises from there. */
    private void replaceLeast(Cursor cursor) {
        int at = 0;
        for (int child = 1; child < live; at = child, child = 2 * at + 1) {
            child += child + 1 < live ? compare(heap[child + 1], heap[child]) >>> 31 : 0;
            heap[at] = heap[child];
        }
        for (; at > 0 && compare(cursor, heap[(at - 1) / 2]) < 0; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
        heap[at] = cursor;
    }

    @Override
    public @Nullable Batch next() {
        var pieces = new ArrayList<Piece>();
        var pieceOfRow = new int[Batch.TARGET_ROWS];
        int count = 0;
        cursors.forEach(cursor -> cursor.piece = UNSET);
        while (count < pieceOfRow.length && live > 0) {
            Cursor least = heap[0];
            if (least.piece == UNSET) {
                least.piece = pieces.size();
                pieces.add(new Piece(least.batch, least.row));
            }
            pieces.get(least.piece).count++;
            pieceOfRow[count++] = least.piece;
            if (!least.advance()) {
                least = heap[--live];
            }
            replaceLeast(least);
        }
        return count == 0 ? null : interleave(pieces, pieceOfRow, count);
    }

    private Batch interleave(List<Piece> pieces, int[] pieceOfRow, int count) {
        var next = new int[pieces.size()];
        for (int i = 1; i < next.length; i++) {
            next[i] = next[i - 1] + pieces.get(i - 1).count;
        }
        var rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[i] = next[pieceOfRow[i]]++;
        }
        return columns.concat(pieces.stream()
                        .map(piece -> piece.batch.slice(piece.from, piece.count))
                        .toList())
                .select(rows, count);
    }
}
