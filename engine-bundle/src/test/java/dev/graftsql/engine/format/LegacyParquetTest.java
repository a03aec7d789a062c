package dev.graftsql.engine.format;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.graftsql.engine.format.parquet.encoding.ByteSink;
import dev.graftsql.engine.format.parquet.encoding.HybridDecoder;
import dev.graftsql.engine.format.parquet.encoding.HybridEncoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Forms that only other writers make, built by hand as one second-version page. */
class LegacyParquetTest {
    private static final int[] NO_LEVELS = {};

    @TempDir
    Path folder;

    private final List<KeyValue> metadata = new ArrayList<>();
    private Encoding encoding = Encoding.PLAIN;
    private int files;

    private static SchemaElement group(String name, FieldRepetitionType kind, int children) {
        return new SchemaElement(name).setRepetition_type(kind).setNum_children(children);
    }

    private static SchemaElement leaf(String name, FieldRepetitionType kind, Type type) {
        return new SchemaElement(name).setRepetition_type(kind).setType(type);
    }

    private static byte[] ints(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }

    private static int writeLevels(int[] levels, ByteSink page) {
        int start = page.size();
        HybridEncoder.encode(
                levels,
                0,
                levels.length,
                HybridDecoder.widthOf(IntStream.of(levels).max().orElse(0)),
                page);
        return page.size() - start;
    }

    /** The type and rows of a file whose stored columns all have these levels and values. */
    private String read(int rows, int[] repetitions, int[] definitions, byte[] values, SchemaElement... field)
            throws IOException {
        ByteSink page = new ByteSink();
        int repetitionBytes = writeLevels(repetitions, page);
        int definitionBytes = writeLevels(definitions, page);
        page.write(values, 0, values.length);
        int count = Math.max(rows, definitions.length);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE_V2, page.size(), page.size())
                        .setData_page_header_v2(
                                new DataPageHeaderV2(count, 0, rows, encoding, definitionBytes, repetitionBytes)),
                file);
        file.write(page.data(), 0, page.size());
        int dataEnd = file.size();
        List<ColumnChunk> chunks = Stream.of(field)
                .filter(SchemaElement::isSetType)
                .map(leaf -> new ColumnChunk(0)
                        .setMeta_data(new ColumnMetaData(
                                leaf.type,
                                List.of(encoding),
                                List.of(leaf.name),
                                CompressionCodec.UNCOMPRESSED,
                                count,
                                dataEnd,
                                dataEnd,
                                4)))
                .toList();
        List<SchemaElement> schema = Stream.concat(Stream.of(group("root", REQUIRED, 1)), Stream.of(field))
                .toList();
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, List.of(new RowGroup(chunks, dataEnd, rows)))
                        .setKey_value_metadata(metadata),
                file);
        file.writeBytes(ints(file.size() - dataEnd));
        file.writeBytes("PAR1".getBytes(StandardCharsets.US_ASCII));
        FileSource source = TestFiles.parquet(Files.write(folder.resolve(files++ + ".parquet"), file.toByteArray()));
        return source.schema().field(0).type() + " " + String.join(" ", TestFiles.texts(source));
    }

    @Test
    void listsInEveryLayout() throws IOException {
        int[] repetitions = {0, 1, 0, 0};
        int[] definitions = {2, 2, 1, 0};
        SchemaElement list = group("a", OPTIONAL, 1).setConverted_type(ConvertedType.LIST);
        SchemaElement number = leaf("x", REQUIRED, Type.INT32);
        assertEquals(
                "array<int> [1,2] [] NULL",
                read(3, repetitions, definitions, ints(1, 2), list, leaf("array", REPEATED, Type.INT32)));
        assertEquals(
                "array<int> [1,2] [] NULL",
                read(3, repetitions, definitions, ints(1, 2), list, group("bag", REPEATED, 1), number));
        for (String name : List.of("array", "a_tuple")) {
            assertEquals(
                    "array<struct<x:int>> [{\"x\":1},{\"x\":2}] [] NULL",
                    read(3, repetitions, definitions, ints(1, 2), list, group(name, REPEATED, 1), number));
        }
        assertEquals(
                "array<int> [1,2] [] []",
                read(3, repetitions, new int[] {1, 1, 0, 0}, ints(1, 2), leaf("a", REPEATED, Type.INT32)));
        assertEquals(
                "map<int,int> {1:1,2:2} {} NULL",
                read(
                        3,
                        repetitions,
                        definitions,
                        ints(1, 2),
                        group("m", OPTIONAL, 1).setConverted_type(ConvertedType.MAP_KEY_VALUE),
                        group("map", REPEATED, 2),
                        number,
                        leaf("y", REQUIRED, Type.INT32)));
    }

    @Test
    void int96IsAJulianDayAndItsNanoseconds() throws IOException {
        assertEquals(
                "timestamp 1970-01-02 00:00:01.5",
                read(1, NO_LEVELS, NO_LEVELS, ints(1_500_000_999, 0, 2_440_589), leaf("t", REQUIRED, Type.INT96)));
    }

    @Test
    void decimalsAsBytesOfAnyLength() throws IOException {
        SchemaElement decimal = leaf("d", REQUIRED, Type.BYTE_ARRAY)
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(5)
                .setScale(2);
        assertEquals(
                "decimal(5,2) -0.01 2.56",
                read(2, NO_LEVELS, NO_LEVELS, new byte[] {1, 0, 0, 0, -1, 2, 0, 0, 0, 1, 0}, decimal));
        assertEquals(
                "decimal(5,2) -2.56",
                read(
                        1,
                        NO_LEVELS,
                        NO_LEVELS,
                        new byte[] {-1, -1, 0},
                        decimal.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(3)));
    }

    @Test
    void stringsThatShareTheirPrefixes() throws IOException {
        encoding = Encoding.DELTA_BYTE_ARRAY;
        // The prefixes 0, 2 and the suffix lengths 3, 1, each as a first value and one difference; then "abc" and "x".
        byte[] values = {-128, 1, 4, 2, 0, 4, 0, 0, 0, 0, -128, 1, 4, 2, 6, 3, 0, 0, 0, 0, 'a', 'b', 'c', 'x'};
        assertEquals(
                "string abc NULL abx",
                read(
                        3,
                        NO_LEVELS,
                        new int[] {1, 0, 1},
                        values,
                        leaf("s", OPTIONAL, Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8)));
    }

    @Test
    void booleansInRuns() throws IOException {
        encoding = Encoding.RLE;
        assertEquals(
                "boolean true true false",
                read(3, NO_LEVELS, NO_LEVELS, new byte[] {4, 0, 0, 0, 4, 1, 2, 0}, leaf("b", REQUIRED, Type.BOOLEAN)));
    }

    @Test
    void datesFromSparkTwoAreInTheJulianCalendar() throws IOException {
        SchemaElement date = leaf("d", REQUIRED, Type.INT32).setConverted_type(ConvertedType.DATE);
        assertEquals("date 1582-10-14 1582-10-15", read(2, NO_LEVELS, NO_LEVELS, ints(-141_428, -141_427), date));
        metadata.add(new KeyValue("org.apache.spark.version").setValue("2.4.8"));
        assertEquals("date 1582-10-04 1582-10-15", read(2, NO_LEVELS, NO_LEVELS, ints(-141_428, -141_427), date));
    }
}
