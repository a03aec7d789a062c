package dev.graftsql.engine.execution.hash;

import dev.graftsql.error.GraftException;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0, in the order they come; NULL is a value like any other. Each column is first coded as longs.
 * One thread adds; once it has stopped, any number may find.
 */
public final class KeyTable {
    private static final int MAX_DENSE_SLOTS = 1 << 26;
    private static final int DENSE_SLOTS_A_KEY = 16;
    private static final int KEYS_A_REPEATED_TEXT = 4;

    private final KeyCoder[] coders;
    private final int width;
    private final Finder own;
    /** The codes of each key, together. */
    private long[] keys = new long[0];

    private int size;
    private long rowsSeen;
    private @Nullable DenseIndex dense;
    private Slots hashed = new Slots();
    private boolean indexIsStale = true;
    /** Of the last batch that was added. */
    private boolean mostlyNew = true;

    /** There must be at least one column. */
    public KeyTable(List<DataType> types) {
        width = types.size();
        coders = new KeyCoder[width];
        for (int i = 0; i < width; i++) {
            coders[i] = KeyCoder.of(types.get(i), this, i);
        }
        own = new Finder();
    }

    public int size() {
        return size;
    }

    /** Whether every key is found by arithmetic alone, which stays quick however many there are. */
    public boolean isDirect() {
        return dense != null && Arrays.stream(coders).allMatch(NumberCoder.class::isInstance);
    }

    /** Whether the keys have text, and each column of it has far fewer values than there are keys. */
    public boolean repeatsText() {
        int most = -1;
        for (KeyCoder coder : coders) {
            most = coder instanceof BytesCoder text ? Math.max(most, text.size()) : most;
        }
        return most >= 0 && most < size / KEYS_A_REPEATED_TEXT;
    }

    public long bytes() {
        long bytes = (long) Long.BYTES * keys.length
                + hashed.bytes()
                + (dense == null ? 0 : (long) Integer.BYTES * dense.slots.length);
        for (KeyCoder coder : coders) {
            bytes += coder.bytes();
        }
        return bytes;
    }

    /** Writes each row's id, giving new keys new ids. The keys are the batch's first columns. */
    public void add(Batch batch, int[] ids) {
        int rows = batch.size();
        if (rows == 0) {
            return;
        }
        var codes = new long[width][];
        for (int i = 0; i < width; i++) {
            codes[i] = coders[i].add(batch.column(i), own.memos[i]);
        }
        makeRoom(rows);
        if (dense != null) {
            dense.locate(codes, rows, ids);
            addDense(dense.slots, codes, rows, ids);
        } else {
            lookUpHashed(codes, rows, ids, true);
        }
    }

    /** The keys of the first {@code count} of the given ids. */
    public Batch keys(int[] ids, int count) {
        var columns = new Vector[width];
        for (int i = 0; i < width; i++) {
            var codes = new long[count];
            for (int row = 0; row < count; row++) {
                codes[row] = keys[ids[row] * width + i];
            }
            columns[i] = coders[i].decode(codes);
        }
        return new Batch(count, columns);
    }

    public Finder newFinder() {
        return new Finder();
    }

    /** One thread's way to look keys up. */
    public final class Finder {
        private final DictionaryCodes[] memos = new DictionaryCodes[width];

        private Finder() {
            for (int i = 0; i < width; i++) {
                memos[i] = new DictionaryCodes();
            }
        }

        /** Writes each row's id, or -1. The keys are the batch's first columns. */
        public void find(Batch batch, int[] ids) {
            int rows = batch.size();
            var missing = new boolean[rows];
            var codes = new long[width][];
            for (int i = 0; i < width; i++) {
                codes[i] = coders[i].find(batch.column(i), memos[i], missing);
            }
            DenseIndex index = dense;
            if (index != null) {
                index.markOutside(codes, rows, missing);
                index.locate(codes, rows, ids);
            } else {
                lookUpHashed(codes, rows, ids, false);
            }
            for (int row = 0; row < rows; row++) {
                ids[row] = missing[row] ? -1 : index == null ? ids[row] : index.slots[ids[row]] - 1;
            }
        }
    }

    boolean containsCode(int column, long code) {
        return IntStream.range(0, size).anyMatch(id -> keys[id * width + column] == code);
    }

    void replaceCode(int column, long old, long replacement) {
        for (int at = column; at < size * width; at += width) {
            keys[at] = keys[at] == old ? replacement : keys[at];
        }
        indexIsStale = true;
    }

