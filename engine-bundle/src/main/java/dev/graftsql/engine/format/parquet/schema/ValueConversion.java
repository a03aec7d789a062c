package dev.graftsql.engine.format.parquet.schema;

import dev.graftsql.engine.datetime.Timestamps;
import dev.graftsql.engine.format.parquet.schema.StoredType.Form;
import dev.graftsql.error.GraftException;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DayTimeIntervalType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.Storage;
import dev.graftsql.type.TimeType;
import dev.graftsql.type.YearMonthIntervalType;
import dev.graftsql.vector.ConstantVector;
import dev.graftsql.vector.FlatVector;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Makes a column's stored values into values of the type that the query reads it as, without losing any of them. */
public final class ValueConversion {
    private static final List<DataType> INTEGERS =
            List.of(AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG);
    private static final int[] INTEGER_DIGITS = {3, 5, 10, 19};

    private final StoredType stored;
    private final DataType wanted;
    private final @Nullable LongUnaryOperator rebase;
    private final @Nullable UnaryOperator<FlatVector> widening;

    public ValueConversion(SchemaElement element, DataType wanted, HybridCalendar calendar) {
        this.stored = StoredType.of(element);
        this.wanted = wanted;
        this.rebase = calendar.reader(stored.type(), stored.form() == Form.JULIAN_TIMESTAMP);
        boolean untyped = element.logicalType != null && element.logicalType.isSetUNKNOWN();
        this.widening = sameValues(stored.type(), wanted)
                ? null
                : wideningOf(element.name, untyped ? AtomicType.NULL : stored.type(), wanted);
    }

    public DataType type() {
        return wanted;
    }

    public Form form() {
        return stored.form();
    }

    /** Whether the least and greatest stored values are still so once converted. */
    public boolean keepsOrder() {
        return rebase == null
                && stored.form() != Form.JULIAN_TIMESTAMP
                && stored.form() != Form.INTERVAL
                && wanted != AtomicType.NULL;
    }

    /** Whether the stored values only get another type. */
    public boolean changesNothing() {
        return stored.form() == Form.AS_IS && rebase == null && widening == null;
    }

    public FlatVector apply(FlatVector values) {
        if (changesNothing()) {
            return values.withType(wanted);
        }
        FlatVector result = StoredValues.decode(values, stored.form(), stored.type());
        if (rebase != null) {
            result = StoredValues.mapLongs(result, stored.type(), rebase);
        }
        return widening == null ? result.withType(wanted) : widening.apply(result);
    }

    /** The type that both can be read as; null if there is none. Beside a double, a number that it would round is refused later. */
    static @Nullable DataType wider(DataType left, DataType right) {
        if (right == AtomicType.NULL || widens(right, left)) {
            return left;
        }
        if (left == AtomicType.NULL || widens(left, right)) {
            return right;
        }
        if (left instanceof TimeType && right instanceof TimeType) {
            return TimeType.MICROSECONDS;
        }
        if (asDecimal(left) instanceof DecimalType first && asDecimal(right) instanceof DecimalType second) {
            int scale = Math.max(first.scale(), second.scale());
            int whole = Math.max(first.precision() - first.scale(), second.precision() - second.scale());
            return new DecimalType(Math.min(DecimalType.MAX_PRECISION, whole + scale), scale);
        }
        if (Stream.of(left, right)
                .allMatch(type -> type.storage() == Storage.DOUBLE || asDecimal(type) instanceof DecimalType)) {
            return AtomicType.DOUBLE;
        }
        return Set.of(left, right).equals(Set.of(AtomicType.DATE, AtomicType.TIMESTAMP_NTZ))
                ? AtomicType.TIMESTAMP_NTZ
                : null;
    }

    private static DataType asDecimal(DataType type) {
        return INTEGERS.contains(type) ? new DecimalType(INTEGER_DIGITS[INTEGERS.indexOf(type)], 0) : type;
    }

    /** Whether {@code to} is a larger integer or floating-point type than {@code from}. */
    private static boolean widens(DataType from, DataType to) {
        return (INTEGERS.contains(from) && INTEGERS.indexOf(from) < INTEGERS.indexOf(to))
                || (from == AtomicType.FLOAT && to == AtomicType.DOUBLE);
    }

