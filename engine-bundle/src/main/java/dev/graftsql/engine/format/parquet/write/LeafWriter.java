package dev.graftsql.engine.format.parquet.write;

import dev.graftsql.engine.format.parquet.encoding.ByteSink;
import dev.graftsql.engine.format.parquet.encoding.HybridDecoder;
import dev.graftsql.engine.format.parquet.encoding.HybridEncoder;
import dev.graftsql.engine.format.parquet.encoding.LittleEndian;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Gathers one stored column of a row group, and writes it as a chunk of pages. */
final class LeafWriter {
    /** A page that a reader can decompress within its core's cache. */
    private static final int PAGE_BYTES = 256 << 10;

    private final Type type;
    private final List<String> path;
    private final int definedAt;
    private final int repeatedAt;
    private final LeafValues values;
    private final ByteSink definitions = new ByteSink();
    private final ByteSink repetitions = new ByteSink();

    LeafWriter(
            Type type,
            List<String> path,
            int definedAt,
            int repeatedAt,
            @Nullable LongUnaryOperator conversion,
            Scratch scratch) {
        this.type = type;
        this.path = path;
        this.definedAt = definedAt;
        this.repeatedAt = repeatedAt;
        this.values = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY
                ? new BinaryValues(type != Type.BYTE_ARRAY, scratch)
                : new NumberValues(type, conversion, scratch);
    }

    /** Whether it is a column of the table, rather than a part of one. */
    boolean isWholeColumn() {
        return path.size() == 1;
    }

    void expect(int rows) {
        values.expect(rows);
    }

    /** Adds rows to a {@linkplain #isWholeColumn whole column}. */
    void addAll(Vector vector) {
        int start = definitions.extend(vector.size());
        byte[] levels = definitions.data();
        if (!vector.mayHaveNulls()) {
            Arrays.fill(levels, start, start + vector.size(), (byte) 1);
            values.addAll(vector);
            return;
        }
        int[] present = new int[vector.size()];
        int count = 0;
        for (int row = 0; row < present.length; row++) {
            int level = vector.isNull(row) ? 0 : 1;
            levels[start + row] = (byte) level;
            present[count] = row;
            count += level;
        }
        values.addAll(count == present.length ? vector : vector.select(present, count));
    }

    void addValue(FlatVector vector, int row, int repetition) {
        addLevels(definedAt, repetition);
        values.add(vector, row);
    }

    void addLevels(int definition, int repetition) {
        definitions.writeByte(definition);
        if (repeatedAt > 0) {
            repetitions.writeByte(repetition);
        }
    }

    private long bytes() {
        return values.bytes() + definitions.size() + repetitions.size();
    }

    /** Writes what was gathered, and lets go of it. */
    ColumnChunk flush(PageOutput out) throws IOException {
        long start = out.position();
        long uncompressedStart = out.uncompressedPosition();
        ValueDictionary dictionary = type == Type.BOOLEAN ? null : values.dictionary();
        Statistics statistics = new Statistics().setNull_count(definitions.size() - (long) values.count());
        if (values.count() > 0) {
            values.describeRange(statistics);
        }
        ColumnMetaData chunk = new ColumnMetaData()
                .setType(type)
                .setPath_in_schema(path)
                .setCodec(out.codec())
                .setNum_values(definitions.size());
        if (dictionary != null) {
            statistics.setDistinct_count(dictionary.size());
            chunk.setDictionary_page_offset(start);
            values.writeDictionary(out.page());
            out.writePage(new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN_DICTIONARY)));
        }
        chunk.setData_page_offset(out.position())
                .setStatistics(statistics)
                .setEncodings(List.of(Encoding.RLE, encodingOf(dictionary)));
        writeDataPages(dictionary, out);
        chunk.setTotal_compressed_size(out.position() - start)
                .setTotal_uncompressed_size(out.uncompressedPosition() - uncompressedStart);
        values.release();
        return new ColumnChunk(0).setMeta_data(chunk);
    }

    private static Encoding encodingOf(@Nullable ValueDictionary dictionary) {
        return dictionary == null ? Encoding.PLAIN : Encoding.PLAIN_DICTIONARY;
    }

    private void writeDataPages(@Nullable ValueDictionary dictionary, PageOutput out) throws IOException {
        int entries = definitions.size();
        long bytes = dictionary == null ? bytes() : 2L * entries;
        // A power of two, so that the pages of different columns end at the same rows.
        int perPage = (int) Long.highestOneBit(Math.clamp((long) PAGE_BYTES * entries / bytes, 1, 1 << 16));
        int value = 0;
        for (int from = 0; from < entries; ) {
            int to = Math.min(entries, from + perPage);
            while (repeatedAt > 0 && to < entries && repetitions.data()[to] != 0) {
                to++;
            }
            if (repeatedAt > 0) {
                writeLevels(repetitions, from, to, repeatedAt, out.page());
            }
            int present = writeLevels(definitions, from, to, definedAt, out.page());
            if (dictionary == null) {
                values.writePlain(value, value + present, out.page());
            } else {
                int width = Math.max(1, HybridDecoder.widthOf(dictionary.size() - 1));
                out.page().writeByte(width);
                HybridEncoder.encode(dictionary.ids(), value, value + present, width, out.page());
            }
            out.writePage(new PageHeader()
                    .setType(PageType.DATA_PAGE)
                    .setData_page_header(
                            new DataPageHeader(to - from, encodingOf(dictionary), Encoding.RLE, Encoding.RLE)));
            value += present;
            from = to;
        }
    }

    /** Returns how many of the levels are the maximum. */
    private static int writeLevels(ByteSink all, int from, int to, int maximum, ByteSink page) {
        byte[] bytes = all.data();
        int lengthAt = page.extend(Integer.BYTES);
        int atMaximum = 0;
        if (Arrays.equals(bytes, from, to - 1, bytes, from + 1, to)) {
            HybridEncoder.writeRepeated(bytes[from] & 0xFF, to - from, HybridDecoder.widthOf(maximum), page);
            atMaximum = (bytes[from] & 0xFF) == maximum ? to - from : 0;
        } else {
            int[] levels = new int[to - from];
            for (int i = 0; i < levels.length; i++) {
                levels[i] = bytes[from + i] & 0xFF;
                atMaximum += levels[i] == maximum ? 1 : 0;
            }
            HybridEncoder.encode(levels, 0, levels.length, HybridDecoder.widthOf(maximum), page);
        }
        LittleEndian.putInt(page.data(), lengthAt, page.size() - lengthAt - Integer.BYTES);
        return atMaximum;
    }
}
