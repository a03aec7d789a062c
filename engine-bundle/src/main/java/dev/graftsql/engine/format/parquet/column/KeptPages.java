package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.cache.DecodedPage;
import dev.graftsql.engine.format.cache.FileStamp;
import dev.graftsql.engine.format.cache.PageCache;
import dev.graftsql.engine.format.parquet.column.PageHeaders.Located;
import dev.graftsql.engine.format.parquet.schema.ParquetField;
import dev.graftsql.engine.format.parquet.schema.ValueConversion;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Decides which pages of a column chunk the {@link PageCache} keeps and in what form, and finds them there. */
record KeptPages(ScannedFile file, ParquetField.Leaf leaf, ValueConversion conversion, boolean noNulls) {
    private static final int MOST_ROWS = 1 << 20;
    private static final int MOST_ENTRIES_WORTH_IDS = 4096;
    private static final long LARGEST_SMALL_FILE = 16 << 20;

    /** What a page is kept as. */
    enum Form {
        NOTHING,
        IDS,
        VALUES
    }

    @FunctionalInterface
    interface Decoder {
        DecodedPage decode() throws IOException;
    }

    @FunctionalInterface
    interface Checksum {
        int of(Located page) throws IOException;
    }

    /** What decides a page's values, besides its file and its place. */
    private record Decoding(
            int storedSize,
            int checksum,
            int rows,
            Type type,
            int typeLength,
            int definedAt,
            Encoding encoding,
            Form form) {}

    Form formOfValues(Encoding encoding) {
        Type type = leaf.element().type;
        // These types hardly compress. Strings with shared prefixes can be any number of times as long as their page.
        return type == Type.BOOLEAN
                        || type == Type.FLOAT
                        || type == Type.DOUBLE
                        || encoding == Encoding.DELTA_BYTE_ARRAY
                ? Form.NOTHING
                : Form.VALUES;
    }

    Form formOfIds(Located page, @Nullable Located dictionary) {
        if (keepsEntriesInPlace(dictionary)) {
            return Form.VALUES;
        }
        // Ids with no NULLs to place and nothing to decompress are read about as fast from the file, where they are
        // smaller.
        boolean hardlyCompressed = page.header().compressed_page_size > 0.8 * page.header().uncompressed_page_size;
        return noNulls && hardlyCompressed && file.size() > LARGEST_SMALL_FILE ? Form.NOTHING : Form.IDS;
    }

    /**
     * Whether pages are kept with their integers in place of ids. A large dictionary takes longer to fetch than most scans take to read
     * the rows that they want. A page's checksum would not cover it.
     */
    boolean keepsEntriesInPlace(@Nullable Located dictionary) {
        return file.stamp() != null
                && (leaf.element().type == Type.INT32 || leaf.element().type == Type.INT64)
                && conversion.changesNothing()
                && dictionary != null
                && dictionary.header().dictionary_page_header.num_values > MOST_ENTRIES_WORTH_IDS;
    }

    /** The page, if the cache has it or wants it. */
    @Nullable
    DecodedPage find(Located page, int rows, Encoding encoding, Form form, Checksum checksum, Decoder decoder)
            throws IOException {
        PageHeader header = page.header();
        if (form == Form.NOTHING
                || rows < PageCache.FEWEST_ROWS
                || rows > MOST_ROWS
                || header.uncompressed_page_size > PageCache.MOST_BYTES) {
            return null;
        }
        FileStamp stamp = file.stamp();
        SchemaElement stored = leaf.element();
        var key = new PageCache.Key(
                stamp != null ? stamp : file.location(),
                page.start(),
                new Decoding(
                        header.compressed_page_size,
                        header.isSetCrc() ? header.crc : stamp != null ? 0 : checksum.of(page),
                        rows,
                        stored.type,
                        stored.type_length,
                        leaf.definedAt(),
                        encoding,
                        form));
        DecodedPage decoded = PageCache.SHARED.get(key);
        // The decoded size is not known yet, and is seldom more than twice the stored one.
        if (decoded == null && PageCache.SHARED.wants(key, 2 * header.compressed_page_size)) {
            decoded = decoder.decode();
            if (file.fitsStamp()) {
                PageCache.SHARED.put(key, decoded);
            }
        }
        return decoded;
    }
}
