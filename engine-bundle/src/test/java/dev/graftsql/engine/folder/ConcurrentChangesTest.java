package dev.graftsql.engine.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Statements that change one table at the same time, and paths that are read meanwhile. */
class ConcurrentChangesTest {
    @TempDir
    Path folder;

    @Test
    void noUpdateIsLostAndNoKeyIsMergedTwice() throws Exception {
        try (TestPlatform platform = TestPlatform.builder().start()) {
            platform.session().execute("CREATE TABLE t AS SELECT -1 AS k, 0 AS n");
            Consumer<TestSession> work = session -> {
                for (int key = 0; key < 4; key++) {
                    session.execute("""
                            UPDATE t SET n = n + 1 WHERE k = -1;
                            MERGE INTO t USING (SELECT %d AS k, 1 AS n) s ON t.k = s.k
                            WHEN MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN INSERT *;
                            INSERT OVERWRITE t SELECT * FROM t""".formatted(key));
                }
            };
            together(platform, List.of(work, work, work));

            platform.session().assertRows("SELECT * FROM t", "-1|12", "0|3", "1|3", "2|3", "3|3");
        }
    }

    @Test
    void aReaderSeesColumnsTogetherWithTheirFiles() throws Exception {
        try (TestPlatform platform = TestPlatform.builder().start()) {
            platform.session().execute("CREATE TABLE t AS SELECT 1 AS id, 'x' AS s");
            together(
                    platform,
                    List.of(
                            repeated(15, "ALTER TABLE t DROP COLUMN s; ALTER TABLE t ADD COLUMN s STRING DEFAULT 'x'"),
                            session -> IntStream.range(0, 150)
                                    .forEach(_ -> assertThat(session.rows("SELECT * FROM t"))
                                            .isIn(List.of("1"), List.of("1|x")))));
        }
    }

    @Test
    void aPathInsideOrAboveATableSeesWholeCommits() throws Exception {
        try (TestPlatform platform = TestPlatform.builder().start()) {
            String overwrite = "INSERT OVERWRITE d.t SELECT id, id % 20 FROM range(40)";
            platform.session()
                    .execute("CREATE DATABASE d LOCATION '" + folder + "';"
                            + "CREATE TABLE d.t (id BIGINT) PARTITIONED BY (p BIGINT);" + overwrite);
            together(platform, List.of(repeated(15, overwrite), session -> {
                for (int round = 0; round < 25; round++) {
                    session.assertRows("SELECT count(*) FROM '" + folder + "/t/p=7'", "2");
                    session.assertRows("SELECT count(*) FROM '" + folder + "/t/*/*.parquet'", "40");
                    session.assertRows("SELECT count(*) FROM '" + folder + "'", "40");
                }
            }));
        }
    }

    @Test
    void randomChangesGiveTheRowsOfTheirQueries() {
        Random random = new Random(15);
        try (TestSession session = TestPlatform.shared().session()) {
            session.execute("""
                    CREATE TABLE changed PARTITIONED BY (p) AS
                    SELECT id, nullif(id % 7, 0) AS v, nullif(id % 3, 2) AS p FROM range(9000)""");
            for (int round = 0; round < 24; round++) {
                String condition = List.of(
                                "v = %d",
                                "v > %d OR p IS NULL",
                                "id %% 11 = %d AND p = 1",
                                "id IN (SELECT id * 5 + %d FROM range(99))")
                        .get(random.nextInt(4))
                        .formatted(random.nextInt(3, 7));
                String holds = "coalesce(" + condition + ", false)";
                List<String> pair = switch (round % 3) {
                    case 0 ->
                        List.of(
                                "DELETE FROM changed WHERE id % 2 = 0 AND (" + condition + ")",
                                "SELECT * FROM changed WHERE NOT (id % 2 = 0 AND " + holds + ")");
                    case 1 ->
                        List.of(
                                "UPDATE changed SET v = p, p = v % 3 WHERE " + condition,
                                "SELECT id, IF(" + holds + ", p, v), IF(" + holds + ", v % 3, p) FROM changed");
                    default ->
                        List.of(
                                "MERGE INTO changed t USING range(%d, 12000, 13) s ON t.id = s.id WHEN MATCHED AND v = 1 THEN DELETE WHEN NOT MATCHED THEN INSERT (id, v) VALUES (s.id, 4)"
                                        .formatted(round),
                                "SELECT coalesce(t.id, s.id), IF(t.id IS NULL, 4, v), p FROM changed t FULL JOIN range(%d, 12000, 13) s ON t.id = s.id WHERE s.id IS NULL OR NOT v <=> 1"
                                        .formatted(round));
                };
                String[] expected = session.rows(pair.getLast()).toArray(String[]::new);
                session.execute(pair.getFirst() + (round % 5 == 0 ? "; OPTIMIZE changed" : ""));
                session.assertRows("SELECT * FROM changed", expected);
            }
            session.execute("DROP TABLE changed");
        }
    }

    private static Consumer<TestSession> repeated(int times, String script) {
        return session -> IntStream.range(0, times).forEach(_ -> session.execute(script));
    }

    private static void together(TestPlatform platform, List<Consumer<TestSession>> work) throws Exception {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<?> outcome : work.stream()
                    .map(one -> threads.submit(() -> one.accept(platform.session())))
                    .toList()) {
                outcome.get();
            }
        }
    }
}
