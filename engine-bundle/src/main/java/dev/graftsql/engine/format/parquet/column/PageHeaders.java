package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.cache.FileStamp;
import dev.graftsql.engine.format.parquet.encoding.CorruptDataException;
import java.io.IOException;
import java.util.LinkedHashMap;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The headers of the pages that were last read from stamped files, so that a scan of cached pages reads nothing of the file. */
final class PageHeaders {
    /** Each takes about 250 bytes. */
    private static final long MOST = Math.min(1 << 16, Runtime.getRuntime().maxMemory() >> 16);

    private static final LinkedHashMap<Place, Located> KNOWN = new LinkedHashMap<>(16, 0.75f, true);

    /** A page's header, which nobody changes, and where its body starts. */
    record Located(PageHeader header, long start) {}

    private record Place(FileStamp file, long position) {}

    private PageHeaders() {}

    /** The header at the input's position. It leaves the input after the page. */
    static Located next(ChunkInput input, @Nullable ScannedFile file, String column) throws IOException {
        FileStamp stamp = file == null ? null : file.stamp();
        Place place = stamp == null ? null : new Place(stamp, input.position());
        Located page = place == null ? null : known(place);
        if (page == null) {
            // A file that cannot be opened is not to be called damaged.
            input.fillWindow();
            page = new Located(read(input, column), input.position());
            if (place != null && file != null && file.fitsStamp()) {
                keep(place, page);
            }
        }
        input.pass((int) (page.start - input.position()));
        input.pass(page.header.compressed_page_size);
        return page;
    }

    private static PageHeader read(ChunkInput input, String column) {
        try {
            return Util.readPageHeader(input);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw new CorruptDataException("a page header of the column " + column + " is damaged", e);
        }
    }

    private static synchronized @Nullable Located known(Place place) {
        return KNOWN.get(place);
    }

    private static synchronized void keep(Place place, Located page) {
        if (page.header.data_page_header != null) {
            page.header.data_page_header.unsetStatistics();
        }
        if (page.header.data_page_header_v2 != null) {
            page.header.data_page_header_v2.unsetStatistics();
        }
        KNOWN.put(place, page);
        if (KNOWN.size() > MOST) {
            KNOWN.pollFirstEntry();
        }
    }
}
