package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.parquet.encoding.CorruptDataException;
import dev.graftsql.engine.format.parquet.schema.ParquetField;
import dev.graftsql.error.GraftException;
import dev.graftsql.storage.RangeReader;
import java.io.IOException;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * One row group of an open file; its data ends at {@code dataEnd}, where the footer begins.
 *
 * @param cachedAs null to keep no page
 */
public record ColumnChunks(
        RangeReader file,
        long dataEnd,
        RowGroup rowGroup,
        @Nullable ScannedFile cachedAs) {
    ColumnMetaData metadata(ParquetField.Leaf leaf) {
        ColumnChunk chunk = rowGroup.columns.get(leaf.index());
        if (chunk.crypto_metadata != null) {
            throw GraftException.unsupported("encrypted Parquet columns");
        }
        if (chunk.file_path != null && !chunk.file_path.isEmpty()) {
            throw GraftException.unsupported("Parquet columns that are kept in another file");
        }
        if (chunk.meta_data == null || chunk.meta_data.codec == null) {
            throw new CorruptDataException(
                    "the column " + leaf.element().name + " has no description, or an unknown codec");
        }
        return chunk.meta_data;
    }

    /** The number of entries in a column's dictionary, if it has one. */
    public OptionalLong dictionarySize(ParquetField.Leaf leaf) throws IOException {
        PageHeader first = Util.readPageHeader(open(metadata(leaf)));
        return first.dictionary_page_header == null
                ? OptionalLong.empty()
                : OptionalLong.of(first.dictionary_page_header.num_values);
    }

    /** Where a chunk's first page is. */
    public static long start(ColumnMetaData chunk) {
        boolean dictionaryFirst = chunk.dictionary_page_offset > 0
                && (chunk.data_page_offset == 0 || chunk.dictionary_page_offset < chunk.data_page_offset);
        return dictionaryFirst ? chunk.dictionary_page_offset : chunk.data_page_offset;
    }

    /** The chunk's pages. Its declared size is not relied on, since some writers leave the dictionary's header out. */
    ChunkInput open(ColumnMetaData chunk) {
        long start = start(chunk);
        if (start < Integer.BYTES || start > dataEnd) {
            throw new CorruptDataException("a column starts outside the data");
        }
        return new ChunkInput(file, start, dataEnd);
    }
}
