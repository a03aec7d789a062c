package dev.graftsql.engine.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.engine.storage.Storages;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.internal.ShippedExtensions;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.SkippedRows;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import dev.graftsql.vector.Batch;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a table of files gets when it has the engine read them. */
class FileSetTest {
    private static final FileAccess FILES = new StatementFiles(
            TestFiles.FORMATS,
            new Storages(List.of(), ShippedExtensions.NONE, TestFiles.SETTINGS, () -> TestFiles.SETTINGS),
            options -> FormatOptions.of(options, ZoneOffset.UTC));
    private static final StructType NUMBERS = StructType.of(new StructField("n", AtomicType.LONG));
    private static final StructType PARTITION = StructType.of(new StructField("p", AtomicType.LONG));

    @TempDir
    Path folder;

    /** Several row groups, one that is cut into ranges, and text of several ranges. Each row holds its own position. */
    @ParameterizedTest
    @CsvSource({"parquet,30000,7000", "parquet,520000,520000", "json,400000,1", "csv,5000,1"})
    void positionsHoldUnderFiltersAndSkippedRows(String format, int count, String groupRows) throws IOException {
        DataFile file = numbers(format, count, "parquet.block.row.count.limit", groupRows);
        SkippedRows skipped = position -> position % 3 == 0;
        TableSource source = FILES.read(new FileSet(
                format, Map.of(), NUMBERS, PARTITION, List.of(new FileSet.Entry(file, List.of(4L), skipped))));
        ScanFilter filter = new SkipFilter(n -> n % 7 != 0 || n < count / 2, 0);
        long[] kept = LongStream.range(count / 2, count)
                .filter(n -> n % 7 == 0 && n % 3 != 0)
                .toArray();

        Bytes location = Bytes.of("file:" + folder.resolve("numbers"));
        TestFiles.assertSameRows(
                LongStream.of(kept).mapToObj(n -> List.of(n, n, location, 4L)).toList(),
                read(source, List.of(filter), "n", FileSet.POSITION_COLUMN, FileSet.FILE_COLUMN, "p"),
                "with positions");
        TestFiles.assertSameRows(
                LongStream.of(kept).mapToObj(List::of).toList(), read(source, List.of(filter), "n"), "without");
        assertThat(read(source, List.of()).size()).isEqualTo(count - Math.ceilDiv(count, 3));
    }

    @Test
    void theStructAndTheFlatColumnAgree() throws IOException {
        FileSet.Entry entry = new FileSet.Entry(numbers("parquet", 4), List.of(), SkippedRows.of(2, 0));
        TableSource source = FILES.read(new FileSet("parquet", Map.of(), NUMBERS, StructType.of(), List.of(entry)));

        assertThat(read(source, List.of(), "_metadata", FileSet.POSITION_COLUMN))
                .map(row -> Arrays.asList(((List<?>) row.getFirst()).getLast(), row.getLast()))
                .isEqualTo(List.of(List.of(1L, 1L), List.of(3L, 3L)));
        assertThat(FileSet.of(source).orElseThrow().files()).containsExactly(entry);
    }

    @Test
    void fieldsAreFoundByIdAtAnyDepth() throws IOException {
        StructType point = StructType.of(new StructField("x", AtomicType.LONG), new StructField("y", AtomicType.LONG));
        StructType stored = StructType.of(
                new StructField("a", AtomicType.LONG),
                new StructField("b", AtomicType.LONG),
                new StructField("points", new ArrayType(point, true)));
        Path path = TestFiles.write(
                folder.resolve("ids"),
                "parquet",
                stored,
                List.of(List.of(1L, 2L, List.of(List.of(3L, 4L)))),
                TestFiles.options());
        // a and b have swapped names, x was dropped and added again, and y is now z.
        StructType now = StructType.of(
                field("a", AtomicType.LONG, 2),
                field("b", AtomicType.LONG, 1),
                field("points", AtomicType.LONG, 9),
                field(
                        "spots",
                        new ArrayType(
                                StructType.of(field("x", AtomicType.LONG, 8), field("z", AtomicType.LONG, 5)), true),
                        3));
        assertThatThrownBy(() -> TestFiles.rows(byId(path, now))).hasMessageContaining("has no ids");

        giveIds(path, Map.of("a", 1, "b", 2, "points", 3, "x", 4, "y", 5));

        assertThat(TestFiles.texts(byId(path, now))).containsExactly("2|1|NULL|[{\"x\":null,\"z\":4}]");
        assertThat(byId(path, now).statistics().columns().get("a").max()).isEqualTo(2L);
    }

    private static TableSource byId(Path path, StructType schema) throws IOException {
        List<FileSet.Entry> files = List.of(new FileSet.Entry(LocalStorage.describe(path), List.of()));
        return FILES.read(
                new FileSet("parquet", Map.of(), schema, StructType.of(), files, FileSet.Matching.BY_FIELD_ID));
    }

    private static StructField field(String name, DataType type, int id) {
        return new StructField(name, type).withMetadata(FileSet.FIELD_ID, String.valueOf(id));
    }

    private static void giveIds(Path path, Map<String, Integer> ids) throws IOException {
        byte[] bytes = Files.readAllBytes(path);
        ByteBuffer tail = ByteBuffer.wrap(Arrays.copyOfRange(bytes, bytes.length - 8, bytes.length))
                .order(ByteOrder.LITTLE_ENDIAN);
        int start = bytes.length - 8 - tail.getInt(0);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, bytes.length - start));
        footer.schema.stream()
                .filter(element -> ids.containsKey(element.name))
                .forEach(element -> element.setField_id(ids.get(element.name)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, start);
        Util.writeFileMetaData(footer, out);
        out.write(tail.putInt(0, out.size() - start).array());
        Files.write(path, out.toByteArray());
    }

    private DataFile numbers(String format, int count, String... options) throws IOException {
        List<List<@Nullable Object>> rows = LongStream.range(0, count)
                .<List<@Nullable Object>>mapToObj(List::of)
                .toList();
        return LocalStorage.describe(
                TestFiles.write(folder.resolve("numbers"), format, NUMBERS, rows, TestFiles.options(options)));
    }

    private static List<List<@Nullable Object>> read(TableSource source, List<ScanFilter> filters, String... names) {
        StructType all =
                new StructType(Stream.concat(source.schema().fields().stream(), source.metadataColumns().stream())
                        .toList());
        StructType columns = new StructType(
                Stream.of(names).map(name -> all.field(all.indexOf(name))).toList());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Source.Split split : source.scan(new ScanRequest(columns, names.length, filters, TestFiles.SETTINGS))
                .splits()) {
            try (BatchReader reader = split.open()) {
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    IntStream.range(0, batch.size()).mapToObj(batch::row).forEach(rows::add);
                }
            }
        }
        return rows;
    }
}
