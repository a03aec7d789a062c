package dev.graftsql.connector.excel;

import static dev.graftsql.connector.excel.TestBook.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.QueryResult;
import dev.graftsql.connector.excel.TestBook.Formatted;
import dev.graftsql.connector.excel.TestBook.Raw;
import dev.graftsql.error.GraftException;
import dev.graftsql.testkit.SqlScripts;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The connector as a shipped bundle of a real platform. */
class ExcelConnectorTest {
    private static TestPlatform platform;

    private final TestSession session = platform.session();
    private int saved;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        platform = TestPlatform.builder()
                .bundles(Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                        .map(Path::of)
                        .toArray(Path[]::new))
                .bundles(TestPlatform.pluginUnderTest())
                .start();
    }

    @AfterAll
    static void stop() {
        platform.close();
    }

    @TestFactory
    List<DynamicTest> scripts() throws IOException {
        return SqlScripts.under(
                Path.of(System.getProperty("graft.root"), "connectors/excel/src/test/resources/sql"), () -> platform);
    }

    private String save(TestBook book) throws IOException {
        return book.save(folder.resolve(++saved + ".xlsx"));
    }

    /** The columns and their types, as in a declaration. */
    private String columns(String source) {
        return session.graft().prepare("SELECT * FROM " + source).schema().fields().stream()
                .map(column -> column.name() + " " + column.type().typeName())
                .collect(Collectors.joining(", "));
    }

    private String warnings(String source) {
        try (QueryResult result =
                session.graft().prepare("SELECT * FROM " + source).execute()) {
            return String.join("\n", result.warnings());
        }
    }

    private void assertUnreadable(String source, String reason) {
        assertThat(session.assertFails("FAILED_READ_FILE.NO_HINT", "SELECT * FROM " + source))
                .hasMessageContaining(reason);
    }

    @Test
    void formatsTellNumbersFromDatesAndTimes() throws IOException {
        String book = save(new TestBook()
                .rows(
                        row("n", "x", "price", "share", "day", "at", "span", "ok"),
                        row(
                                1,
                                "<t>x</t>",
                                new Formatted("1.1000000000000001", "#,##0.00\\ [$€-407];[Red]-0.00"),
                                new Formatted("0.125", "0.0%"),
                                new Formatted("45351", "id 14"),
                                new Formatted("45351.4375115741", "d/m/yy h:mm"),
                                new Formatted("1.5", "[h]:mm"),
                                new Raw("t='b'", "<v>1</v>")),
                        row(
                                new Formatted("1E+3", "0 \"days\""),
                                "y",
                                new Formatted("20", "id 4"),
                                1,
                                new Formatted("59", "[$-409]mmm\\-yy;@"),
                                new Raw("t='d'", "<v>2024-01-01T00:00:00.5Z</v>"),
                                new Formatted("0.25", "h:mm AM/PM"),
                                new Raw("t='b'", "<f>1=2</f><v>0</v>"))));
        assertThat(columns(book))
                .isEqualTo(
                        "n bigint, x string, price decimal(4,2), share double, day date, at timestamp_ntz, span interval day to second, ok boolean");
        session.assertRows(
                "SELECT * FROM " + book,
                "1|x|1.10|0.125|2024-02-29|2024-02-29 10:30:01|1 12:00:00.000000000|true",
                "1000|y|20.00|1.0|1900-02-28|2024-01-01 00:00:00.5|0 06:00:00.000000000|false");
        assertThat(warnings(book)).isEmpty();
    }

    @Test
    void timesOfDayAreTextWhileTheirTypeIsOff() throws IOException {
        String book = save(new TestBook().rows(row("opens"), row(new Formatted("0.34375", "hh:mm"))));
        assertThat(columns(book)).isEqualTo("opens string");
        session.assertRows("SELECT * FROM " + book, "08:15:00");
        assertThat(warnings(book)).contains("spark.sql.timeType.enabled");

        session.execute("SET spark.sql.timeType.enabled = true");
        assertThat(columns(book)).isEqualTo("opens time(6)");
        session.assertRows("SELECT * FROM " + book, "08:15:00");
        assertThat(warnings(book)).isEmpty();
    }

    @Test
    void daysCountFrom1900Or1904() throws IOException {
        List<?>[] rows = {
            row("day"),
            row(new Formatted("1", "id 14")),
            row(new Formatted("60", "id 14")),
            row(new Formatted("61", "id 14"))
        };
        session.assertRows("SELECT * FROM " + save(new TestBook().rows(rows)), "1900-01-01", "60", "1900-03-01");
        session.assertRows(
                "SELECT * FROM "
                        + save(new TestBook()
                                .properties("<workbookPr date1904='1'/>")
                                .rows(rows)),
                "1904-01-02",
                "1904-03-01",
                "1904-03-02");
    }

    @Test
    void aTableIsFoundBehindACoverBelowATitleAndAboveItsTotal() throws IOException {
        String book = save(new TestBook()
                .sheet("name='Old' state='hidden'", row("a", "b"), row(1, 2))
                .sheet("name='Cover'", row("Made for the board"))
                .sheet(
                        "name='Sales'",
                        row("Sales of 2024"),
                        row(),
                        row(null, " city ", "n", "N", null),
                        row(null, "Oslo", 1, 0.1),
                        row(),
                        row(null, "Rome", 2, 0.2),
                        row(null, "Total", new Raw("", "<f>SUM(C4:C6)</f><v>3</v>"), 0.1 + 0.2)));
        assertThat(columns(book)).isEqualTo("city string, n bigint, N_2 double");
        session.assertRows("SELECT * FROM " + book, "Oslo|1|0.1", "Rome|2|0.2");
        assertThat(warnings(book)).contains("only the sheet 'Sales'", "Sales of 2024", "'Total', adds up");
        session.assertRows("SELECT * FROM read_xlsx(" + book + ", sheet => 1)", "1|2");
        session.assertRows(
                "SELECT * FROM read_xlsx(" + book + ", range => 'B4:C7', header => false, skipEmptyRows => false)",
                "Oslo|1",
                "NULL|NULL",
                "Rome|2",
                "Total|3");
        session.assertRows(
                "SELECT sum(b) FROM read_xlsx(" + book
                        + ", schema => 'a STRING, b INT, c FLOAT', skipTotalRow => false)",
                "6");
    }

    @Test
    void textStaysTextAndSaysWhy() throws IOException {
        String book = save(new TestBook()
                .rows(
                        row("zip", "day", "mixed", "broken", "rich"),
                        row(
                                "01234",
                                "13/3/2024",
                                1.5,
                                new Raw("t='e'", "<v>#N/A</v>"),
                                "<r><t>a_x000D_</t></r><r><rPr><b/></rPr><t>b</t></r><rPh><t>c</t></rPh>"),
                        row("99501", "14/3/2024", "n/a", 7, new Raw("t='str'", "<f>A1</f><v>_x005F_x0041_</v>"))));
        session.assertRows(
                "SELECT zip, day, mixed, broken, replace(rich, '\\r', '/') FROM " + book,
                "01234|13/3/2024|1.5|#N/A|a/b",
                "99501|14/3/2024|n/a|7|_x0041_");
        assertThat(warnings(book))
                .contains("`day` is text", "C2 is a number and C3 is text", "errorsAsNull")
                .doesNotContain("zip", "rich");
        session.assertRows(
                "SELECT mixed, broken + 1 FROM read_xlsx(" + book + ", errorsAsNull => true, nullValue => 'n/a')",
                "1.5|NULL",
                "NULL|8");
        session.assertRows(
                "SELECT * FROM read_xlsx(" + book + ", schema => 'day DATE', dateFormat => 'd/M/yyyy')",
                "2024-03-13",
                "2024-03-14");
    }

    @Test
    void aFormulaWithoutAResultIsNotReadAsOne() throws IOException {
        String book = save(new TestBook()
                .properties("<calcPr fullCalcOnLoad='1'/>")
                .rows(row("a", "b", "c"), row(1, new Raw("", "<f>A2</f><v/>"), new Raw("", "<f>A2</f><v>0</v>"))));
        session.assertRows("SELECT a FROM " + book, "1");
        for (String column : List.of("b", "c")) {
            assertThat(session.assertFails(
                            "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION", "SELECT " + column + " FROM " + book))
                    .hasMessageContaining("never calculated");
        }
    }

    @Test
    void workbooksAreMatchedByName() throws IOException {
        save(new TestBook().rows(row("a", "b"), row(1, "x")));
        save(new TestBook().rows(row("C", "A"), row("y", 2.5)));
        Files.write(folder.resolve("~$1.xlsx"), new byte[165]);
        session.assertRows("SELECT * FROM '" + folder + "' ORDER BY a", "1.0|x|NULL", "2.5|NULL|y");
    }

    @Test
    void manySharedStringsGoThroughFilesThatAreRemoved(@TempDir Path spill) throws IOException {
        List<?>[] rows = IntStream.range(0, 5000)
                .mapToObj(i -> row(i, "é".repeat(500) + i))
                .toArray(List<?>[]::new);
        session.graft().conf().set("graft.spill.dir", spill.toString());
        session.assertRows(
                "SELECT count_if(_c1 = repeat('é', 500) || _c0) FROM read_xlsx(" + save(new TestBook().rows(rows))
                        + ", header => false)",
                "5000");
        assertThat(spill).isEmptyDirectory();
    }

    @Test
    void anyTextComesBackAndNoneIsAFormula() throws IOException {
        List<String> pieces = List.of(
                "=1+1",
                "@",
                " ",
                "\t",
                "\r",
                "\n",
                "\0",
                "\u001f",
                "_",
                "_x0041_",
                "_x000",
                "x005F",
                "<&>\"'",
                "\uD83D\uDE00",
                "\uFFFE",
                "\u0085",
                "7",
                "Total");
        var random = new Random(7);
        List<List<String>> rows = Stream.generate(() -> List.of(random.ints(random.nextInt(5), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining())))
                .limit(3000)
                .toList();
        session.graft().createDataFrame(rows, "`=A1 ` STRING").createOrReplaceTempView("texts");
        Path file = folder.resolve("texts.xlsx");
        session.execute("COPY (SELECT * FROM texts) TO '" + file + "'");
        assertThat(session.rows("SELECT hex(`=A1 `) FROM '" + file + "'"))
                .isEqualTo(session.rows("SELECT hex(`=A1 `) FROM texts"));
        try (var zip = new ZipFile(file.toFile())) {
            assertThat(new String(
                            zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            StandardCharsets.UTF_8))
                    .doesNotContain("<f>", "<t> ");
        }
    }

    @Test
    void tooManyRowsOrColumnsLeaveNoFile() {
        String to = ") TO '" + folder.resolve("big.xlsx") + "'";
        session.assertFails("UNSUPPORTED_FEATURE.LOSSY_WRITE", "COPY (SELECT id FROM range(1048576)" + to);
        String wide = IntStream.rangeClosed(0, 16384).mapToObj(String::valueOf).collect(Collectors.joining(","));
        session.assertFails("UNSUPPORTED_FEATURE.LOSSY_WRITE", "COPY (SELECT " + wide + to);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void otherFilesAreRefusedByName() throws IOException {
        Path file = folder.resolve("other.xlsx");
        for (String stream : List.of("Workbook", "EncryptedPackage")) {
            ByteBuffer compound =
                    ByteBuffer.allocate(1536).putLong(0xD0CF11E0A1B11AE1L).order(ByteOrder.LITTLE_ENDIAN);
            compound.putShort(30, (short) 9).putInt(48, 1).put(1152, stream.getBytes(StandardCharsets.UTF_16LE));
            Files.write(file, compound.array());
            assertUnreadable("'" + file + "'", stream.equals("Workbook") ? "old .xls" : "encrypted");
        }
        assertUnreadable("'" + Files.writeString(file, "a,b\n") + "'", "read_csv");
        assertUnreadable("'" + Files.writeString(file, "") + "'", "is empty");
        new TestBook().rows(row(1)).save(file);
        assertUnreadable("'" + Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 300)) + "'", "cut short");
    }

    @Test
    void aChangedByteIsAnErrorOrChangesNothing() throws IOException {
        Path file = folder.resolve("whole.xlsx");
        new TestBook()
                .rows(row("a", "day"), row(1.5, new Formatted("45351", "id 14")))
                .save(file);
        byte[] whole = Files.readAllBytes(file);
        var random = new Random(3);
        for (int i = 0; i < 300; i++) {
            byte[] bytes = whole.clone();
            bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                session.assertRows(
                        "SELECT a, day FROM '" + Files.write(folder.resolve(i + ".xlsx"), bytes) + "'",
                        "1.5|2024-02-29");
            } catch (GraftException e) {
                assertThat(e.condition()).as(e.toString()).isEqualTo("FAILED_READ_FILE.NO_HINT");
            }
        }
    }

    @Test
    void damageAndBombsAreRefused() throws IOException {
        String strings = "xl/sharedStrings.xml";
        assertUnreadable(save(new TestBook().rows(row("a")).part(strings, " ".repeat(65 << 20))), "zip bomb");
        assertUnreadable(save(new TestBook().rows(row("a".repeat(5 << 20)))), "more than 4 MB");
        assertUnreadable(
                save(new TestBook().rows(row("a")).part(strings, "<!DOCTYPE sst [<!ENTITY e 'x'>]><sst/>")), "DOCTYPE");
        assertUnreadable(save(new TestBook().rows(row("a")).part(strings, "<a>".repeat(1000))), "nested");
        assertUnreadable(save(new TestBook().rows(row("a")).part(strings, "<sst><si><t>a")), "damaged");
        assertUnreadable(save(new TestBook().rows(row("a")).part(strings, "<sst/>")), "lacks");
        assertUnreadable(save(new TestBook().rows(row(new Raw("", "<v>1E999999999</v>")))), "A1");
    }
}
