package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.type.AtomicType;
import dev.graftsql.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Says which of a page's next values make a vector, and where its NULLs go. Readers decode the values to the front of an
 * array and then have them spread out.
 */
final class Slots {
    /** The values to move past. */
    int span;
    /** The rising positions of the wanted values within the span; null for all of them. */
    int @Nullable [] positions;
    /** The number of wanted values. */
    int count;
    /** The rising places of the NULLs in the vector. */
    int[] nullRows = new int[0];

    int nullCount;

    /** The next {@code count} values, then {@code nullCount} NULLs. */
    static Slots of(int count, int nullCount) {
        Slots slots = new Slots();
        slots.span = count;
        slots.count = count;
        slots.nullCount = nullCount;
        slots.nullRows = new int[nullCount];
        Arrays.setAll(slots.nullRows, i -> count + i);
        return slots;
    }

    int size() {
        return count + nullCount;
    }

    boolean @Nullable [] nulls() {
        if (nullCount == 0) {
            return null;
        }
        boolean[] nulls = new boolean[size()];
        for (int i = 0; i < nullCount; i++) {
            nulls[nullRows[i]] = true;
        }
        return nulls;
    }

    long[] spread(long[] values) {
        for (int i = nullCount - 1; i >= 0; i--) {
            System.arraycopy(values, nullRows[i] - i, values, nullRows[i] + 1, runAfter(i));
            values[nullRows[i]] = 0;
        }
        return values;
    }

    double[] spread(double[] values) {
        for (int i = nullCount - 1; i >= 0; i--) {
            System.arraycopy(values, nullRows[i] - i, values, nullRows[i] + 1, runAfter(i));
        }
        return values;
    }

    boolean[] spread(boolean[] values) {
        for (int i = nullCount - 1; i >= 0; i--) {
            System.arraycopy(values, nullRows[i] - i, values, nullRows[i] + 1, runAfter(i));
        }
        return values;
    }

    int[] spread(int[] values, int forNull) {
        for (int i = nullCount - 1; i >= 0; i--) {
            System.arraycopy(values, nullRows[i] - i, values, nullRows[i] + 1, runAfter(i));
            values[nullRows[i]] = forNull;
        }
        return values;
    }

    /** The wanted ones among the span's values, which lie in rising order in {@code data}. Takes the arrays over. */
    BytesVector copyStrings(byte[] data, int[] starts, int[] lengths) {
        int size = size();
        int[] keptStarts = starts.length >= size && positions == null ? starts : new int[size];
        int[] keptLengths = lengths.length >= size && positions == null ? lengths : new int[size];
        for (int i = 0; i < count && keptStarts != starts; i++) {
            int position = positions == null ? i : positions[i];
            keptStarts[i] = starts[position];
            keptLengths[i] = lengths[position];
        }
        byte[] copied = ByteSlices.copy(data, keptStarts, keptLengths, count, span);
        return new BytesVector(AtomicType.BINARY, copied, spread(keptStarts, 0), spread(keptLengths, 0), size, nulls());
    }

    /** The number of values between a NULL and the next. */
    private int runAfter(int index) {
        return (index + 1 < nullCount ? nullRows[index + 1] : size()) - nullRows[index] - 1;
    }
}
