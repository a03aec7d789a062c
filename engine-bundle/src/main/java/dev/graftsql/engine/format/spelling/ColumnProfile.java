package dev.graftsql.engine.format.spelling;

import dev.graftsql.engine.datetime.DateTimeText;
import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.type.DataType;
import dev.graftsql.value.Bytes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** What every value of a CSV column could be. Each value can only rule types out, so the order of rows does not matter. */
public final class ColumnProfile {
    private static final int SHORT_INTEGER_DIGITS = 15;

    private final NumberProfile point = new NumberProfile('.');
    private final NumberProfile comma = new NumberProfile(',');
    private final TemporalProfile temporal = new TemporalProfile();
    /** The types whose declared pattern every value matches. */
    private final Map<DataType, ToLongFunction<String>> patterns;

    private boolean booleans = true;
    private boolean empty = true;
    private boolean text;
    private boolean anyBare;
    private boolean needlessQuotes;

    public ColumnProfile(Map<DataType, ToLongFunction<String>> patterns) {
        this.patterns = new LinkedHashMap<>(patterns);
    }

    public static ColumnProfile of(String value) {
        ColumnProfile profile = new ColumnProfile(Map.of());
        Bytes bytes = Bytes.of(value);
        profile.add(bytes.data(), 0, bytes.length(), false);
        return profile;
    }

    public boolean isEmpty() {
        return empty;
    }

    public boolean isText() {
        return text;
    }

    public boolean isBoolean() {
        return booleans;
    }

    public NumberProfile numbers(char decimalMark) {
        return decimalMark == '.' ? point : comma;
    }

    public TemporalProfile temporal() {
        return temporal;
    }

    /** The type whose declared pattern every value matches. */
    public Optional<DataType> patterned() {
        return patterns.keySet().stream().findFirst();
    }

    public boolean isAllQuoted() {
        return !anyBare;
    }

    /** Whether every value is in quotes, and some for no comma's sake. */
    public boolean isNeedlesslyQuoted() {
        return needlessQuotes && !anyBare;
    }

    public void add(byte[] data, int from, int to, boolean quoted) {
        int start = LooseFields.trimStart(data, from, to);
        int end = LooseFields.trimEnd(data, start, to);
        if (start == end) {
            return;
        }
        empty = false;
        anyBare |= !quoted;
        if (quoted && !needlessQuotes) {
            needlessQuotes = !Utf8.decode(data, start, end).contains(",");
        }
        if (point.isPossible() && isShortInteger(data, start, end)) {
            point.addShortInteger(end - start);
            comma.addShortInteger(end - start);
        } else {
            point.add(data, start, end);
            comma.add(data, start, end);
        }
        temporal.add(data, start, end);
        booleans = booleans && isBoolean(Utf8.decode(data, start, end));
        if (!patterns.isEmpty()) {
            String value = Utf8.decode(data, start, end);
            patterns.values().removeIf(pattern -> pattern.applyAsLong(value) == DateTimeText.INVALID);
        }
        text = !point.isPossible() && !comma.isPossible() && !temporal.isPossible() && !booleans && patterns.isEmpty();
    }

    private static boolean isBoolean(String value) {
        return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
    }

    private static boolean isShortInteger(byte[] data, int start, int end) {
        int at = start;
        while (at < end && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at == end && end - start <= SHORT_INTEGER_DIGITS && data[start] != '0';
    }

    public void merge(ColumnProfile other) {
        point.merge(other.point);
        comma.merge(other.comma);
        temporal.merge(other.temporal);
        patterns.keySet().retainAll(other.patterns.keySet());
        booleans &= other.booleans;
        empty &= other.empty;
        anyBare |= other.anyBare;
        needlessQuotes |= other.needlessQuotes;
        text = !point.isPossible() && !comma.isPossible() && !temporal.isPossible() && !booleans && patterns.isEmpty();
    }
}
