package dev.graftsql.engine.execution.hash;

import dev.graftsql.engine.text.ShortBytes;
import dev.graftsql.error.GraftException;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.ConstantVector;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct strings of a column in the order they come. A dictionary's entry is looked up once. */
final class BytesCoder extends KeyCoder {
    private final DataType type;
    private final Slots index = new Slots();
    private byte[] data = new byte[64];
    private int[] starts = new int[8];
    private int[] lengths = new int[8];
    private int used;
    private int count;
    private int nullCode = -1;
    private volatile @Nullable BytesVector entries;

    BytesCoder(DataType type) {
        this.type = type;
    }

    @Override
    long[] add(Vector values, DictionaryCodes memo) {
        long[] codes = encode(values, memo, true);
        min = 0;
        max = count - 1L;
        return codes;
    }

    @Override
    long[] find(Vector values, DictionaryCodes memo, boolean[] missing) {
        return encode(values, memo, false);
    }

    private long[] encode(Vector values, DictionaryCodes memo, boolean insert) {
        var codes = new long[values.size()];
        int[] known = values instanceof DictionaryVector encoded ? memo.of(encoded) : null;
        if (values instanceof ConstantVector constant) {
            var only = new long[1];
            encodeFlat((BytesVector) constant.value(), only, insert);
            Arrays.fill(codes, only[0]);
        } else if (known != null) {
            encodeEntries((DictionaryVector) values, known, codes, insert);
        } else {
            encodeFlat((BytesVector) values.flat(), codes, insert);
        }
        return codes;
    }

    private void encodeEntries(DictionaryVector values, int[] known, long[] codes, boolean insert) {
        int[] ids = values.ids();
        if (!recall(ids, known, codes)) {
            learn((BytesVector) values.dictionary(), ids, codes.length, known, insert);
            recall(ids, known, codes);
        }
    }

    /** Whether every row's code was known. */
    private static boolean recall(int[] ids, int[] known, long[] codes) {
        int signs = 0;
        for (int row = 0; row < codes.length; row++) {
            int biased = known[ids[row]];
            codes[row] = (long) biased - DictionaryCodes.BIAS;
            signs |= biased - 1;
        }
        return signs >= 0;
    }

    /** Codes the new entries together, so that their cache misses overlap. */
    private void learn(BytesVector dictionary, int[] ids, int rows, int[] known, boolean insert) {
        var fresh = new int[rows];
        int found = 0;
        for (int row = 0; row < rows; row++) {
            int id = ids[row];
            int unknown = known[id] - 1 >>> 31;
            fresh[found] = id;
            known[id] += unknown;
            found += unknown;
        }
        var codes = new long[found];
        encodeFlat((BytesVector) dictionary.gather(fresh, found), codes, insert);
        for (int i = 0; i < found; i++) {
            known[fresh[i]] = (int) codes[i] + DictionaryCodes.BIAS;
        }
    }

    private void encodeFlat(BytesVector values, long[] codes, boolean insert) {
        byte[] source = values.data();
        int[] sourceStarts = values.starts();
        int[] sourceLengths = values.lengths();
        index.touch(source, sourceStarts, codes.length);
        for (int row = 0; row < codes.length; row++) {
            codes[row] = Hashes.of(source, sourceStarts[row], sourceLengths[row]);
        }
        index.prefetch(codes, codes.length);
        for (int row = 0; row < codes.length; row++) {
            codes[row] = values.isNull(row)
                    ? codeOfNull(insert)
                    : code(source, sourceStarts[row], sourceLengths[row], codes[row], insert);
        }
    }

    private int codeOfNull(boolean insert) {
        if (nullCode < 0 && insert) {
            nullCode = append(data, 0, 0);
        }
        return nullCode;
    }

    private int code(byte[] source, int start, int length, long hash, boolean insert) {
        long[] slots = index.slots;
        int slot = (int) (hash >>> index.shift);
        for (long entry = slots[slot]; entry != 0; entry = slots[slot]) {
            int id = Slots.id(entry);
            if (Slots.sameHash(entry, hash)
                    && lengths[id] == length
                    && ShortBytes.equal(data, starts[id], source, start, length)) {
                return id;
            }
            slot = slot + 1 & slots.length - 1;
        }
        if (!insert) {
            return -1;
        }
        int id = append(source, start, length);
        slots[slot] = Slots.entry(hash, id);
        index.makeRoomFor(count);
        return id;
    }

    private int append(byte[] source, int start, int length) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
            lengths = Arrays.copyOf(lengths, count * 2);
        }
        if (length > data.length - used) {
            if ((long) used + length > Integer.MAX_VALUE - 16) {
                throw new GraftException(
                        "MEMORY_LIMIT_EXCEEDED", "The distinct keys of one column cannot pass 2 GiB in memory.");
            }
            data = Arrays.copyOf(data, Math.clamp(data.length * 2L, used + length, Integer.MAX_VALUE - 16));
        }
        System.arraycopy(source, start, data, used, length);
        starts[count] = used;
        lengths[count] = length;
        used += length;
        return count++;
    }

    @Override
    Vector decode(long[] codes) {
        BytesVector all = entries;
        if (all == null || all.size() != count) {
            boolean[] nulls = nullCode < 0 ? null : new boolean[count];
            if (nulls != null) {
                nulls[nullCode] = true;
            }
            all = new BytesVector(type, data, starts, lengths, count, nulls);
            entries = all;
        }
        var ids = new int[codes.length];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = (int) codes[row];
        }
        return new DictionaryVector(all, ids, ids.length);
    }

    int size() {
        return count;
    }

    @Override
    long bytes() {
        return index.bytes() + data.length + 2L * Integer.BYTES * starts.length;
    }
}
