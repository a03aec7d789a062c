package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.cache.BufferPool;
import dev.graftsql.engine.format.cache.DecodedPage;
import dev.graftsql.engine.format.cache.PageLayout;
import dev.graftsql.engine.format.parquet.column.KeptPages.Form;
import dev.graftsql.engine.format.parquet.column.PageHeaders.Located;
import dev.graftsql.engine.format.parquet.encoding.ByteCursor;
import dev.graftsql.engine.format.parquet.encoding.CorruptDataException;
import dev.graftsql.engine.format.parquet.encoding.HybridDecoder;
import dev.graftsql.engine.format.parquet.encoding.PageCodecs;
import dev.graftsql.engine.format.parquet.schema.ParquetField;
import dev.graftsql.engine.format.parquet.schema.ValueConversion;
import dev.graftsql.error.GraftException;
import dev.graftsql.vector.FlatVector;
import java.io.IOException;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Steps through the pages of a column chunk by their headers, and opens those that are asked for. */
final class Pages implements AutoCloseable {
    private static final int MAX_VALUES = 1 << 27;
    private static final long MAX_BYTES = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);

    /** An opened page, valid until the next is opened. Levels are null where the column has none. */
    record Page(
            @Nullable HybridDecoder repetitions, @Nullable HybridDecoder definitions, PageValues values) {}

    private final ParquetField.Leaf leaf;
    private final ValueConversion conversion;
    private final ColumnMetaData chunk;
    private final ChunkInput input;

    private final @Nullable KeptPages kept;
    private long valuesLeft;
    private @Nullable Located current;
    private @Nullable Located dictionaryPage;
    private @Nullable PageDictionary dictionary;
    /** The page whose stored bytes are in {@link #body}, and have been checked. */
    private @Nullable Located inBody;

    private byte @Nullable [] body;
    private byte @Nullable [] content;
    private @Nullable DecodedPage held;

    Pages(ColumnChunks chunks, ParquetField.Leaf leaf, ValueConversion conversion) {
        this.leaf = leaf;
        this.conversion = conversion;
        this.chunk = chunks.metadata(leaf);
        this.input = chunks.open(chunk);
        this.valuesLeft = chunk.num_values;
        ScannedFile cachedAs = chunks.cachedAs();
        this.kept = cachedAs == null ? null : new KeptPages(cachedAs, leaf, conversion, hasNoNulls());
    }

    boolean hasNext() {
        return valuesLeft > 0;
    }

    /** Moves to the next data page that is not empty, and returns the number of its values and NULLs. */
    int next() throws IOException {
        while (true) {
            if (!hasNext()) {
                throw new CorruptDataException(
                        "the column " + leaf.element().name + " has fewer values than its row group has rows");
            }
            Located page = PageHeaders.next(input, kept == null ? null : kept.file(), leaf.element().name);
            if (page.header().type == PageType.DICTIONARY_PAGE) {
                dictionaryPage = page;
                dictionary = null;
            }
            int count = countOf(page.header());
            if (count < 0 || count > Math.min(valuesLeft, MAX_VALUES)) {
                throw new CorruptDataException("a page is said to hold " + count + " values");
            }
            if (count > 0) {
                valuesLeft -= count;
                current = page;
                return count;
            }
        }
    }

    private static int countOf(PageHeader header) {
        return switch (header.type) {
            case DATA_PAGE -> header.data_page_header == null ? -1 : header.data_page_header.num_values;
            case DATA_PAGE_V2 -> header.data_page_header_v2 == null ? -1 : header.data_page_header_v2.num_values;
            case DICTIONARY_PAGE -> header.dictionary_page_header == null ? -1 : 0;
            case INDEX_PAGE -> 0;
        };
    }

    /** Reads and decompresses the current page. */
    Page open() throws IOException {
        Located page = Objects.requireNonNull(current);
        return page.header().type == PageType.DATA_PAGE ? openVersionOne(page) : openVersionTwo(page);
    }

    /** The current page of a flat column, if the cache has it or wants it; else null. */
    @Nullable
    DecodedValues cached(KeptPages.Decoder decoder) throws IOException {
        if (kept == null) {
            return null;
        }
        Located page = Objects.requireNonNull(current);
        Encoding encoding = page.header().type == PageType.DATA_PAGE
                ? page.header().data_page_header.encoding
                : page.header().data_page_header_v2.encoding;
        Form form = hasDictionary(encoding) ? kept.formOfIds(page, dictionaryPage) : kept.formOfValues(encoding);
        PageDictionary entries = form == Form.IDS ? dictionaryFor(encoding) : null;
        DecodedPage decoded = kept.find(page, countOf(page.header()), encoding, form, this::checksumOf, decoder);
        if (decoded == null) {
            return null;
        }
        close();
        held = decoded;
        if (decoded.layout() instanceof PageLayout.Ids ids) {
            return entries != null && entries.size() == ids.dictionarySize()
                    ? new DecodedValues.Ids(ids, decoded, entries)
                    : null;
        }
        return new DecodedValues.Plain((PageLayout.Plain) decoded.layout(), decoded, conversion);
    }

    private boolean keepsEntriesInPlace() {
        return kept != null && kept.keepsEntriesInPlace(dictionaryPage);
    }

    private Page openVersionOne(Located page) throws IOException {
        DataPageHeader header = page.header().data_page_header;
        PageDictionary entries = dictionaryFor(header.encoding);
        ByteCursor data = decompress(read(page), chunk.codec, page.header().uncompressed_page_size);
        HybridDecoder repetitions =
                prefixedLevels(data, header.repetition_level_encoding, leaf.repeatedAt(), header.num_values);
        HybridDecoder definitions =
                prefixedLevels(data, header.definition_level_encoding, leaf.definedAt(), header.num_values);
        return new Page(repetitions, definitions, values(header.encoding, data, header.num_values, entries));
    }

    private Page openVersionTwo(Located page) throws IOException {
        DataPageHeaderV2 header = page.header().data_page_header_v2;
        PageDictionary entries = dictionaryFor(header.encoding);
        ByteCursor stored = read(page);
        HybridDecoder repetitions = levels(stored.slice(header.repetition_levels_byte_length), leaf.repeatedAt());
        HybridDecoder definitions = levels(stored.slice(header.definition_levels_byte_length), leaf.definedAt());
        boolean compressed = !header.isSetIs_compressed() || header.is_compressed;
        ByteCursor data = decompress(
                stored,
                compressed ? chunk.codec : CompressionCodec.UNCOMPRESSED,
                page.header().uncompressed_page_size - stored.position());
        return new Page(repetitions, definitions, values(header.encoding, data, header.num_values, entries));
    }

    private PageValues values(Encoding encoding, ByteCursor data, int limit, @Nullable PageDictionary entries) {
        return entries != null
                ? new DictionaryValues(entries, data, keepsEntriesInPlace())
                : new ConvertedValues(StoredValuesReader.of(leaf.element(), encoding, data, limit), conversion);
    }

    private @Nullable PageDictionary dictionaryFor(Encoding encoding) throws IOException {
        if (!hasDictionary(encoding)) {
            return null;
        }
        if (dictionary == null) {
            if (dictionaryPage == null) {
                throw new CorruptDataException("a page refers to a dictionary that the column lacks");
            }
            dictionary = readDictionary(dictionaryPage);
        }
        return dictionary;
    }

    private static boolean hasDictionary(Encoding encoding) {
        return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    }

    private boolean hasNoNulls() {
        return leaf.definedAt() == 0
                || (chunk.statistics != null && chunk.statistics.isSetNull_count() && chunk.statistics.null_count == 0);
    }

    private PageDictionary readDictionary(Located page) throws IOException {
        boolean noNulls = hasNoNulls();
        int size = page.header().dictionary_page_header.num_values;
        int rows = noNulls ? size : size + 1;
        KeptPages.Decoder decoder = () -> DecodedPage.ofValues(decodeDictionary(page, size, !noNulls));
        try (DecodedPage decoded = kept == null || keepsEntriesInPlace()
                ? null
                : kept.find(page, rows, Encoding.PLAIN, kept.formOfValues(Encoding.PLAIN), this::checksumOf, decoder)) {
            FlatVector stored = decoded != null && decoded.layout() instanceof PageLayout.Plain plain
                    ? plain.read(decoded, 0, null, rows)
                    : decodeDictionary(page, size, !noNulls);
            return new PageDictionary(conversion.apply(stored), size);
        }
    }

    private FlatVector decodeDictionary(Located page, int size, boolean withNull) throws IOException {
        ByteCursor data = decompress(read(page), chunk.codec, page.header().uncompressed_page_size);
        return PageDictionary.decode(leaf.element(), data, size, withNull);
    }

    private ByteCursor read(Located page) throws IOException {
        int length = page.header().compressed_page_size;
        if (body != null && page == inBody) {
            return new ByteCursor(body, 0, length);
        }
        close();
        byte[] bytes = allocate(length);
        body = bytes;
        input.readAt(page.start(), bytes, length);
        ByteCursor stored = new ByteCursor(bytes, 0, length);
        if (page.header().isSetCrc() && checksum(stored) != page.header().crc) {
            throw new CorruptDataException(
                    "a page of the column " + leaf.element().name + " does not match its checksum");
        }
        inBody = page;
        return stored;
    }

    private int checksumOf(Located page) throws IOException {
        return checksum(read(page));
    }

    private static int checksum(ByteCursor stored) {
        CRC32 checksum = new CRC32();
        checksum.update(stored.data(), 0, stored.remaining());
        return (int) checksum.getValue();
    }

    private ByteCursor decompress(ByteCursor stored, CompressionCodec codec, int size) {
        if (codec == CompressionCodec.UNCOMPRESSED) {
            return stored;
        }
        if (size < 0 || size > PageCodecs.largestContent(codec, stored.remaining())) {
            throw new CorruptDataException("a page is said to hold " + size + " bytes");
        }
        byte[] plain = allocate(size);
        content = plain;
        PageCodecs.decompress(codec, stored.data(), stored.position(), stored.remaining(), plain, size);
        // The levels of a second-version page stay in the stored body.
        if (stored.position() == 0) {
            BufferPool.give(body);
            body = null;
        }
        return new ByteCursor(plain, 0, size);
    }

    private static byte[] allocate(int size) {
        if (size > MAX_BYTES) {
            throw new GraftException(
                    "FAILED_READ_FILE.NO_HINT",
                    "A page of " + size + " bytes is over the limit, which is a quarter of the heap and at most 1 GB.");
        }
        return BufferPool.take(size);
    }

    private static @Nullable HybridDecoder levels(ByteCursor data, int maximum) {
        return maximum == 0 ? null : new HybridDecoder(data, HybridDecoder.widthOf(maximum));
    }

    private static @Nullable HybridDecoder prefixedLevels(ByteCursor data, Encoding encoding, int maximum, int count) {
        if (maximum == 0) {
            return null;
        }
        return switch (encoding) {
            case RLE -> levels(data.slice(data.readInt()), maximum);
            case BIT_PACKED -> HybridDecoder.ofLegacyPacking(data, HybridDecoder.widthOf(maximum), count);
            default -> throw new CorruptDataException("levels are said to be encoded as " + encoding);
        };
    }

    @Override
    public void close() {
        BufferPool.give(body);
        BufferPool.give(content);
        if (held != null) {
            held.close();
        }
        body = null;
        content = null;
        held = null;
    }
}
