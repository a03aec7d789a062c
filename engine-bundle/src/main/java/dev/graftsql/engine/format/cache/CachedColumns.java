package dev.graftsql.engine.format.cache;

import dev.graftsql.format.ColumnCache;
import dev.graftsql.format.ColumnCursor;
import dev.graftsql.setting.Settings;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.DictionaryVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.LongVector;
import dev.graftsql.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts the {@link PageCache} before a format's cursor. It cuts each column into pages of a fixed number of rows. */
public final class CachedColumns implements ColumnCursor {
    static final int PAGE_ROWS = 1 << 14;

    private record Values(PageLayout.Plain plain, DataType type) implements PageLayout {}

    /** The dictionary stays on the heap, so it must be small beside the ids. */
    private record Coded(NarrowNumbers ids, FlatVector dictionary) implements PageLayout {}

    /** Stands for a page that cannot be kept, so that it is not decoded whole again. */
    private record Refused() implements PageLayout {}

    private final PageCache cache;
    private final ColumnCursor source;
    private final long allRows;
    private final Column[] columns;

    CachedColumns(PageCache cache, Object content, long rows, List<@Nullable String> names, ColumnCursor source) {
        this.cache = cache;
        this.source = source;
        this.allRows = rows;
        this.columns = new Column[names.size()];
        Arrays.setAll(columns, index -> new Column(index, content, names.get(index)));
    }

    /** The cache as formats get it under these settings. */
    public static ColumnCache under(Settings settings) {
        return (file, rows, names, opener) -> {
            boolean worthIt = rows >= PageCache.FEWEST_ROWS && settings.get(PageCache.ENABLED);
            Optional<FileStamp> stamp = worthIt ? FileStamp.of(file) : Optional.empty();
            ColumnCursor source = opener.get();
            return stamp.isPresent()
                            && stamp.get().stillFits(file)
                            && !names.isEmpty()
                            && source.available(PAGE_ROWS) == PAGE_ROWS
                    ? new CachedColumns(PageCache.SHARED, stamp.get(), rows, names, source)
                    : source;
        };
    }

    @Override
    public int width() {
        return columns.length;
    }

    @Override
    public int available(int wanted) {
        return Math.min(wanted, PAGE_ROWS - (int) (columns[0].row % PAGE_ROWS));
    }

    @Override
    public Vector read(int column, int rows, int @Nullable [] selection, int count, boolean encoded) {
        return columns[column].read(rows, selection, count, encoded);
    }

    @Override
    public void skip(int column, int rows) {
        columns[column].row += rows;
    }

    @Override
    public void close() {
        for (Column column : columns) {
            column.dropPage();
        }
        source.close();
    }

    private static DecodedPage layOut(Vector all) {
        if (all instanceof DictionaryVector coded) {
            FlatVector dictionary = coded.dictionary();
            DecodedPage ids = dictionary.retainedBytes() <= all.size() / 2
                    ? DecodedPage.ofIds(Arrays.copyOf(coded.ids(), all.size()), dictionary.size(), false)
                    : refused();
            return ids.layout() instanceof PageLayout.Ids layout ? ids.as(new Coded(layout.ids(), dictionary)) : ids;
        }
        FlatVector flat = all.flat();
        if (!(flat instanceof LongVector || flat instanceof BytesVector)
                || flat.retainedBytes() > PageCache.MOST_BYTES) {
            return refused();
        }
        DecodedPage page = DecodedPage.ofValues(flat);
        return page.as(new Values((PageLayout.Plain) page.layout(), flat.type()));
    }

    private static DecodedPage refused() {
        return new DecodedPage(new Refused(), BufferPool.take(1), 1);
    }

    private final class Column {
        private final int index;
        private final Object content;
        private final @Nullable String name;
        private long row;
        private long sourceRow;
        private long pageStart = -1;
        private @Nullable DecodedPage page;

        /** The page, if it was decoded whole and then refused. */
        private @Nullable Vector unkept;

        Column(int index, Object content, @Nullable String name) {
            this.index = index;
            this.content = content;
            this.name = name;
        }

        Vector read(int rows, int @Nullable [] selection, int count, boolean encoded) {
            int from = (int) (row % PAGE_ROWS);
            if (name != null && row - from != pageStart) {
                turnTo(row - from, name);
            }
            row += rows;
            if (page != null && page.layout() instanceof Values values) {
                return values.plain.read(page, from, selection, count).withType(values.type);
            }
            if (page != null && page.layout() instanceof Coded coded) {
                int[] ids = coded.ids.ints(page, from, selection, count, new int[count]);
                return new DictionaryVector(coded.dictionary, ids, count);
            }
            if (unkept == null) {
                return readSource(row - rows, rows, selection, count, encoded);
            }
            int[] places = new int[count];
            Arrays.setAll(places, i -> from + (selection == null ? i : selection[i]));
            return unkept instanceof FlatVector flat ? flat.gather(places, count) : unkept.select(places, count);
        }

        private void turnTo(long start, String named) {
            dropPage();
            pageStart = start;
            int rows = (int) Math.min(PAGE_ROWS, allRows - start);
            var key = new PageCache.Key(content, start, named);
            page = cache.get(key);
            if (page == null && cache.wants(key, rows * Integer.BYTES)) {
                Vector all = readSource(start, rows, null, rows, false);
                page = layOut(all);
                cache.put(key, page);
                unkept = page.layout() instanceof Refused ? all : null;
            }
        }

        private Vector readSource(long start, int rows, int @Nullable [] selection, int count, boolean encoded) {
            while (sourceRow < start) {
                int step = (int) Math.min(PAGE_ROWS, start - sourceRow);
                source.skip(index, step);
                sourceRow += step;
            }
            sourceRow += rows;
            return source.read(index, rows, selection, count, encoded);
        }

        void dropPage() {
            if (page != null) {
                page.close();
            }
            page = null;
            unkept = null;
        }
    }
}
