package dev.graftsql.variant;

import dev.graftsql.error.GraftException;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.TimeType;
import dev.graftsql.type.VariantType;
import dev.graftsql.value.Bytes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Makes one {@link Variant}, in the order in which its JSON is written. One thread uses it.
 *
 * {@snippet :
 * Variant tree = new VariantBuilder().beginObject().key(Bytes.of("age")).appendLong(80).end().build();
 * }
 */
public final class VariantBuilder {
    private static final int LONGEST_SHORT_STRING = 63;
    private static final int MOST_PARTS_IN_A_BYTE = 255;

    /** In {@link #parts}, a field or an element is the id of its key and where its value starts. */
    private static final int PART = 2;
    /** In {@link #open}, an array or an object is where its values start, the place of its first part, and 1 for an object. */
    private static final int OPEN = 3;

    private static final int MOST_FIELDS_TO_INSERT = 16;

    private final boolean lastKeyWins;
    private final VariantKeys keys = new VariantKeys();
    private int[] parts = new int[8 * PART];
    private int partsEnd;
    private int[] open = new int[4 * OPEN];
    private int openEnd;
    private byte[] buffer = new byte[128];
    private int size;

    /** A builder that refuses an object that has a key twice. */
    public VariantBuilder() {
        this(false);
    }

    /** With {@code lastKeyWins}, an object keeps the last of its fields that have one name. */
    public VariantBuilder(boolean lastKeyWins) {
        this.lastKeyWins = lastKeyWins;
    }

    public VariantBuilder appendNull() {
        return primitive(VariantEncoding.NULL);
    }

    public VariantBuilder appendBoolean(boolean value) {
        return primitive(value ? VariantEncoding.TRUE : VariantEncoding.FALSE);
    }

    public VariantBuilder appendLong(long value) {
        int step = value == (byte) value ? 0 : value == (short) value ? 1 : value == (int) value ? 2 : 3;
        return primitive(VariantEncoding.INT8 + step).put(value, 1 << step);
    }

    public VariantBuilder appendFloat(float value) {
        return primitive(VariantEncoding.FLOAT).put(Float.floatToIntBits(value), 4);
    }

    public VariantBuilder appendDouble(double value) {
        return primitive(VariantEncoding.DOUBLE).put(Double.doubleToLongBits(value), 8);
    }

    /** Refuses a number of more than 38 digits. */
    public VariantBuilder appendDecimal(BigDecimal value) {
        long digits = Math.max(value.precision() - Math.min(value.scale(), 0L), value.scale());
        if (digits > DecimalType.MAX_PRECISION) {
            throw new GraftException("NUMERIC_VALUE_OUT_OF_RANGE", "A variant's decimal has at most 38 digits.");
        }
        BigDecimal plain = value.setScale(Math.max(value.scale(), 0));
        int step = digits <= 9 ? 0 : digits <= DecimalType.MAX_LONG_PRECISION ? 1 : 2;
        primitive(VariantEncoding.DECIMAL4 + step).put(plain.scale(), 1);
        put(plain.unscaledValue().longValue(), step == 0 ? 4 : 8);
        return step < 2 ? this : put(plain.unscaledValue().shiftRight(Long.SIZE).longValue(), 8);
    }

    public VariantBuilder appendString(Bytes text) {
        return text.length() <= LONGEST_SHORT_STRING
                ? beginValue()
                        .put(text.length() << 2 | VariantEncoding.SHORT_STRING, 1)
                        .put(text)
                : primitive(VariantEncoding.STRING).put(text.length(), 4).put(text);
    }

    public VariantBuilder appendBinary(Bytes bytes) {
        return primitive(VariantEncoding.BINARY).put(bytes.length(), 4).put(bytes);
    }

    public VariantBuilder appendUuid(UUID value) {
        var bits = ByteBuffer.allocate(16)
                .putLong(value.getMostSignificantBits())
                .putLong(value.getLeastSignificantBits());
        return primitive(VariantEncoding.UUID).put(Bytes.of(bits.array()));
    }

