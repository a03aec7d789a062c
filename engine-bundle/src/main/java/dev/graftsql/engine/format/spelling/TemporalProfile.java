package dev.graftsql.engine.format.spelling;

import dev.graftsql.engine.format.spelling.LooseTimestamp.Order;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import org.jspecify.annotations.Nullable;

/** Whether a column's values are all dates or timestamps, and in which orders of day and month they exist. */
public final class TemporalProfile {
    private final LooseTimestamp value = new LooseTimestamp();
    private boolean yearFirst = true;
    private boolean dayFirst = true;
    private boolean monthFirst = true;
    private boolean orderMatters;
    private boolean iso = true;
    private boolean anyTime;
    private boolean anyOffset;
    private boolean anyLocal;

    public boolean isPossible() {
        return (yearFirst || dayFirst || monthFirst) && !(anyOffset && anyLocal);
    }

    public void add(byte[] data, int start, int end) {
        if (!isPossible()) {
            return;
        }
        boolean parsed = value.parse(data, start, end);
        yearFirst = yearFirst && parsed && value.isValid(Order.YEAR_FIRST);
        dayFirst = dayFirst && parsed && value.isValid(Order.DAY_FIRST);
        monthFirst = monthFirst && parsed && value.isValid(Order.MONTH_FIRST);
        orderMatters |= !value.dayEqualsMonth();
        iso &= value.iso;
        anyTime |= value.hasTime;
        anyOffset |= value.hasOffset;
        anyLocal |= !value.hasOffset;
    }

    public void merge(TemporalProfile other) {
        yearFirst &= other.yearFirst;
        dayFirst &= other.dayFirst;
        monthFirst &= other.monthFirst;
        orderMatters |= other.orderMatters;
        iso &= other.iso;
        anyTime |= other.anyTime;
        anyOffset |= other.anyOffset;
        anyLocal |= other.anyLocal;
    }

    public boolean isIso() {
        return isPossible() && iso;
    }

    /** The one order that the values allow; null if they are not dates, or allow two that differ. */
    public @Nullable Order order() {
        if (!isPossible() || (!yearFirst && dayFirst && monthFirst && orderMatters)) {
            return null;
        }
        return yearFirst ? Order.YEAR_FIRST : dayFirst ? Order.DAY_FIRST : Order.MONTH_FIRST;
    }

    /** A time without an offset stays a wall-clock time, which no zone's gap or overlap can change. */
    public DataType type() {
        return anyOffset ? AtomicType.TIMESTAMP : anyTime ? AtomicType.TIMESTAMP_NTZ : AtomicType.DATE;
    }
}
