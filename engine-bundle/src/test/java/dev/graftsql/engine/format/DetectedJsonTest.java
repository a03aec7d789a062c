package dev.graftsql.engine.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.error.GraftException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JSON as people save it; in these texts an apostrophe stands for a double quote. */
class DetectedJsonTest {
    @TempDir
    Path folder;

    private int files;

    private Path file(String content) throws IOException {
        return Files.writeString(folder.resolve(files++ + ".json"), content.replace('\'', '"'));
    }

    private void assertReads(String content, String columns, String... rows) throws IOException {
        FileSource source = TestFiles.asSaved(file(content));
        assertEquals("struct<" + columns + ">", source.schema().typeName());
        assertEquals(List.of(rows), TestFiles.texts(source));
    }

    private void assertRefused(Path path, String... parts) {
        String message = assertThrows(GraftException.class, () -> TestFiles.rows(TestFiles.asSaved(path)))
                .getMessage();
        assertTrue(message.contains(path.toString()) && Stream.of(parts).allMatch(message::contains), message);
    }

    @Test
    void theLayoutDoesNotMatter() throws IOException {
        for (String content : List.of(
                "{'n':1,'a':'x'}\n{'a':'y','n':2}\n",
                "\uFEFF{'n': 1, 'a': 'x'}\r\n\r\n{'n': 2, 'a': '\\u0079'}",
                "\uFEFF[{'n':1,'a':'x'},{'n':2,'a':'y'}]",
                "[\n {'n':1,'a':'x'},\n {'n':2,'a':'y'}\n]\n",
                "{\n\t'n': 1,\n\t'a': 'x'\n}\n{\n 'n': 2,\n 'a': 'y'\n}\n",
                "{'n':1,'a':'x'}{'n':2,'a':'y'}",
                "{'n':1,'a':'x'}\n{'n':2,\n'a':'y'}")) {
            assertReads(content, "n:bigint,a:string", "1|x", "2|y");
        }
        assertReads("[1, 2.5]", "value:double", "1.0", "2.5");
    }

    @Test
    void keysThatDifferInCaseAreKeptApart() throws IOException {
        assertReads(
                "{'id':1,'ID':2,'s':{'k':3,'K':4}}",
                "id:bigint,ID_2:bigint,s:struct<k:bigint,K_2:bigint>",
                "1|2|{\"k\":3,\"K_2\":4}");
    }

    @Test
    void aBadlyTypedFieldLosesNothing() throws IOException {
        assertReads(
                "{'a':1,'b':1,'c':[1,2]}\n{'a':'two','b':2,'c':[3,true]}\n{'a':{'k':1.50},'b':3}\n",
                "a:string,b:bigint,c:array<string>",
                "1|1|[\"1\",\"2\"]",
                "two|2|[\"3\",\"true\"]",
                "{\"k\":1.50}|3|NULL");
        assertReads(
                "[{'id':12345678901234567890,'x':9007199254740993},{'id':1,'x':0.5}]",
                "id:decimal(38,0),x:decimal(18,1)",
                "12345678901234567890|9007199254740993.0",
                "1|0.5");
    }

    @Test
    void whatCannotBeReadNamesItsLineAndTheOption() throws IOException {
        Path broken = file("{'a':1}\n{'a':2}\n{'a':oops}\n{'a':4}\n");
        assertRefused(broken, "Line 3 ", "DROPMALFORMED");
        assertEquals(List.of("1", "2", "4"), TestFiles.texts(TestFiles.asSaved(broken, "mode", "DROPMALFORMED")));
        assertRefused(file("[{'a':1},\n{'a':2}"), "Line 2 ");
        assertRefused(file("[{'a':1},\n5]"), "Line 2 ", "objects and other values");
        assertRefused(file("{'a':" + "[".repeat(5000)), "200");
        for (String content : List.of("{\"a\":\"x\"}\n{\"a\":\"café\"}\n", "[{\"a\":\"x\"},\n{\"a\":\"café\"}]\n")) {
            Path latin = Files.write(folder.resolve(files++ + ".json"), content.getBytes(StandardCharsets.ISO_8859_1));
            assertRefused(latin, "Line 2 ", "encoding =>");
            assertEquals(List.of("x", "café"), TestFiles.texts(TestFiles.asSaved(latin, "encoding", "latin1")));
        }
    }

    @Test
    void everyLineOfALargeFileIsReadOnce() throws IOException {
        Path path = file(IntStream.range(0, 90_000)
                .mapToObj(n -> "{'n':" + n + ",'pad':'" + "x".repeat(n % 170) + "'}\r\n")
                .collect(Collectors.joining()));
        for (FileSource source :
                List.of(TestFiles.asSaved(path), TestFiles.open(path, "json", null, TestFiles.options()))) {
            assertEquals(3, TestFiles.scan(source).splits().size());
            assertEquals(
                    LongStream.range(0, 90_000).boxed().toList(),
                    TestFiles.rows(source).stream().map(List::getFirst).toList());
        }
    }
}
