package dev.graftsql.engine.format.spelling;

import dev.graftsql.engine.datetime.Timestamps;
import dev.graftsql.engine.datetime.Zones;
import dev.graftsql.engine.format.field.FieldParser;
import dev.graftsql.engine.format.spelling.LooseTimestamp.Order;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.Storage;
import dev.graftsql.value.Bytes;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Reads fields as people write them: with spaces around, either decimal mark, and the year first or last. */
public final class LooseFields {
    private LooseFields() {}

    public static int trimStart(byte[] data, int start, int end) {
        int at = start;
        while (at < end && (data[at] == ' ' || data[at] == '\t')) {
            at++;
        }
        return at;
    }

    static int trimEnd(byte[] data, int start, int end) {
        int at = end;
        while (at > start && (data[at - 1] == ' ' || data[at - 1] == '\t')) {
            at--;
        }
        return at;
    }

    /**
     * One thread's parser. Text is kept as it is; for other types a blank field is NULL.
     *
     * @param strict reads the type as Spark does
     * @param order that of the dates; null to leave them to {@code strict}
     */
    public static FieldParser parser(
            DataType type, FieldParser strict, char decimalMark, @Nullable Order order, FormatOptions options) {
        if (type.storage() == Storage.BYTES) {
            return strict;
        }
        FieldParser value = order != null && isTemporal(type)
                ? temporal(type, order, strict, options)
                : isNumber(type) ? number(decimalMark, strict) : strict;
        return (data, from, to, out) -> {
            int start = trimStart(data, from, to);
            if (start < to) {
                return value.append(data, start, trimEnd(data, start, to), out);
            }
            out.appendNull();
            return true;
        };
    }

    public static boolean isNumber(DataType type) {
        return type instanceof DecimalType
                || type.storage() == Storage.DOUBLE
                || type == AtomicType.BYTE
                || type == AtomicType.SHORT
                || type == AtomicType.INT
                || type == AtomicType.LONG;
    }

    public static boolean isTemporal(DataType type) {
        return type == AtomicType.DATE || type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ;
    }

    private static FieldParser number(char decimalMark, FieldParser strict) {
        NumberProfile style = new NumberProfile(decimalMark);
        return (data, start, end, out) -> {
            for (int at = start; at < end; at++) {
                if (data[at] > '9' || (data[at] < '0' && data[at] != '-' && (data[at] != '.' || decimalMark != '.'))) {
                    Bytes respelt = NumberProfile.respell(data, start, end);
                    Bytes plain = style.plain(respelt.data(), 0, respelt.length());
                    return strict.append(plain.data(), 0, plain.length(), out);
                }
            }
            return strict.append(data, start, end, out);
        };
    }

    private static FieldParser temporal(DataType type, Order order, FieldParser strict, FormatOptions options) {
        LooseTimestamp value = new LooseTimestamp();
        ZoneId zone = options.get("timeZone").map(Zones::parse).orElse(options.zone());
        return (data, start, end, out) -> {
            if (!value.parse(data, start, end)
                    || !value.isValid(order)
                    || (value.hasOffset && type == AtomicType.TIMESTAMP_NTZ)) {
                return strict.append(data, start, end, out);
            }
            out.appendLong(
                    type == AtomicType.DATE
                            ? value.days(order)
                            : type == AtomicType.TIMESTAMP && !value.hasOffset
                                    ? Timestamps.fromLocal(value.micros(order), zone)
                                    : value.micros(order));
            return true;
        };
    }
}