    private void makeRoom(int rows) {
        rowsSeen += rows;
        long most = (long) size + rows;
        if (most * width > keys.length) {
            if (most * width > Integer.MAX_VALUE - 16) {
                throw new GraftException(
                        "MEMORY_LIMIT_EXCEEDED",
                        "A hash table cannot hold " + most + " keys of " + width + " columns.");
            }
            keys = Arrays.copyOf(keys, Math.clamp(keys.length * 2L, (int) (most * width), Integer.MAX_VALUE - 16));
        }
        if (!indexIsStale && (dense == null ? hashed.hasRoomFor(most) : dense.covers(coders))) {
            return;
        }
        boolean wasHashed = dense == null && !indexIsStale;
        indexIsStale = false;
        dense = DenseIndex.over(
                coders, dense, Math.min(MAX_DENSE_SLOTS, DENSE_SLOTS_A_KEY * most + Math.min(rowsSeen, 1 << 20)));
        if (dense != null || !wasHashed) {
            hashed = new Slots();
        }
        if (dense != null) {
            for (int id = 0; id < size; id++) {
                dense.slots[dense.slotOf(keys, id * width)] = id + 1;
            }
            return;
        }
        hashed.makeRoomFor(most);
        for (int id = 0; !wasHashed && id < size; id++) {
            long hash = 0;
            for (int i = 0; i < width; i++) {
                hash = Hashes.mix(hash + keys[id * width + i]);
            }
            hashed.putNew(Slots.entry(hash, id));
        }
    }

    private void addDense(int[] slots, long[][] codes, int rows, int[] ids) {
        for (int row = 0; row < rows; row++) {
            int slot = ids[row];
            int id = slots[slot] - 1;
            if (id < 0) {
                id = store(codes, row);
                slots[slot] = id + 1;
            }
            ids[row] = id;
        }
    }

    private void lookUpHashed(long[][] codes, int rows, int[] ids, boolean insert) {
        var hashes = new long[rows];
        for (long[] column : codes) {
            Hashes.combine(column, hashes, rows);
        }
        int before = size;
        if (insert && mostlyNew) {
            hashed.prefetch(hashes, rows);
            for (int row = 0; row < rows; row++) {
                ids[row] = lookUp(hashes[row], codes, row, true);
            }
        } else {
            hashed.findAll(hashes, rows, ids);
            var unsure = new int[rows];
            int count = unsure(codes, rows, ids, insert, unsure);
            for (int i = 0; i < count; i++) {
                ids[unsure[i]] = lookUp(hashes[unsure[i]], codes, unsure[i], insert);
            }
        }
        if (insert) {
            mostlyNew = (size - before) * 2 > rows;
        }
    }

    /** Lists the rows whose ids are of another key with their hash, and with {@code orNone} those that have no id. */
    private int unsure(long[][] codes, int rows, int[] ids, boolean orNone, int[] listed) {
        var differences = new long[rows];
        for (int i = 0; i < width; i++) {
            compare(keys, width, i, codes[i], ids, differences);
        }
        int ofNone = orNone ? 1 : 0;
        int count = 0;
        for (int row = 0; row < rows; row++) {
            int none = ids[row] >>> 31;
            listed[count] = row;
            count += (int) ((differences[row] | -differences[row]) >>> 63) & ~none | none & ofNone;
        }
        return count;
    }

    private static void compare(long[] keys, int width, int column, long[] codes, int[] ids, long[] differences) {
        for (int row = 0; keys.length > 0 && row < differences.length; row++) {
            int id = ids[row];
            differences[row] |= keys[(id & ~(id >> 31)) * width + column] ^ codes[row];
        }
    }

    private int lookUp(long hash, long[][] codes, int row, boolean insert) {
        long[] slots = hashed.slots;
        int slot = (int) (hash >>> hashed.shift);
        long entry = slots[slot];
        while (entry != 0 && !(Slots.sameHash(entry, hash) && sameKey(Slots.id(entry), codes, row))) {
            slot = slot + 1 & slots.length - 1;
            entry = slots[slot];
        }
        if (entry == 0 && insert) {
            entry = Slots.entry(hash, store(codes, row));
            slots[slot] = entry;
        }
        return Slots.id(entry);
    }

    private boolean sameKey(int id, long[][] codes, int row) {
        int offset = id * width;
        if (keys[offset] != codes[0][row]) {
            return false;
        }
        for (int i = 1; i < width; i++) {
            if (keys[offset + i] != codes[i][row]) {
                return false;
            }
        }
        return true;
    }

    private int store(long[][] codes, int row) {
        int offset = size * width;
        keys[offset] = codes[0][row];
        for (int i = 1; i < width; i++) {
            keys[offset + i] = codes[i][row];
        }
        return size++;
    }
}
