package dev.graftsql.engine.execution.sort;

import dev.graftsql.engine.evaluation.IndexSort;
import dev.graftsql.engine.evaluation.Selections;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BooleanVector;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.DoubleVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * Finds the stable order of a batch's rows. A range of rows is sorted by one long a row, which packs as much of the key as
 * fits above the row's place, so that {@link LongSort} does the work; the ranges that tie go on with the rest of the key.
 */
final class RowSorter {
    private static final int INSERTION_SORT_ROWS = 12;
    private static final int ROWS_WORTH_THREADS = 8_000;
    private static final int UNPACKED = Integer.MAX_VALUE;
    private static final int STRING_STEP = 7;
    private static final int MAX_STRING_STEPS = 32;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** Rows that tie on everything before a key's {@code step}th piece. */
    private record Range(int from, int to, int key, int step) {}

    private final Batch rows;
    private final List<SortKey> keys;
    private final Tasks tasks;
    private final int[] order;
    /** Scratch, of which a range uses only its own places. */
    private final long[] codes;

    private final int[] moved;

    /** For each key that is a long without NULLs, its least value and the bits that the others' distances from that need. */
    private final long[] leastOfKey;

    private final int[] bitsOfKey;

    private RowSorter(Batch rows, List<SortKey> keys, Tasks tasks) {
        this.rows = SortKey.flatten(keys, rows);
        this.keys = keys;
        this.tasks = tasks;
        order = Selections.sequence(0, rows.size());
        tasks.checkCancelled();
        codes = new long[rows.size()];
        tasks.checkCancelled();
        moved = new int[rows.size()];
        leastOfKey = new long[keys.size()];
        bitsOfKey = new int[keys.size()];
        for (int key = 0; key < keys.size(); key++) {
            measure(key);
        }
    }

