package dev.graftsql.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.catalog.CatalogEvent;
import dev.graftsql.catalog.CatalogListener;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A copy of the home, taken between two changes of the catalog, is what a kill at that moment leaves. */
class SuccessorTest {
    private static final String OLD = "[1|0, 1|1] [p=0, p=1]";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "SELECT 2 AS v, 1L AS p; p; [2|1] [p=1]",
                "SELECT 'x' AS w, 'y' AS q; q; [x|y] [q=y]",
            })
    void aKillAtAnyStepLeavesTheOldTableOrTheNew(String query, String column, String replaced) throws IOException {
        Path home = folder.resolve("home");
        List<Path> moments = new ArrayList<>();
        try (TestPlatform platform = TestPlatform.builder().home(home).start()) {
            TestSession session = platform.session()
                    .execute("CREATE TABLE t PARTITIONED BY (p) AS SELECT 1 AS v, id AS p FROM range(2)");
            session.graft()
                    .extend(extensions -> extensions.inject(new CatalogListener() {
                        @Override
                        public void beforeChange(CatalogEvent event) {
                            moments.add(copy(home, folder.resolve("moment" + moments.size())));
                        }
                    }));
            session.graft()
                    .sql(query)
                    .write()
                    .mode("overwrite")
                    .partitionBy(column)
                    .saveAsTable("t");
            assertThat(state(session)).isEqualTo(replaced);
        }
        assertThat(moments).hasSize(4);
        for (Path moment : moments) {
            LocalFiles.deleteTree(home);
            Files.move(moment, home);
            try (TestPlatform platform = TestPlatform.builder().home(home).start()) {
                TestSession session = platform.session();
                session.assertRows("SHOW TABLES", "default|t|false");
                assertThat(state(session)).as(moment.toString()).isIn(OLD, replaced);
                session.execute("DROP TABLE t");
                assertThat(session.rows("SHOW TABLES")).isEmpty();
            }
        }
    }

    @Test
    void itsNameIsReserved() {
        try (TestSession session = TestPlatform.shared().session()) {
            session.assertFails("INVALID_SCHEMA_OR_RELATION_NAME", "CREATE TABLE t__graft_next (a INT)");
        }
    }

    private static String state(TestSession session) {
        return session.rows("SELECT * FROM t ORDER BY ALL") + " " + session.rows("SHOW PARTITIONS t");
    }

    private static Path copy(Path from, Path to) {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
            return to;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