    /** Appends a value as vectors box it. The type has no parts, and is no interval. */
    public VariantBuilder append(Object value, DataType type) {
        return switch (type) {
            case AtomicType.BOOLEAN -> appendBoolean((Boolean) value);
            case AtomicType.BYTE, AtomicType.SHORT, AtomicType.INT, AtomicType.LONG -> appendLong((Long) value);
            case AtomicType.FLOAT -> appendFloat(((Double) value).floatValue());
            case AtomicType.DOUBLE -> appendDouble((Double) value);
            case AtomicType.BINARY -> appendBinary((Bytes) value);
            case AtomicType.DATE -> primitive(VariantEncoding.DATE).put((Long) value, 4);
            case AtomicType.TIMESTAMP -> primitive(VariantEncoding.TIMESTAMP).put((Long) value, 8);
            case AtomicType.TIMESTAMP_NTZ ->
                primitive(VariantEncoding.TIMESTAMP_NTZ).put((Long) value, 8);
            case TimeType _ -> primitive(VariantEncoding.TIME).put((Long) value, 8);
            case DecimalType _ -> appendDecimal((BigDecimal) value);
            case VariantType _ -> append((Variant) value);
            case DataType _ when value instanceof Bytes text -> appendString(text);
            default -> throw GraftException.unsupported("a value of type " + type.sql() + " in a variant");
        };
    }

    public VariantBuilder append(Variant variant) {
        Variant.Kind kind = variant.kind();
        if (kind != Variant.Kind.OBJECT && kind != Variant.Kind.ARRAY) {
            return beginValue().put(variant.value());
        }
        begin(kind == Variant.Kind.OBJECT);
        List<Bytes> names = variant.keys();
        List<Variant> values = variant.parts();
        for (int i = 0; i < values.size(); i++) {
            if (!names.isEmpty()) {
                key(names.get(i));
            }
            append(values.get(i));
        }
        return end();
    }

    public VariantBuilder beginArray() {
        return begin(false);
    }

    public VariantBuilder beginObject() {
        return begin(true);
    }

    /** Names the value that is appended next to the open object. */
    public VariantBuilder key(Bytes key) {
        if (openEnd == 0 || !inObject()) {
            throw new IllegalStateException("No object is open.");
        }
        addPart(keys.idOf(key));
        return this;
    }

    /** Ends the array or object that was begun last. */
    public VariantBuilder end() {
        if (openEnd == 0) {
            throw new NoSuchElementException("No array or object is open.");
        }
        boolean object = inObject();
        int start = open[openEnd - OPEN];
        int first = firstPart();
        openEnd -= OPEN;
        int idWidth = 0;
        if (object) {
            sortFields(first, start);
            for (int at = first; at < partsEnd; at += PART) {
                idWidth = Math.max(idWidth, VariantKeys.width(parts[at]));
            }
        }
        int count = (partsEnd - first) / PART;
        int length = size - start;
        boolean many = count > MOST_PARTS_IN_A_BYTE;
        int offsetWidth = VariantKeys.width(length);
        long headerLength = 1 + (many ? 4 : 1) + (long) count * idWidth + (count + 1L) * offsetWidth;
        reserve(headerLength);
        System.arraycopy(buffer, start, buffer, start + (int) headerLength, length);
        size = start;
        int kind = object
                ? (many ? 0x40 : 0) | Math.max(idWidth - 1, 0) << 4 | VariantEncoding.OBJECT
                : (many ? 0x10 : 0) | VariantEncoding.ARRAY;
        put(kind | (offsetWidth - 1) << 2, 1).put(count, many ? 4 : 1);
        for (int at = first; object && at < partsEnd; at += PART) {
            put(parts[at], idWidth);
        }
        for (int at = first; at < partsEnd; at += PART) {
            put(parts[at + 1] - start, offsetWidth);
        }
        put(length, offsetWidth);
        size += length;
        partsEnd = first;
        return this;
    }

    public Variant build() {
        if (openEnd > 0) {
            throw new IllegalStateException("An array or an object is still open.");
        }
        return Variant.of(keys.metadata(), Bytes.of(Arrays.copyOf(buffer, size)));
    }

    /** Forgets what was appended, to make another variant. Those that have the same keys in the same order share their metadata. */
    public VariantBuilder clear() {
        keys.clear();
        partsEnd = 0;
        openEnd = 0;
        size = 0;
        return this;
    }

