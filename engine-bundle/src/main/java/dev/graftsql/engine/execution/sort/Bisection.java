package dev.graftsql.engine.execution.sort;

import java.util.function.IntPredicate;

/** Searches rows that are in order. */
public final class Bisection {
    private Bisection() {}

    /** The first place from {@code from} for which a test fails, or {@code to}. It must fail for all later places too. */
    public static int endOf(int from, int to, IntPredicate holds) {
        int end = from;
        for (int past = to; end < past; ) {
            int middle = end + past >>> 1;
            if (holds.test(middle)) {
                end = middle + 1;
            } else {
                past = middle;
            }
        }
        return end;
    }
}
