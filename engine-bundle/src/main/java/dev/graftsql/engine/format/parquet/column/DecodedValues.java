package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.cache.CodedRows;
import dev.graftsql.engine.format.cache.DecodedPage;
import dev.graftsql.engine.format.cache.PageLayout;
import dev.graftsql.engine.format.parquet.schema.ValueConversion;
import dev.graftsql.format.ColumnCursor;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Reads any rows of a decoded page, as the type that the query reads them as. */
interface DecodedValues {
    /** With {@code encoded}, numbers too keep their dictionary. */
    Vector read(int from, int @Nullable [] selection, int count, boolean encoded);

    ColumnCursor.@Nullable Coded coded(int from);

    record Plain(PageLayout.Plain layout, DecodedPage page, ValueConversion conversion) implements DecodedValues {
        @Override
        public Vector read(int from, int @Nullable [] selection, int count, boolean encoded) {
            return conversion.apply(layout.read(page, from, selection, count));
        }

        @Override
        public ColumnCursor.@Nullable Coded coded(int from) {
            return conversion.changesNothing() ? layout.coded(page, from, conversion.type()) : null;
        }
    }

    record Ids(PageLayout.Ids layout, DecodedPage page, PageDictionary dictionary) implements DecodedValues {
        @Override
        public Vector read(int from, int @Nullable [] selection, int count, boolean encoded) {
            FlatVector entries = dictionary.entries(layout.hasNulls());
            if (encoded || !PageDictionary.holdsNumbers(entries)) {
                return new DictionaryVector(
                        entries, layout.ids().ints(page, from, selection, count, new int[count]), count);
            }
            int[] ids = layout.ids().ints(page, from, selection, count, dictionary.scratch(count));
            return PageDictionary.numbers(
                    entries, ids, count, layout.hasNulls() ? placesOf(layout.dictionarySize(), ids, count) : null);
        }

        @Override
        public ColumnCursor.@Nullable Coded coded(int from) {
            return CodedRows.of(dictionary.entries(layout.hasNulls()), layout.ids(), page, from);
        }
    }

    /** True wherever the id is; null if it is nowhere. */
    private static boolean @Nullable [] placesOf(int id, int[] ids, int count) {
        boolean[] places = new boolean[count];
        int found = 0;
        for (int i = 0; i < count; i++) {
            int same = (ids[i] ^ id) - 1 >>> 31;
            places[i] = same != 0;
            found |= same;
        }
        return found == 0 ? null : places;
    }
}
