package dev.graftsql.variant;

import dev.graftsql.value.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the keys of a variant in the order they come. The next variant mostly has the same ones, so they are kept until another comes
 * in their place.
 */
final class VariantKeys {
    private static final Bytes NO_KEYS = Bytes.of(new byte[] {VariantEncoding.VERSION, 0, 0});

    private final List<Bytes> keys = new ArrayList<>();
    private final Map<Bytes, Integer> ids = new HashMap<>();
    /** How many of the keys this variant has. */
    private int count;
    /** Of all the keys. */
    private @Nullable Bytes metadata;

    void clear() {
        count = 0;
    }

    Bytes get(int id) {
        return keys.get(id);
    }

    boolean comesAfter(int id, int other) {
        Bytes one = keys.get(id);
        Bytes another = keys.get(other);
        int first = one.length() == 0 || another.length() == 0
                ? 0
                : Byte.compareUnsigned(one.data()[one.start()], another.data()[another.start()]);
        return (first != 0 ? first : one.compareTo(another)) > 0;
    }

    int idOf(Bytes key) {
        if (count < keys.size() && keys.get(count).equals(key)) {
            return count++;
        }
        Integer known = ids.get(key);
        if (known != null && known < count) {
            return known;
        }
        dropUnused();
        keys.add(key);
        ids.put(key, count);
        metadata = null;
        return count++;
    }

    private void dropUnused() {
        while (keys.size() > count) {
            ids.remove(keys.removeLast());
            metadata = null;
        }
    }

    Bytes metadata() {
        if (count == 0) {
            return NO_KEYS;
        }
        dropUnused();
        if (metadata == null) {
            metadata = encode();
        }
        return metadata;
    }

    private Bytes encode() {
        long length = 0;
        for (Bytes key : keys) {
            length += key.length();
        }
        int width = width(Math.max(length, count));
        long textStart = 1 + (count + 2L) * width;
        if (textStart + length > Variant.MAX_BYTES) {
            throw VariantEncoding.tooLarge();
        }
        var out = new byte[(int) (textStart + length)];
        out[0] = (byte) ((width - 1) << 6 | VariantEncoding.VERSION);
        put(count, out, 1, width);
        for (int id = 0, offset = 0; id < count; id++) {
            Bytes key = keys.get(id);
            System.arraycopy(key.data(), key.start(), out, (int) textStart + offset, key.length());
            offset += key.length();
            put(offset, out, 1 + (id + 2) * width, width);
        }
        return Bytes.of(out);
    }

    private static void put(int value, byte[] out, int at, int width) {
        for (int i = 0; i < width; i++) {
            out[at + i] = (byte) (value >> 8 * i);
        }
    }

    /** The bytes that an id or an offset needs. */
    static int width(long most) {
        return most <= 0xFF ? 1 : most <= 0xFFFF ? 2 : most <= 0xFFFFFF ? 3 : 4;
    }
}