    private static boolean sameValues(DataType from, DataType to) {
        if (from instanceof DecimalType narrow && to instanceof DecimalType wide) {
            return narrow.scale() == wide.scale() && narrow.precision() <= wide.precision();
        }
        return (from.equals(to) && !(from instanceof TimeType))
                || widens(from, to)
                || (from.storage() == Storage.BYTES && to.storage() == Storage.BYTES)
                || (isTimestamp(from) && isTimestamp(to))
                || (from == AtomicType.INT && (to == AtomicType.DATE || to instanceof YearMonthIntervalType))
                || (from == AtomicType.LONG && to instanceof DayTimeIntervalType);
    }

    private static boolean isTimestamp(DataType type) {
        return type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ;
    }

    private static UnaryOperator<FlatVector> wideningOf(String column, DataType from, DataType to) {
        int size = INTEGERS.indexOf(from);
        boolean smallInteger = size >= 0 && from != AtomicType.LONG;
        if (from == AtomicType.NULL || to == AtomicType.NULL) {
            return values -> ConstantVector.of(to, null, values.size()).flat();
        }
        if (from instanceof TimeType && to instanceof TimeType) {
            return values -> StoredValues.mapBoxed(values, to, value -> withinDay(column, (Long) value, to));
        }
        if (smallInteger && to == AtomicType.DOUBLE) {
            return values -> StoredValues.mapBoxed(values, to, value -> value);
        }
        if (smallInteger && INTEGERS.contains(to)) {
            return values -> StoredValues.mapLongs(values, to, value -> narrow(column, value, from, to));
        }
        if (from == AtomicType.DATE && to == AtomicType.TIMESTAMP_NTZ) {
            return values ->
                    StoredValues.mapLongs(values, to, days -> Math.multiplyExact(days, Timestamps.MICROS_PER_DAY));
        }
        DataType exact = asDecimal(from);
        if (exact instanceof DecimalType && to == AtomicType.DOUBLE) {
            return values ->
                    StoredValues.mapBoxed(values.withType(exact), to, value -> toDouble(column, (BigDecimal) value));
        }
        if (exact instanceof DecimalType narrow
                && to instanceof DecimalType wide
                && wide.scale() >= narrow.scale()
                && (wide.precision() == DecimalType.MAX_PRECISION
                        || wide.precision() - wide.scale() >= narrow.precision() - narrow.scale())) {
            return values -> StoredValues.mapBoxed(
                    values.withType(narrow), to, value -> rescale(column, (BigDecimal) value, wide));
        }
        throw mismatch(column, from.sql(), to);
    }

    /** Some writers allow 24:00:00. */
    private static long withinDay(String column, long micros, DataType to) {
        if (!TimeType.holds(micros)) {
            throw mismatch(column, "a time outside the day", to);
        }
        return micros;
    }

    private static double toDouble(String column, BigDecimal value) {
        double nearest = value.doubleValue();
        if (BigDecimal.valueOf(nearest).compareTo(value) != 0 && new BigDecimal(nearest).compareTo(value) != 0) {
            throw mismatch(column, value.toPlainString(), AtomicType.DOUBLE);
        }
        return nearest;
    }

    private static BigDecimal rescale(String column, BigDecimal value, DecimalType to) {
        BigDecimal scaled = value.setScale(to.scale());
        if (scaled.precision() > to.precision()) {
            throw mismatch(column, value.toPlainString(), to);
        }
        return scaled;
    }

    /** Hive stores its small integers as bare 32-bit ones. */
    private static long narrow(String column, long value, DataType from, DataType to) {
        if (value != (to == AtomicType.BYTE ? (byte) value : (short) value)) {
            throw mismatch(column, "the " + from.sql() + " " + value, to);
        }
        return value;
    }

    /** The error for a column whose stored type is not the declared one. */
    public static GraftException mismatch(String column, String found, DataType wanted) {
        return new GraftException(
                "FAILED_READ_FILE.PARQUET_COLUMN_DATA_TYPE_MISMATCH",
                "The column `" + column + "` holds " + found + ", which cannot be read as " + wanted.sql() + ".");
    }
}
