package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.cache.DecodedPage;
import dev.graftsql.engine.format.parquet.encoding.ByteCursor;
import dev.graftsql.engine.format.parquet.encoding.CorruptDataException;
import dev.graftsql.engine.format.parquet.encoding.HybridDecoder;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;

/** The values of a page of dictionary ids. */
final class DictionaryValues implements PageValues {
    private final PageDictionary dictionary;
    private final HybridDecoder ids;
    private final boolean decodesEntries;

    /** With {@code decodesEntries}, the entries are integers as the file stores them, and a decoded page has those and no ids. */
    DictionaryValues(PageDictionary dictionary, ByteCursor data, boolean decodesEntries) {
        this.decodesEntries = decodesEntries;
        this.dictionary = dictionary;
        this.ids = new HybridDecoder(data, data.remaining() == 0 ? 0 : data.readByte());
    }

    @Override
    public void skip(int count) {
        ids.skip(count);
    }

    @Override
    public Vector read(Slots slots) {
        return new DictionaryVector(
                dictionary.entries(slots.nullCount > 0), readIds(slots, new int[slots.size()]), slots.size());
    }

    @Override
    public Vector readForOutput(Slots slots) {
        FlatVector entries = dictionary.entries(slots.nullCount > 0);
        int size = slots.size();
        return PageDictionary.holdsNumbers(entries)
                ? PageDictionary.numbers(entries, readIds(slots, dictionary.scratch(size)), size, slots.nulls())
                : read(slots);
    }

    @Override
    public DecodedPage decode(Slots slots) {
        return decodesEntries
                ? DecodedPage.ofValues(readForOutput(slots).flat())
                : DecodedPage.ofIds(readIds(slots, new int[slots.size()]), dictionary.size(), slots.nullCount > 0);
    }

    private int[] readIds(Slots slots, int[] out) {
        if (slots.positions == null) {
            ids.read(out, 0, slots.count);
        } else {
            ids.pick(slots.span, slots.positions, slots.count, out);
        }
        if (anyOutside(out, slots.count, dictionary.size() - 1)) {
            throw new CorruptDataException("a page refers to an entry that its dictionary lacks");
        }
        return slots.spread(out, dictionary.size());
    }

    private static boolean anyOutside(int[] ids, int count, int last) {
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= ids[i] | (last - ids[i]);
        }
        return signs < 0;
    }
}
