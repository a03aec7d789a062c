package dev.graftsql.engine.execution.sort;

import dev.graftsql.engine.execution.schedule.Tasks;

/** Sorts distinct longs that are not negative. A range is cut around pivots until the cache holds it, and then dealt into buckets. */
final class LongSort {
    private static final int WORTH_DEALING = 64;
    private static final int CACHED = 1 << 15;
    private static final int MOST_BUCKET_BITS = 14;
    private static final int LARGEST_INSERTION = 24;
    private static final int WORTH_A_THREAD = 1 << 16;
    private static final int SAMPLES = 63;

    private LongSort() {}

    static void sort(long[] values, int from, int to, int threads, Tasks tasks) {
        if (isSorted(values, from, to)) {
            return;
        }
        if (to - from < WORTH_DEALING) {
            insert(values, from, to);
            return;
        }
        if (to - from <= CACHED) {
            deal(values, from, to, new long[to - from]);
            return;
        }
        tasks.checkCancelled();
        int cut = partition(values, from, to, pivot(values, from, to));
        if (threads > 1 && to - from > WORTH_A_THREAD) {
            tasks.forEach(
                    2, half -> sort(values, half == 0 ? from : cut, half == 0 ? cut : to, (threads + half) / 2, tasks));
        } else {
            sort(values, from, cut, 1, tasks);
            sort(values, cut, to, 1, tasks);
        }
    }

    private static boolean isSorted(long[] values, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            if (values[i - 1] > values[i]) {
                return false;
            }
        }
        return true;
    }

    /** Moves each value to the bucket of its high bits. Most buckets are then so small that insertion finishes them. */
    private static void deal(long[] values, int from, int to, long[] scratch) {
        int count = to - from;
        System.arraycopy(values, from, scratch, 0, count);
        long min = scratch[0];
        long max = min;
        for (int i = 1; i < count; i++) {
            min = Math.min(min, scratch[i]);
            max = Math.max(max, scratch[i]);
        }
        int bits = Math.min(MOST_BUCKET_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(count));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(max - min) - bits);
        int[] places = startsOfBuckets(scratch, count, min, shift, (int) (max - min >>> shift) + 1, from);
        for (int i = 0; i < count; i++) {
            values[places[(int) (scratch[i] - min >>> shift)]++] = scratch[i];
        }
        int start = from;
        for (int end : places) {
            if (end - start > LARGEST_INSERTION && !isSorted(values, start, end)) {
                deal(values, start, end, scratch);
            }
            start = end;
        }
        insert(values, from, to);
    }

    private static int[] startsOfBuckets(long[] values, int count, long min, int shift, int buckets, int first) {
        var starts = new int[buckets];
        for (int i = 0; i < count; i++) {
            starts[(int) (values[i] - min >>> shift)]++;
        }
        for (int bucket = 0, start = first; bucket < buckets; bucket++) {
            int size = starts[bucket];
            starts[bucket] = start;
            start += size;
        }
        return starts;
    }

    private static void insert(long[] values, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long value = values[i];
            int place = i;
            for (; place > from && values[place - 1] > value; place--) {
                values[place] = values[place - 1];
            }
            values[place] = value;
        }
    }

    private static long pivot(long[] values, int from, int to) {
        var samples = new long[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            samples[i] = values[from + (to - from) / SAMPLES * i];
        }
        insert(samples, 0, SAMPLES);
        return samples[SAMPLES / 2];
    }

    /** Puts the values below the pivot first, without a branch. */
    private static int partition(long[] values, int from, int to, long pivot) {
        int cut = from;
        for (int i = from; i < to; i++) {
            long value = values[i];
            values[i] = values[cut];
            values[cut] = value;
            cut += (int) (value - pivot >>> 63);
        }
        return cut;
    }
}
