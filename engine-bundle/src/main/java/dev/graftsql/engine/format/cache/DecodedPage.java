package dev.graftsql.engine.format.cache;

import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A page of a flat column with one slot a row, NULLs included, in the type that the file stores. One thread reads it, and closes it. */
public final class DecodedPage implements AutoCloseable {
    private final PageLayout layout;
    private final int length;
    private @Nullable PageBytes bytes;
    private byte @Nullable [] window;

    DecodedPage(PageLayout layout, PageBytes bytes, int length) {
        this.layout = layout;
        this.bytes = bytes;
        this.length = length;
    }

    /** Its bytes are the first {@code length} of an array from the {@link BufferPool}. */
    DecodedPage(PageLayout layout, byte[] data, int length) {
        this(layout, new PageBytes.Pooled(data), length);
    }

    public static DecodedPage ofIds(int[] ids, int dictionarySize, boolean hasNulls) {
        NarrowNumbers numbers = NarrowNumbers.upTo(dictionarySize);
        int length = ids.length * numbers.width();
        byte[] data = BufferPool.take(length);
        numbers.putAll(data, ids);
        return new DecodedPage(new PageLayout.Ids(numbers, dictionarySize, hasNulls), data, length);
    }

    public static DecodedPage ofValues(FlatVector stored) {
        return stored instanceof LongVector longs ? IntegerLayout.of(longs) : StringLayout.of((BytesVector) stored);
    }

    public PageLayout layout() {
        return layout;
    }

    int length() {
        return length;
    }

    PageBytes bytes() {
        return Objects.requireNonNull(bytes, "The page is closed.");
    }

    /** Takes this one's place. */
    DecodedPage as(PageLayout other) {
        return new DecodedPage(other, bytes(), length);
    }

    /** A padded array that starts with some of the bytes, until the next call. */
    byte[] window(int start, int count) {
        if (window == null || window.length < count + LittleEndian.PADDING) {
            BufferPool.give(window);
            window = BufferPool.take(count);
        }
        bytes().copy(start, window, 0, count);
        return window;
    }

    @Override
    public void close() {
        if (bytes != null) {
            bytes.close();
        }
        BufferPool.give(window);
        bytes = null;
        window = null;
    }
}
