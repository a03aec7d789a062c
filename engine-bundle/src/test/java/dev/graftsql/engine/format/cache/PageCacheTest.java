package dev.graftsql.engine.format.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PageCacheTest {
    private static final int PAGE_BYTES = 1 << 20;

    private final PageCache cache = new PageCache(10L * PAGE_BYTES);

    @Test
    void aPageIsKeptFromItsSecondRead() {
        assertThat(hits("a", 5)).isZero();
        assertThat(hits("a", 5)).isZero();
        assertThat(hits("a", 5)).isEqualTo(5);
    }

    @Test
    void aScanThatIsTooLargeKeepsTheSamePart() {
        hits("a", 30);
        hits("a", 30);
        assertThat(hits("a", 30)).isEqualTo(10);
        assertThat(hits("a", 30)).isEqualTo(10);
    }

    @Test
    void pagesThatAreNoLongerReadMakeWay() {
        hits("a", 10);
        hits("a", 10);
        hits("b", 10);
        assertThat(hits("a", 10)).isEqualTo(10);
        hits("b", 10);
        hits("b", 10);
        assertThat(hits("b", 10)).isEqualTo(10);
        assertThat(hits("a", 10)).isZero();
    }

    @Test
    void anOpenPageOutlastsItsPlaceInTheCache() {
        hits("a", 10);
        hits("a", 10);
        try (DecodedPage open = cache.get(new PageCache.Key("a", 7, "ids"))) {
            hits("b", 12);
            hits("b", 12);
            hits("b", 12);
            assertThat(open.window(PAGE_BYTES - 1, 1)[0]).isEqualTo((byte) 7);
        }
    }

    private long hits(String file, int pages) {
        return IntStream.range(0, pages)
                .filter(page -> read(new PageCache.Key(file, page, "ids")))
                .count();
    }

    private boolean read(PageCache.Key key) {
        DecodedPage kept = cache.get(key);
        if (kept != null) {
            try (kept) {
                assertThat(kept.window(PAGE_BYTES - 1, 1)[0]).isEqualTo((byte) key.start());
            }
        } else if (cache.wants(key, 2)) {
            int[] ids = new int[PAGE_BYTES];
            ids[PAGE_BYTES - 1] = (int) key.start();
            cache.put(key, DecodedPage.ofIds(ids, 100, false));
        }
        return kept != null;
    }
}
