package dev.graftsql.engine.format;

import static dev.graftsql.engine.format.TestFiles.assertSameRows;
import static dev.graftsql.engine.format.TestFiles.options;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each format writes, it reads back the same. */
class RoundTripTest {
    @TempDir
    Path folder;

    private static StructType everyType(RandomRows random) {
        return RandomRows.schema(Stream.concat(
                        RandomRows.FLAT_TYPES.stream(),
                        Stream.generate(() -> random.nestedType(3)).limit(6))
                .toList());
    }

    private static FormatOptions saving(Path path) {
        return FormatOptions.of(
                TestFiles.FORMATS.forSaving(path.toString(), Map.of()).options(), ZoneOffset.UTC);
    }

    @Test
    void parquetKeepsEveryTypeWithEveryCodec() throws IOException {
        List<String> codecs = List.of("snappy", "none", "gzip", "zstd", "lz4_raw");
        for (int seed = 0; seed < 10; seed++) {
            RandomRows random = new RandomRows(seed);
            StructType schema = everyType(random);
            var rows = random.rows(schema, List.of(5000, 0, 1, 700, 2049).get(seed / 2));
            FormatOptions options = options(
                    "compression",
                    codecs.get(seed % 5),
                    "parquet.block.row.count.limit",
                    seed % 2 == 0 ? "100000" : "1500");
            FileSource source = TestFiles.parquet(
                    TestFiles.write(folder.resolve(seed + ".parquet"), "parquet", schema, rows, options));
            assertEquals(schema, source.schema());
            assertSameRows(rows, TestFiles.rows(source), "seed " + seed);
        }
    }

    @Test
    void parquetKeepsRowsThatSpanPages() throws IOException {
        StructType schema =
                RandomRows.schema(List.of(new ArrayType(AtomicType.LONG), AtomicType.STRING, AtomicType.LONG));
        var rows = new RandomRows(3).rows(schema, 90_000);
        assertSameRows(
                rows,
                TestFiles.rows(TestFiles.parquet(
                        TestFiles.write(folder.resolve("pages.parquet"), "parquet", schema, rows, options()))),
                "pages");
    }

    @Test
    void jsonKeepsEveryTypeWithEveryCompression() throws IOException {
        List<String> suffixes = List.of("", ".gz", ".zst", ".bz2", ".deflate", ".lz4", ".snappy");
        for (int seed = 0; seed < suffixes.size(); seed++) {
            RandomRows random = new RandomRows(seed);
            StructType schema = everyType(random);
            var rows = random.rows(schema, 200);
            Path path = folder.resolve("rows.json" + suffixes.get(seed));
            TestFiles.write(path, "json", schema, rows, saving(path));
            assertSameRows(
                    rows,
                    TestFiles.rows(TestFiles.open(path, "json", schema, options("mode", "FAILFAST"))),
                    "seed " + seed);
            assertSameRows(rows, TestFiles.rows(declared(path, "json", schema)), "as saved, seed " + seed);
        }
    }

    @Test
    void csvKeepsEveryFlatType() throws IOException {
        StructType schema = RandomRows.schema(RandomRows.FLAT_TYPES);
        for (int seed = 0; seed < 6; seed++) {
            var rows = new RandomRows(seed).rows(schema, 300);
            Path path = folder.resolve(seed + List.of(".csv", ".tsv", ".psv.gz").get(seed % 3));
            TestFiles.write(path, "csv", schema, rows, saving(path));
            assertSameRows(rows, TestFiles.rows(declared(path, "csv", schema)), "as saved, seed " + seed);

            FormatOptions spark = saving(path)
                    .withDefaults(Map.of(
                            "multiLine",
                            "true",
                            "nullValue",
                            "\\N",
                            "encoding",
                            seed < 3 ? "UTF-8" : "UTF-16",
                            "mode",
                            "FAILFAST"));
            TestFiles.write(path, "csv", schema, rows, spark);
            assertSameRows(rows, TestFiles.rows(TestFiles.open(path, "csv", schema, spark)), "seed " + seed);
        }
    }

    @Test
    void savedFilesNeedNoSchema() throws IOException {
        StructType schema = RandomRows.schema(List.of(
                AtomicType.LONG,
                AtomicType.STRING,
                AtomicType.BOOLEAN,
                AtomicType.DOUBLE,
                AtomicType.DATE,
                AtomicType.TIMESTAMP,
                AtomicType.TIMESTAMP_NTZ));
        for (int seed = 0; seed < 8; seed++) {
            var rows = new ArrayList<>(new RandomRows(seed).rows(schema, 400));
            rows.add(List.of(1L, Bytes.of("word"), true, 1e-30, 0L, 0L, 0L));
            rows.add(Arrays.asList(new Object[schema.size()]));
            Path path = folder.resolve(seed + (seed % 2 == 0 ? ".csv" : ".json"));
            FileSource source = TestFiles.asSaved(
                    TestFiles.write(path, seed % 2 == 0 ? "csv" : "json", schema, rows, saving(path)));
            assertEquals(schema, source.schema().asNullable());
            assertSameRows(rows, TestFiles.rows(source), "seed " + seed);
        }
    }

    @Test
    void hiveTextKeepsFlatAndNestedValues() throws IOException {
        List<DataType> types = new ArrayList<>(RandomRows.FLAT_TYPES.subList(0, 15));
        types.add(new MapType(
                AtomicType.INT, RandomRows.schema(List.of(AtomicType.STRING, new ArrayType(AtomicType.DATE)))));
        StructType schema = RandomRows.schema(types);
        var rows = new RandomRows(1).rows(schema, 300);
        FormatOptions properties = options("escape.delim", "^", "field.delim", ",");
        Path path = TestFiles.write(folder.resolve("000000_0"), "hive-text", schema, rows, properties);
        List<List<@Nullable Object>> read = TestFiles.rows(TestFiles.open(path, "hive-text", schema, properties));
        for (int row = 0; row < rows.size(); row++) {
            // Hive's text cannot tell a nested value that holds only NULL from NULL itself.
            int columns = String.valueOf(rows.get(row).getLast()).contains("null") ? types.size() - 1 : types.size();
            assertEquals(rows.get(row).subList(0, columns), read.get(row).subList(0, columns));
        }
    }

    private static FileSource declared(Path path, String format, StructType schema) {
        return TestFiles.SOURCES.asSaved(TestFiles.FORMATS.named(format), path.toString(), schema, options());
    }
}
