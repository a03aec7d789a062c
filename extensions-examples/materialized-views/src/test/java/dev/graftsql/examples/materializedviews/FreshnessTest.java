package dev.graftsql.examples.materializedviews;

import static dev.graftsql.examples.materializedviews.Shop.assertAnswered;
import static dev.graftsql.examples.materializedviews.Shop.assertNotAnswered;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Two platforms share a home. The one that writes does not have the plugin, and so tells it nothing. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FreshnessTest {
    private Path folder;
    private TestPlatform withPlugin;
    private TestPlatform plain;
    private TestSession reader;
    private TestSession writer;

    @BeforeAll
    void start(@TempDir Path temporary) {
        folder = temporary;
        withPlugin = builder().plugin(TestPlatform.pluginUnderTest()).start();
        plain = builder().start();
        reader = withPlugin.session();
        writer = plain.session();
    }

    @AfterAll
    void stop() {
        withPlugin.close();
        plain.close();
    }

    private TestPlatform.Builder builder() {
        return TestPlatform.builder()
                .home(folder.resolve("home"))
                .bundles(Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                        .map(Path::of)
                        .toArray(Path[]::new))
                .bundles(Stream.of("delta", "iceberg", "jdbc")
                        .map(name -> Shop.inProject("connectors/%1$s/target/graft-connector-%1$s.jar".formatted(name)))
                        .toArray(Path[]::new));
    }

    @Test
    void everyWriteToEveryKindOfTableIsSeen() {
        for (String kind : List.of("parquet", "parquet PARTITIONED BY (k)", "delta", "iceberg")) {
            writer.execute("CREATE TABLE t (n INT, k INT) USING " + kind + "; INSERT INTO t VALUES (1, 1), (2, 2)");
            String query = "SELECT sum(n) AS total FROM t";
            reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
            assertSeen(query, "INSERT INTO t VALUES (4, 3)", "7");
            assertSeen(query, "UPDATE t SET n = 5 WHERE n = 4", "8");
            assertSeen(query, "DELETE FROM t WHERE k = 1", "7");
            assertSeen(query, "INSERT OVERWRITE t VALUES (9, 9)", "9");
            assertSeen(
                    query,
                    "DROP TABLE t; CREATE TABLE t (n INT, k INT) USING " + kind + "; INSERT INTO t VALUES (8, 9)",
                    "8");
            writer.execute("DROP TABLE t");
        }
    }

    @Test
    void aChangeOfTheDefinitionAloneIsSeen() throws IOException {
        Path files = Files.createDirectories(folder.resolve("lines"));
        Files.writeString(files.resolve("all.csv"), "1\n2\n");
        String define =
                "DROP TABLE IF EXISTS lines; CREATE TABLE lines (n INT) USING csv OPTIONS (header %s) LOCATION '"
                        + files + "'";
        writer.execute(define.formatted("false"));
        String query = "SELECT sum(n) AS total FROM lines";
        reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
        assertSeen(query, define.formatted("true"), "2");

        writer.execute("CREATE TABLE parts (n INT, k INT) PARTITIONED BY (k) LOCATION '" + folder.resolve("parts")
                + "'; INSERT INTO parts VALUES (1, 1), (2, 2)");
        query = "SELECT sum(n) AS total FROM parts";
        reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
        assertSeen(query, "ALTER TABLE parts DROP PARTITION (k = 1)", "2");
    }

    @Test
    void aFileThatIsWrittenAgainAtOnceIsSeen() throws IOException {
        Path file = folder.resolve("numbers.csv");
        String query = "SELECT sum(n) AS total FROM '" + file + "'";
        for (int n = 1; n < 5; n++) {
            Files.writeString(file, "n\n" + n + "\n");
            reader.assertRows(query, String.valueOf(n));
            reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
            assertAnswered(reader, "v", query);
        }
    }

    @Test
    void aTableAtAPathHasItsVersionToo() {
        writer.execute("CREATE TABLE lake USING delta LOCATION '" + folder.resolve("lake") + "' AS SELECT 1 AS n");
        String query = "SELECT sum(n) AS total FROM delta.`" + folder.resolve("lake") + "`";
        reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
        assertSeen(query, "INSERT INTO lake VALUES (2)", "3");
        reader.assertRows(query + " VERSION AS OF 0", "1");
        assertSeen(query, "RESTORE TABLE lake TO VERSION AS OF 0", "1");
    }

    @Test
    void aDeltaTableThatReachesItsVersionAgainWithOtherRowsIsSeen() throws IOException {
        Path lake = folder.resolve("rewound");
        writer.execute("CREATE TABLE rewound USING delta LOCATION '" + lake
                + "' AS SELECT 1 AS n; INSERT INTO rewound VALUES (2)");
        String query = "SELECT sum(n) AS total FROM rewound";
        reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
        // As when a backup from before the insert is put back.
        Files.delete(lake.resolve("_delta_log/%020d.json".formatted(1)));
        writer.execute("INSERT INTO rewound VALUES (30)");
        assertNotAnswered(reader, query);
        reader.assertRows(query, "31");
    }

    @Test
    void aSwitchOfTheCatalogKeepsOnlyTheViewsThatAreStillTrue() {
        for (String kind : List.of("parquet", "delta")) {
            try (TestPlatform platform = builder()
                    .home(folder.resolve("switched-" + kind))
                    .plugin(TestPlatform.pluginUnderTest())
                    .start()) {
                String query = "SELECT sum(n) AS total FROM t";
                TestSession session = platform.session()
                        .execute("CREATE TABLE t USING " + kind + " AS SELECT 1 AS n; CREATE MATERIALIZED VIEW v AS "
                                + query);
                session.execute("ALTER CATALOG spark_catalog USING `in-memory` COPY METADATA");
                assertAnswered(session, "v", query);
                session.execute("INSERT INTO t VALUES (2)");
                assertNotAnswered(session, query);

                // The first backend has the record from before that write.
                session.execute("ALTER CATALOG spark_catalog USING file");
                assertNotAnswered(session, query);
                session.assertRows("SELECT * FROM v", "3");
                session.execute("REFRESH MATERIALIZED VIEW v");
                assertAnswered(session, "v", query);

                session.execute("ALTER CATALOG spark_catalog USING `in-memory`; CREATE TABLE t USING " + kind
                        + " LOCATION '" + folder.resolve("namesake-" + kind) + "' AS SELECT 9 AS n");
                assertNotAnswered(session, query);
                session.assertRows(query, "9");
            }
        }
    }

    @Test
    void storedRowsThatWereChangedOrDroppedAreNotUsed() {
        writer.execute("CREATE TABLE base AS SELECT 1 AS n");
        String query = "SELECT sum(n) AS total FROM base";
        reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
        for (String change : List.of(
                "INSERT INTO $ VALUES (5)",
                "UPDATE $ SET column_1 = 5",
                "TRUNCATE TABLE $",
                "ALTER TABLE $ ADD COLUMNS (more INT)",
                "DROP TABLE $",
                "DROP TABLE $; CREATE TABLE $ AS SELECT 5L AS column_1")) {
            assertSeen(query, change.replace("$", Shop.storageOf(writer, "v")), "1");
        }
    }

    @Test
    void aTableWithoutAVersionIsNeverAnswered() throws URISyntaxException {
        Path driver = Path.of(org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        writer.execute("CREATE TABLE moved AS SELECT 1L AS n");
        String query = "SELECT sum(n) AS total FROM moved";
        reader.execute("CREATE OR REPLACE MATERIALIZED VIEW v AS " + query);
        writer.execute("DROP TABLE moved; CREATE TABLE moved USING jdbc OPTIONS (url 'jdbc:h2:mem:', driverJar '"
                + driver + "', query 'SELECT CAST(2 AS BIGINT) AS n')");
        reader.assertRows(query, "2");
        reader.assertFails("CANNOT_MATERIALIZE.NO_VERSION", "REFRESH MATERIALIZED VIEW v");
        reader.assertFails("CANNOT_MATERIALIZE.NO_VERSION", "CREATE MATERIALIZED VIEW w AS " + query);
    }

    @Test
    void aRecordOfALaterFormatIsLeftAlone() {
        ViewName view = new ViewName(List.of("spark_catalog", "default", "v"));
        assertTrue(StoredRows.parse(view, "format=2\ntable=v\n").isEmpty());
    }

    /** A fresh view answers the query, does not after the write, and does again after a refresh. */
    private void assertSeen(String query, String write, String answer) {
        assertAnswered(reader, "v", query);
        writer.execute(write);
        assertNotAnswered(reader, query);
        assertEquals(List.of(answer), reader.rows(query), write);
        assertTrue(reader.rows("SHOW MATERIALIZED VIEWS").getFirst().startsWith("v|stale|"), write);
        reader.execute("REFRESH MATERIALIZED VIEW v");
        assertAnswered(reader, "v", query);
    }
}
