package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.parquet.schema.HybridCalendar;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file stores dates and timestamps.
 *
 * @param exact whether the file is a table's, and so may not round a timestamp
 */
public record TimeEncoding(Timestamps timestamps, HybridCalendar calendar, boolean exact) {
    /** The values of {@code spark.sql.parquet.outputTimestampType}. */
    public enum Timestamps {
        TIMESTAMP_MICROS,
        TIMESTAMP_MILLIS,
        INT96
    }

    public static TimeEncoding of(FormatOptions options) {
        String name = options.get("outputTimestampType")
                .or(() -> options.setting("spark.sql.parquet.outputTimestampType"))
                .orElse(Timestamps.TIMESTAMP_MICROS.name());
        return new TimeEncoding(
                Stream.of(Timestamps.values())
                        .filter(type -> type.name().equalsIgnoreCase(name.strip()))
                        .findFirst()
                        .orElseThrow(() ->
                                options.invalid("outputTimestampType", "TIMESTAMP_MICROS, TIMESTAMP_MILLIS or INT96")),
                HybridCalendar.forWriting(options),
                options.table().isPresent());
    }

    /** From a value of the type to the number that is stored; null if they are the same. */
    @Nullable
    LongUnaryOperator conversion(DataType type) {
        boolean instant = type == AtomicType.TIMESTAMP;
        LongUnaryOperator rebase = calendar.writer(type, instant && timestamps == Timestamps.INT96);
        if (!instant || timestamps != Timestamps.TIMESTAMP_MILLIS) {
            return rebase;
        }
        return rebase == null ? this::millis : rebase.andThen(this::millis);
    }

    private long millis(long micros) {
        if (exact && micros % 1000 != 0) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.LOSSY_WRITE",
                    "A timestamp would lose its microseconds. Set spark.sql.parquet.outputTimestampType to TIMESTAMP_MICROS, or cut the value with date_trunc.");
        }
        return Math.floorDiv(micros, 1000);
    }
}
