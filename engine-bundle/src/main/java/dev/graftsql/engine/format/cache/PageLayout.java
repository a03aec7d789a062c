package dev.graftsql.engine.format.cache;

import dev.graftsql.format.ColumnCursor;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.FlatVector;
import org.jspecify.annotations.Nullable;

/** What the bytes of a {@link DecodedPage} mean. */
public interface PageLayout {
    /** Values, not ids. */
    interface Plain extends PageLayout {
        /** The rows at the first {@code count} selected places after {@code from}, which rise, or for null the next ones. */
        FlatVector read(DecodedPage page, int from, int @Nullable [] selection, int count);

        /** The rows from {@code from} as ids into a dictionary of the type, if they are few numbers close together. */
        default ColumnCursor.@Nullable Coded coded(DecodedPage page, int from, DataType type) {
            return null;
        }
    }

    /** Ids into the chunk's dictionary, in which NULL's is the dictionary's size. */
    record Ids(NarrowNumbers ids, int dictionarySize, boolean hasNulls) implements PageLayout {}
}