    private void measure(int key) {
        bitsOfKey[key] = UNPACKED;
        if (keys.size() > 1 && rows.column(keys.get(key).column()) instanceof LongVector column && !holdsNull(column)) {
            long flip = keys.get(key).ascending() ? 0 : -1;
            long[] values = column.values();
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int row = 0; row < order.length; row++) {
                min = Math.min(min, values[row] ^ flip);
                max = Math.max(max, values[row] ^ flip);
            }
            leastOfKey[key] = min;
            bitsOfKey[key] = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        }
    }

    private static boolean holdsNull(FlatVector column) {
        for (int row = 0; column.mayHaveNulls() && row < column.size(); row++) {
            if (column.isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** The rows in sorted order. */
    static int[] sort(Batch rows, List<SortKey> keys, Tasks tasks) {
        var sorter = new RowSorter(rows, keys, tasks);
        sorter.sort(new Range(0, rows.size(), 0, 0), rows.size() >= ROWS_WORTH_THREADS && tasks.threads() > 1);
        return sorter.order;
    }

    private void sort(Range range, boolean parallel) {
        if (range.key == keys.size() || range.to - range.from < 2) {
            return;
        }
        SortKey key = keys.get(range.key);
        FlatVector column = (FlatVector) rows.column(key.column());
        if (range.to - range.from <= INSERTION_SORT_ROWS) {
            insertionSort(range);
        } else if (range.step > MAX_STRING_STEPS || !hasCodes(column)) {
            comparisonSort(range);
        } else if (bitsOfKey[range.key] < Long.SIZE - 1 - placeBits(range)) {
            sortPacked(range, parallel);
        } else {
            Range present =
                    range.step == 0 && column.mayHaveNulls() ? setNullsApart(range, column, key, parallel) : range;
            inBlocks(present, parallel, (from, to) -> encode(column, key.ascending(), present.step, from, to));
            sortByCodes(present, parallel, false);
        }
    }

    private static int placeBits(Range range) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(range.to - range.from);
    }

    /** Sorts by as many long keys at once as fit a code, the last perhaps only by its high bits. */
    private void sortPacked(Range range, boolean parallel) {
        int room = Long.SIZE - 1 - placeBits(range);
        int key = range.key;
        int dropped = 0;
        for (; key < keys.size() && bitsOfKey[key] != UNPACKED && room > 0; key++) {
            int bits = Math.min(room, bitsOfKey[key]);
            long[] values = ((LongVector) rows.column(keys.get(key).column())).values();
            long flip = keys.get(key).ascending() ? 0 : -1;
            long least = leastOfKey[key];
            long earlier = key == range.key ? 0 : -1;
            int shift = bitsOfKey[key] - bits;
            inBlocks(range, parallel, (from, to) -> {
                for (int i = from; i < to; i++) {
                    codes[i] = (codes[i] & earlier) << bits | (values[order[i]] ^ flip) - least >>> shift;
                }
            });
            room -= bits;
            dropped = shift;
        }
        sortByCodes(new Range(range.from, range.to, key - 1, 0), parallel, dropped > 0);
    }

    private void inBlocks(Range range, boolean parallel, Tasks.Block block) {
        if (parallel) {
            tasks.inParallelBlocks(range.from, range.to, block);
        } else {
            tasks.inBlocks(range.from, range.to, block);
        }
    }

    static boolean hasCodes(FlatVector column) {
        return column instanceof LongVector
                || column instanceof BytesVector
                || column instanceof DoubleVector
                || column instanceof BooleanVector;
    }

    /** Moves the NULLs to their end of the range and sorts them; returns the rest. */
    private Range setNullsApart(Range range, FlatVector column, SortKey key, boolean parallel) {
        int front = range.from;
        int back = range.from;
        for (int i = range.from; i < range.to; i++) {
            if (column.isNull(order[i]) == key.nullsFirst()) {
                order[front++] = order[i];
            } else {
                moved[back++] = order[i];
            }
        }
        System.arraycopy(moved, range.from, order, front, back - range.from);
        sort(
                key.nullsFirst()
                        ? new Range(range.from, front, range.key + 1, 0)
                        : new Range(front, range.to, range.key + 1, 0),
                parallel);
        return key.nullsFirst() ? new Range(front, range.to, range.key, 0) : new Range(range.from, front, range.key, 0);
    }

    /** Writes a code for each row, whose signed order is the order of this piece of the key. */
    private void encode(FlatVector column, boolean ascending, int step, int from, int to) {
        long flip = ascending ? 0 : -1;
        if (column instanceof LongVector longs) {
            long[] values = longs.values();
            for (int i = from; i < to; i++) {
                codes[i] = values[order[i]] ^ flip;
            }
        } else {
            for (int i = from; i < to; i++) {
                codes[i] = code(column, order[i], step) ^ flip;
            }
        }
    }

    static long code(FlatVector column, int row, int step) {
        if (column instanceof LongVector longs) {
            return longs.values()[row];
        }
        if (column instanceof BytesVector strings) {
            // Seven bytes, then how many are left, so that a string comes before its own extensions.
            int left = strings.lengths()[row] - step * STRING_STEP;
            int start = strings.starts()[row] + step * STRING_STEP;
            int taken = Math.min(left, STRING_STEP);
            long word = 0;
            if (start + Long.BYTES <= strings.data().length) {
                word = (long) WORDS.get(strings.data(), start) & ~(-1L >>> taken * Byte.SIZE);
            } else {
                for (int i = 0; i < taken; i++) {
                    word |= (strings.data()[start + i] & 0xffL) << (STRING_STEP - i) * Byte.SIZE;
                }
            }
            return (word | Math.min(left, STRING_STEP + 1)) ^ Long.MIN_VALUE;
        }
        if (column instanceof DoubleVector doubles) {
            long bits = Double.doubleToLongBits(doubles.values()[row] + 0.0);
            return bits ^ (bits >> 63 & Long.MAX_VALUE);
        }
        return column.getBoolean(row) ? 1 : 0;
    }

    /** With {@code coarse}, the codes lack the low bits of the range's key. */
    private void sortByCodes(Range range, boolean parallel, boolean coarse) {
        int from = range.from;
        int to = range.to;
        if (to - from < 2) {
            return;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, codes[i]);
            max = Math.max(max, codes[i]);
        }
        if (min == max) {
            sort(afterTie(from, to, range, coarse), parallel);
            return;
        }
        int placeBits = placeBits(range);
        int droppedBits = Math.max(0, placeBits + 1 - Long.numberOfLeadingZeros(max - min));
        long least = min;
        inBlocks(range, parallel, (start, end) -> {
            for (int i = start; i < end; i++) {
                codes[i] = (codes[i] - least >>> droppedBits << placeBits) | i - from;
            }
            System.arraycopy(order, start, moved, start, end - start);
        });
        LongSort.sort(codes, from, to, parallel ? tasks.threads() : 1, tasks);
        inBlocks(range, parallel, (start, end) -> {
            for (int i = start; i < end; i++) {
                order[i] = moved[from + (int) (codes[i] & ~(-1L << placeBits))];
            }
        });
        boolean lastPiece =
                range.key + 1 == keys.size() && !(rows.column(keys.getLast().column()) instanceof BytesVector);
        boolean inexact = coarse || droppedBits > 0;
        if (inexact || !lastPiece) {
            sortTies(range, placeBits, inexact, parallel);
        }
    }

    private void sortTies(Range range, int placeBits, boolean inexact, boolean parallel) {
        if (!parallel) {
            sortTies(range, range.from, range.to, placeBits, inexact, tie -> sort(tie, false));
            return;
        }
        int shares = tasks.threads() * 8;
        var cuts = new int[shares + 1];
        cuts[0] = range.from;
        for (int share = 1; share <= shares; share++) {
            int cut = Math.max(cuts[share - 1], range.from + (int) ((long) (range.to - range.from) * share / shares));
            while (cut > range.from && cut < range.to && (codes[cut] ^ codes[cut - 1]) >>> placeBits == 0) {
                cut++;
            }
            cuts[share] = cut;
        }
        // A tie that is a large part of the range would hold up one thread, so all of them sort it afterwards.
        int large = Math.max(ROWS_WORTH_THREADS, (range.to - range.from) / (2 * tasks.threads()));
        Queue<Range> largeTies = new ConcurrentLinkedQueue<>();
        Consumer<Range> sorter = tie -> {
            if (tie.to - tie.from >= large) {
                largeTies.add(tie);
            } else {
                sort(tie, false);
            }
        };
        tasks.forEach(shares, share -> sortTies(range, cuts[share], cuts[share + 1], placeBits, inexact, sorter));
        largeTies.forEach(tie -> sort(tie, true));
    }

    private void sortTies(Range range, int from, int to, int placeBits, boolean inexact, Consumer<Range> sorter) {
        int end;
        for (int start = from; start < to; start = end) {
            end = start + 1;
            while (end < to && (codes[end] ^ codes[start]) >>> placeBits == 0) {
                end++;
            }
            if (end - start > 1) {
                sorter.accept(afterTie(start, end, range, inexact));
            }
            if ((start ^ end) >>> 14 != 0) {
                tasks.checkCancelled();
            }
        }
    }

    /** What is left to sort by, for rows whose codes tie: the same piece if bits were dropped, else the next piece or key. */
    private Range afterTie(int from, int to, Range tied, boolean inexact) {
        if (inexact) {
            return new Range(from, to, tied.key, tied.step);
        }
        boolean goesOn = rows.column(keys.get(tied.key).column()) instanceof BytesVector strings
                && strings.lengths()[order[from]] > (tied.step + 1) * STRING_STEP;
        return goesOn ? new Range(from, to, tied.key, tied.step + 1) : new Range(from, to, tied.key + 1, 0);
    }

    private void insertionSort(Range range) {
        List<SortKey> rest = keys.subList(range.key, keys.size());
        for (int i = range.from + 1; i < range.to; i++) {
            int row = order[i];
            int place = i;
            for (; place > range.from && SortKey.compare(rest, rows, order[place - 1], rows, row) > 0; place--) {
                order[place] = order[place - 1];
            }
            order[place] = row;
        }
    }

    private void comparisonSort(Range range) {
        List<SortKey> rest = keys.subList(range.key, keys.size());
        new IndexSort((a, b) -> {
                    tasks.checkCancelled();
                    return SortKey.compare(rest, rows, a, rows, b);
                })
                .sort(order, range.from, range.to);
    }
}
