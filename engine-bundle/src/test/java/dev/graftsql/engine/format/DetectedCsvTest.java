package dev.graftsql.engine.format;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CSV as people save it. */
class DetectedCsvTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();
    private int files;

    private Path file(String content) throws IOException {
        return Files.writeString(folder.resolve(files++ + ".csv"), content);
    }

    private FileSource open(Path path, String... options) {
        warnings.clear();
        return TestFiles.SOURCES.asSaved(
                TestFiles.FORMATS,
                path.toString(),
                new FormatOptions(
                        TestFiles.options(options).asMap(), key -> Optional.empty(), ZoneOffset.UTC, warnings::add));
    }

    private static void assertTable(FileSource source, String columns, String... rows) {
        assertEquals("struct<" + columns + ">", source.schema().typeName());
        assertEquals(List.of(rows), TestFiles.texts(source));
    }

    private void assertReads(String content, String columns, String... rows) throws IOException {
        assertTable(open(file(content)), columns, rows);
    }

    private void assertRefused(Path path, String... parts) {
        String message = assertThrows(GraftException.class, () -> TestFiles.rows(open(path)))
                .getMessage();
        assertTrue(message.contains(path.toString()) && Stream.of(parts).allMatch(message::contains), message);
    }

    @Test
    void lineEndsMarksAndEmptyRowsDoNotMatter() throws IOException {
        for (String content : List.of(
                "\uFEFFid,name\n1,Ann\n2,Bo\n",
                "id,name\r\n1,Ann\r\n2,Bo\r\n",
                "id,name\r1,Ann\r2,Bo\r",
                "id,name\n1,Ann\n2,Bo",
                "\n\nid,name\n\n1,Ann\n,\n  \n2,Bo\n,\n\n",
                " id , name \n1,Ann\n2,Bo\n",
                "\uFEFF\"id\",\"name\"\n\"1\",\"Ann\"\n\"2\", \"Bo\"\n",
                "id\tname\n1\tAnn\n2\tBo\n",
                "id|name\n1|Ann\n2|Bo\n",
                "sep=;\nid;name\n1;Ann\n2;Bo\n",
                "id, name\n1, Ann\n2, \"Bo\"\n",
                "id,name\n1,Ann,\n2,Bo,\n")) {
            assertReads(content, "id:bigint,name:string", "1|Ann", "2|Bo");
            assertEquals(List.of(), warnings);
        }
    }

    @Test
    void aTitleIsSkippedWithAWarning() throws IOException {
        for (String title : List.of(
                "Sales\n",
                "Sales report\nMade today\n\n",
                "Sales,,\n,,\n",
                "Sales, all regions\n\n",
                "Sales;north\n",
                "Exported,2024-01-01,\n")) {
            assertReads(title + "id,name,n\n1,Ann,5\n2,Bo,6\n", "id:bigint,name:string,n:bigint", "1|Ann|5", "2|Bo|6");
            assertTrue(warnings.getFirst().contains("title"), title);
        }
        assertReads("People\n\nfirst;last\nAnn;Lee\n", "first:string,last:string", "Ann|Lee");
        assertTable(open(file("a,b\nid,name\n1,Ann\n"), "skipRows", "1"), "id:bigint,name:string", "1|Ann");
    }

    @Test
    void spacesStayUnlessEverySeparatorHasOne() throws IOException {
        assertReads("id,name\n1, Ann\n2, Bo\n", "id:bigint,name:string", "1| Ann", "2| Bo");
        assertReads("id, name\n1, Ann\n2,Bo\n", "id:bigint,name:string", "1| Ann", "2|Bo");
        assertReads("id, name\n1, Ann\n2, \" Bo\"\n", "id:bigint,name:string", "1|Ann", "2| Bo");
        assertTable(
                open(file("id, name\n1, Ann\n"), "ignoreLeadingWhiteSpace", "false"),
                "id:bigint,name:string",
                "1| Ann");
    }

    @Test
    void aRowOfTotalsIsLeftOutOnlyIfItAddsUp() throws IOException {
        assertReads("id,n\n1,10\n2,20\nTotal,30\n\n", "id:bigint,n:bigint", "1|10", "2|20");
        assertWarned("'Total'", "skipTotalRow");
        assertReads(
                "id;item;n\n1;tea;999,5\n2;rum;1\n;Grand total:;1.000,5\n",
                "id:bigint,item:string,n:decimal(18,1)",
                "1|tea|999.5",
                "2|rum|1.0");
        assertReads("firm,n,m\nShell,1,2\nTotal,1,3\n", "firm:string,n:bigint,m:bigint", "Shell|1|2", "Total|1|3");
        assertWarned("like any other");
        assertReads("id,n\n1,2\nTotal,2\n3,4\n", "id:string,n:bigint", "1|2", "Total|2", "3|4");
        assertEquals(List.of(), warnings);
        assertReads("id,n\n1,2\n\"Total\",2\n", "id:string,n:bigint", "1|2", "Total|2");
        assertTable(
                open(file("id,n\n1,2\nTotal,2\n"), "skipTotalRow", "false"), "id:string,n:bigint", "1|2", "Total|2");

        FileSource large = open(file("id,n\n" + "1234567,2\n".repeat(500_000) + "Total,1000000\n"));
        assertEquals("struct<id:bigint,n:bigint>", large.schema().typeName());
        assertEquals(500_000, TestFiles.rows(large).size());
    }

    private void assertWarned(String... parts) {
        assertTrue(
                warnings.stream().anyMatch(warning -> Stream.of(parts).allMatch(warning::contains)),
                warnings.toString());
    }

    @Test
    void linesAreATitleOnlyIfATableClearlyFollows() throws IOException {
        assertReads("tag\nred\nblue;green\n", "tag:string", "red", "blue;green");
        assertReads("tag\na|b\nc|d\ne|f\n", "tag:string", "a|b", "c|d", "e|f");
        assertReads("sizes\n1;2\n3;4\n", "sizes:string", "1;2", "3;4");
        assertRefused(file("note\nhello, world\nso long, Ann\n"), "Line 2 ", "skipRows");
        assertReads(
                "Our staff\nfirst;last;city\nAnn;Lee;Rome\nBo;Li;Oslo\n",
                "first:string,last:string,city:string",
                "Ann|Lee|Rome",
                "Bo|Li|Oslo");
        assertReads("Account;123\nFrom;May\n\nitem;n;m\ntea;1;2\n", "item:string,n:bigint,m:bigint", "tea|1|2");
    }

    @Test
    void aFirstRowWithTheShapeOfTheRestIsData() throws IOException {
        for (String content : List.of(
                "00123,ann\n00456,bob\n",
                "10:30,ann\n9:05,bob\n",
                "A1,ann\nA27,bob\n",
                "AB-123,ann\nCD-456,bob\n",
                "$1.50,ann\n$20,bob\n",
                "a@x.org,ann\nb@y.org,bob\n",
                "10.0.0.1,ann\n10.0.0.2,bob\n",
                "n/a,5\n1,6\n",
                "x,1,2\ny,3,4\n",
                "tea,2000\nrum,15\n",
                "true,ann\nfalse,bob\n")) {
            assertEquals(2, TestFiles.rows(open(file(content))).size(), content);
            assertWarned("header => true");
        }
        for (String content : List.of(
                "sku,2024-01-01,2024-02-01\nx,1,2\n",
                "1,2\nann,bob\n",
                "0,1,2\n5.1,3.5,1.4\n",
                "sku,2024-01,2024-02\nx,1,2\n",
                "land,2000,2010,2020\nPeru,1,2,3\n",
                "col1,col2\nval1,val2\n",
                "id,1,2\n7,a,b\n")) {
            assertEquals(1, TestFiles.rows(open(file(content))).size(), content);
        }
        assertReads("ann,rome\nbob,oslo\n", "ann:string,rome:string", "bob|oslo");
        assertWarned("header => false");
    }

    @Test
    void whatTheUserSaidWins() throws IOException {
        assertTable(open(Files.writeString(folder.resolve("a.tsv"), "a,b\nx;y,1\n")), "a,b:string", "x;y,1");
        assertTable(
                open(file("name,,\nx,y,z\n1,2,3\n"), "header", "true"),
                "name:string,_c1:string,_c2:string",
                "x|y|z",
                "1|2|3");
        assertTable(open(file("note\nx;y\n1;2\n"), "header", "true"), "note:string", "x;y", "1;2");
        assertTable(open(file("a;b\n1.234;1,5\n"), "locale", "de-DE"), "a:bigint,b:decimal(18,1)", "1234|1.5");
    }

    @Test
    void aColumnThatOnlyATrailingSeparatorMakesIsDropped() throws IOException {
        for (String content : List.of("p,q,\n1,2\n", "p,q,\n1,2,\n", "p;q;;\n1;2;;\n", "p,q\n1,2,\n")) {
            assertReads(content, "p:bigint,q:bigint", "1|2");
        }
        assertReads("1,2,\n3,4,\n", "_c0:bigint,_c1:bigint", "1|2", "3|4");
        assertReads("p,q\n1,\n", "p:bigint,q:string", "1|NULL");
    }

    @Test
    void noColumnOrFileMultipliesAnother() throws IOException {
        assertReads("lat,rooms\n48.137,\"1,2\"\n", "lat:decimal(18,3),rooms:string", "48.137|1,2");
        assertReads("lat;price\n48.137;1.234,50\n", "lat:string,price:decimal(18,2)", "48.137|1234.50");
        assertWarned("`lat`", "decimalSeparator");
        assertReads("ip;price\n192.168.100.200;1,5\n", "ip:string,price:decimal(18,1)", "192.168.100.200|1.5");
        assertReads("a,b\n\"1,234,567\",310.E+02\n", "a:bigint,b:double", "1234567|31000.0");

        Path both = Files.createDirectory(folder.resolve("both"));
        Files.writeString(both.resolve("a.csv"), "v,day\n1.250,13/1/2024\n");
        Files.writeString(both.resolve("b.csv"), "v;day\n1,5;1/14/2024\n");
        assertTable(open(both), "v:decimal(18,3),day:date", "1.250|2024-01-13", "1.500|2024-01-14");
    }

    @Test
    void compressedFilesAreReadAsTheirCommandsWriteThem() throws IOException {
        Path streams = folder.resolve("a.csv.bz2");
        Path frames = folder.resolve("a.csv.lz4");
        for (String part : List.of("a\n1\n", "2\n")) {
            try (var bzip2 = new BZip2CompressorOutputStream(Files.newOutputStream(streams, CREATE, APPEND));
                    var lz4 = new FramedLZ4CompressorOutputStream(Files.newOutputStream(frames, CREATE, APPEND))) {
                bzip2.write(part.getBytes(StandardCharsets.UTF_8));
                lz4.write(part.getBytes(StandardCharsets.UTF_8));
            }
        }
        assertTable(open(streams), "a:bigint", "1", "2");
        assertTable(open(frames), "a:bigint", "1", "2");
    }

    @Test
    void monthsMayBeNamed() throws IOException {
        assertReads(
                "a;b;c\n5 Jan 2026;September 30, 2026;May 2026\n01-FEB-2026;Sept 1 2026;31 Feb 2026\n",
                "a:date,b:date,c:string",
                "2026-01-05|2026-09-30|May 2026",
                "2026-02-01|2026-09-01|31 Feb 2026");
        assertReads("a\n5 Jan 2026 1:05 PM\n", "a:timestamp_ntz", "2026-01-05 13:05:00");
    }

    @Test
    void namesAreMadeDistinct() throws IOException {
        assertReads(
                ",a,A,,a,a_2\n1,2,3,4,5,6\n",
                "_c0:bigint,a:bigint,A_3:bigint,_c3:bigint,a_4:bigint,a_2:bigint",
                "1|2|3|4|5|6");
        assertReads("name,\nAnn,x\nBo,y\n", "name:string,_c1:string", "Ann|x", "Bo|y");
        assertReads("name,,\nAnn,x,z\nBo,y,w\n", "name:string,_c1:string,_c2:string", "Ann|x|z", "Bo|y|w");
    }

    @Test
    void theHeaderIsToldFromData() throws IOException {
        assertReads("1,Ann\n2,Bo\n", "_c0:bigint,_c1:string", "1|Ann", "2|Bo");
        assertTrue(warnings.getFirst().contains("header => true"));
        assertReads("country,2023,2024\nPeru,1,2\n", "country:string,2023:bigint,2024:bigint", "Peru|1|2");
        assertReads("id,name\n", "id:string,name:string");
        assertTable(open(file("Ann,Lee\n"), "header", "false"), "_c0:string,_c1:string", "Ann|Lee");
    }

    @Test
    void decimalMarksComeFromTheContent() throws IOException {
        assertReads(
                "a;b;c\n\u22121\u00A0234,5;-inf;555 123 456\n",
                "a:decimal(18,1),b:double,c:string",
                "-1234.5|-Infinity|555 123 456");
        assertReads(
                "item;price\ntea;1,5\nrum;1.234,25\n", "item:string,price:decimal(18,2)", "tea|1.50", "rum|1234.25");
        assertReads("1,5;2,5\n3,5;4,5\n", "_c0:decimal(18,1),_c1:decimal(18,1)", "1.5|2.5", "3.5|4.5");
        assertReads("price\n1,5\n2,25\n", "price:decimal(18,2)", "1.50", "2.25");
        assertReads("a,b\n\"1,234.5\",\"2,000\"\n", "a:decimal(18,1),b:bigint", "1234.5|2000");
        assertReads("a,b\n1.234,x\n", "a:decimal(18,3),b:string", "1.234|x");
        assertReads("a,b\n\"1,234\",192.168.100.200\n", "a:string,b:string", "1,234|192.168.100.200");
        assertTrue(warnings.getFirst().contains("decimalSeparator"));
        assertTable(open(file("a;b\n1.234;x\n"), "decimalSeparator", ","), "a:bigint,b:string", "1234|x");
    }

    @Test
    void quotesFollowTheStandard() throws IOException {
        assertReads(
                "a,b,c\n\"say \"\"hi\"\"\",\"two\nlines\",C:\\dir\\\n5\" disk,\"\",\n",
                "a:string,b:string,c:string",
                "say \"hi\"|two\nlines|C:\\dir\\",
                "5\" disk||NULL");
    }

    @Test
    void whatComesLateStillCounts() throws IOException {
        String early =
                IntStream.range(0, 100_000).mapToObj(n -> n + "," + n + ",x\n").collect(Collectors.joining());
        FileSource source = open(file("a,b,c\n" + early + "0.5,many,\"y,z\"\n"));
        assertEquals(
                "struct<a:decimal(18,1),b:string,c:string>", source.schema().typeName());
        assertEquals(
                List.of("99999.0|99999|x", "0.5|many|y,z"),
                TestFiles.texts(source).subList(99_999, 100_001));
    }

    @Test
    void noDigitIsLost() throws IOException {
        assertReads(
                "id,zip,big,phone,real,mixed\n12345678901234567890,01234,9223372036854775807,+4930123456,0.30000000000000004,12345678901234567891\n1,98765,-1,+4930123457,1e3,1e3\n",
                "id:decimal(38,0),zip:string,big:bigint,phone:string,real:double,mixed:string",
                "12345678901234567890|01234|9223372036854775807|+4930123456|0.30000000000000004|12345678901234567891",
                "1|98765|-1|+4930123457|1000.0|1e3");
    }

    @Test
    void datesAreReadWhenTheColumnSettlesTheirOrder() throws IOException {
        assertReads(
                "a,b,c,d\n01/02/2024,1/2/2024 1:05 PM,01.02.2024,2024-02-01T10:00:00+01:00\n13/02/2024,2/13/2024 12:00 AM,29.02.2024,2024-02-01 10:00:00Z\n",
                "a:date,b:timestamp_ntz,c:date,d:timestamp",
                "2024-02-01|2024-01-02 13:05:00|2024-02-01|2024-02-01 09:00:00",
                "2024-02-13|2024-02-13 00:00:00|2024-02-29|2024-02-01 10:00:00");
        Path open = file("a,b\n01/02/2024,2024-02-30\n03/04/2024,2024-02-01\n");
        assertTable(open(open), "a:string,b:string", "01/02/2024|2024-02-30", "03/04/2024|2024-02-01");
        assertTrue(warnings.getFirst().contains("`a`") && warnings.getFirst().contains("dateFormat"));
        assertTable(
                open(open, "dateFormat", "d/M/yyyy"),
                "a:date,b:string",
                "2024-02-01|2024-02-30",
                "2024-04-03|2024-02-01");
    }

    @Test
    void severalFilesAreMatchedByName() throws IOException {
        file("id,name\n1,Ann\n");
        file("NAME;extra;id\nBo;x;2\n");
        file("");
        assertTable(open(folder), "id:bigint,name:string,extra:string", "1|Ann|NULL", "2|Bo|x");
    }

    @Test
    void oddNamesAndFoldersAreText() throws IOException {
        Path odd = Files.writeString(
                Files.createDirectories(folder.resolve("p=NULL/zip=007")).resolve("sales [final] (2) {x}.CSV"),
                "a\n1\n");
        assertTable(open(odd), "a:bigint", "1");
        assertTable(open(folder), "a:bigint,p:string,zip:string", "1|NULL|007");
        assertEquals(
                Bytes.of("NULL"),
                TestFiles.rows(open(folder.resolve("*/*/*.CSV"))).getFirst().get(1));
    }

    @Test
    void whatCannotBeReadNamesItsLineAndTheOption() throws IOException {
        Path ragged = file("a,b\n1,2\n\n3\n4,5,6\n7,8\n");
        assertRefused(ragged, "Line 4 ", "mode =>");
        assertTable(open(ragged, "mode", "permissive"), "a:bigint,b:bigint", "1|2", "3|NULL", "4|5", "7|8");
        assertTable(open(ragged, "mode", "dropmalformed"), "a:bigint,b:bigint", "1|2", "7|8");
        assertRefused(file("a,b\n1,2,3\n4,5,6\n"), "Line 2 ", "3 fields");
        assertRefused(file("a,b\n1,2\n3,\"open\n4,5\n"), "Line 3 ", "quote =>");
        assertRefused(file("a,b\n1,\"open\n4,\"x\"\n"), "Line 2 ", "quote =>");
        assertRefused(file("a,".repeat(30_000) + "\n"), "20480");

        Path latin = Files.write(
                folder.resolve("latin.csv"),
                ("a,b\n" + "1,x\n".repeat(500) + "2,café\n").getBytes(StandardCharsets.ISO_8859_1));
        assertRefused(latin, "Line 502 ", "encoding =>");
        assertEquals(
                "2|café",
                TestFiles.texts(open(latin, "encoding", "windows-1252")).getLast());
        assertRefused(
                Files.write(folder.resolve("wide.csv"), "a,b\n1,2\n".getBytes(StandardCharsets.UTF_16LE)),
                "Line 1 ",
                "encoding =>");
        assertTrue(assertThrows(GraftException.class, () -> open(ragged, "seperator", ";"))
                .getMessage()
                .contains("no option seperator"));
    }

    @Test
    void rangesBeginAtRecordsEvenWithinQuotedLines() throws IOException {
        String note = "\"" + "1,not a row\n".repeat(40) + "\"";
        FileSource source = open(file("n,note\n"
                + IntStream.range(0, 20_000)
                        .mapToObj(n -> n + "," + note + "\r\n")
                        .collect(Collectors.joining())));
        assertEquals(3, TestFiles.scan(source).splits().size());
        assertEquals(
                LongStream.range(0, 20_000).boxed().toList(),
                TestFiles.rows(source).stream().map(List::getFirst).toList());
    }

    @Test
    void aSchemaIsKeptOnlyWhileTheFileIsUnchanged() throws IOException {
        Path path = file("a\n1\n");
        FileTime written = FileTime.fromMillis(1_000_000);
        assertTable(open(Files.setLastModifiedTime(path, written)), "a:bigint", "1");
        Files.setLastModifiedTime(Files.writeString(path, "a\nx\n"), written);
        assertEquals("struct<a:bigint>", open(path).schema().typeName());
        Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_001));
        assertTable(open(path), "a:string", "x");
    }
}
