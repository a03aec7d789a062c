package dev.graftsql.engine.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that several threads encode have their rows in the query's order. */
class ParallelWriteTest {
    private static final TestPlatform PLATFORM = TestPlatform.builder().start();

    @TempDir
    Path folder;

    @AfterAll
    static void stop() {
        PLATFORM.close();
    }

    private static TestSession session(String memory) {
        TestSession session = PLATFORM.session();
        session.execute("SET graft.threads = 4");
        session.execute("SET graft.memory.limit = " + memory);
        return session;
    }

    @Test
    void aFileOfManyPartsKeepsItsOrderWithAnyCompression() {
        for (String name : List.of(
                "a.parquet", "a.csv", "a.csv.gz", "a.json.zst", "a.csv.lz4", "a.json.snappy", "a.csv.deflate")) {
            int rows = name.endsWith("parquet") ? 300_000 : 70_000;
            try (TestSession session = session(name.contains("json") ? "1m" : "200m")) {
                Path file = folder.resolve(name);
                session.execute(
                        "COPY (SELECT id, concat('é', id %% 7) AS s FROM range(%d)) TO '%s'".formatted(rows, file));
                List<String> read = TestFiles.texts(TestFiles.asSaved(file));
                TestFiles.assertSameRows(
                        Stream.iterate(0, id -> id + 1)
                                .limit(rows)
                                .map(id -> id + "|é" + id % 7)
                                .toList(),
                        read,
                        name);
            }
        }
    }

    @Test
    void aPartThatFailsLeavesNoFile() throws IOException {
        try (TestSession session = session("200m")) {
            session.assertFails(
                    "UNSUPPORTED_FEATURE.LOSSY_WRITE",
                    "COPY (SELECT if(id = 40000, CAST(X'FF' AS STRING), 'a') AS s FROM range(200000)) TO '%s'"
                            .formatted(folder.resolve("a.csv")));
        }
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).isEmpty();
        }
    }

    @Test
    void eachPartitionIsOneFileInTheQuerysOrder() throws IOException {
        for (String memory : List.of("200m", "2m")) {
            Path table = folder.resolve(memory);
            try (TestSession session = session(memory)) {
                session.execute(("CREATE TABLE t%s USING parquet PARTITIONED BY (p) LOCATION '%s' AS "
                                + "SELECT id, repeat('x', id %% 20) AS s, nullif(id %% 60, 0) AS p FROM range(150000) ORDER BY id DESC")
                        .formatted(memory, table));
                session.assertRows(
                        "SELECT count(*), count_if(p <=> nullif(id % 60, 0)) FROM t" + memory, "150000|150000");
            }
            try (Stream<Path> all = Files.walk(table)) {
                List<Path> files =
                        all.filter(path -> path.toString().endsWith(".parquet")).toList();
                assertThat(files).hasSize(60);
                for (Path file : files) {
                    List<Long> ids = TestFiles.rows(TestFiles.parquet(file)).stream()
                            .map(row -> -Long.parseLong(String.valueOf(row.getFirst())))
                            .toList();
                    assertThat(ids).hasSize(2500).isSorted();
                }
            }
        }
    }
}