    /** Puts the fields in the order of their keys, and keeps the order of those that have one key. */
    private void sortFields(int first, int start) {
        if (partsEnd - first > MOST_FIELDS_TO_INSERT * PART) {
            int[] sorted = IntStream.iterate(first, at -> at < partsEnd, at -> at + PART)
                    .boxed()
                    .sorted(Comparator.comparing(at -> keys.get(parts[at])))
                    .flatMapToInt(at -> IntStream.of(parts[at], parts[at + 1]))
                    .toArray();
            System.arraycopy(sorted, 0, parts, first, sorted.length);
        } else {
            insertFields(first);
        }
        for (int at = first + PART; at < partsEnd; at += PART) {
            if (parts[at] == parts[at - PART]) {
                if (!lastKeyWins) {
                    throw new GraftException(
                            "VARIANT_DUPLICATE_KEY", "An object has the key `" + keys.get(parts[at]) + "` twice.");
                }
                dropRepeats(first, start);
                return;
            }
        }
    }

    private void insertFields(int first) {
        for (int next = first + PART; next < partsEnd; next += PART) {
            int id = parts[next];
            int start = parts[next + 1];
            int at = next;
            for (; at > first && keys.comesAfter(parts[at - PART], id); at -= PART) {
                parts[at] = parts[at - PART];
                parts[at + 1] = parts[at - PART + 1];
            }
            parts[at] = id;
            parts[at + 1] = start;
        }
    }

    /** Writes the values of the sorted fields again, but for those that a later field of the same name hides. */
    private void dropRepeats(int first, int start) {
        Bytes values = Bytes.of(Arrays.copyOfRange(buffer, start, size));
        int end = partsEnd;
        size = start;
        partsEnd = first;
        for (int at = first; at < end; at += PART) {
            if (at + PART == end || parts[at + PART] != parts[at]) {
                Bytes value = VariantEncoding.valueAt(values, parts[at + 1] - start);
                addPart(parts[at]);
                put(value);
            }
        }
    }

    private VariantBuilder begin(boolean object) {
        if (openEnd == Variant.MAX_DEPTH * OPEN) {
            throw VariantEncoding.tooDeep();
        }
        beginValue();
        open = openEnd == open.length ? Arrays.copyOf(open, 2 * openEnd) : open;
        open[openEnd++] = size;
        open[openEnd++] = partsEnd;
        open[openEnd++] = object ? 1 : 0;
        return this;
    }

    private boolean inObject() {
        return open[openEnd - 1] == 1;
    }

    private int firstPart() {
        return open[openEnd - 2];
    }

    private void addPart(int id) {
        parts = partsEnd == parts.length ? Arrays.copyOf(parts, 2 * partsEnd) : parts;
        parts[partsEnd++] = id;
        parts[partsEnd++] = size;
    }

    private VariantBuilder beginValue() {
        if (openEnd > 0 && !inObject()) {
            addPart(0);
        } else if (openEnd == 0 ? size > 0 : partsEnd == firstPart() || parts[partsEnd - 1] != size) {
            throw new IllegalStateException("A variant is one value, and each value of an object follows its key.");
        }
        return this;
    }

    private VariantBuilder primitive(int id) {
        return beginValue().put(id << 2 | VariantEncoding.PRIMITIVE, 1);
    }

    private VariantBuilder put(long value, int width) {
        reserve(width);
        for (int i = 0; i < width; i++) {
            buffer[size++] = (byte) (value >> 8 * i);
        }
        return this;
    }

    private VariantBuilder put(Bytes bytes) {
        reserve(bytes.length());
        System.arraycopy(bytes.data(), bytes.start(), buffer, size, bytes.length());
        size += bytes.length();
        return this;
    }

    private void reserve(long more) {
        if (size + more > buffer.length) {
            if (size + more > Variant.MAX_BYTES) {
                throw VariantEncoding.tooLarge();
            }
            buffer = Arrays.copyOf(buffer, Math.clamp(2L * buffer.length, (int) (size + more), Variant.MAX_BYTES));
        }
    }
}
