package dev.graftsql.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens a home that release 0.1.0 wrote from {@code src/test/released/home.sql}. The shell's and the workbench's own
 * tests read their files of it.
 */
final class ReleasedHomeTest {
    private static final Path DISTRIBUTION = Path.of(System.getProperty("graft.dist"));
    private static final Path PACKED = Path.of(
            System.getProperty("graft.root"), "distribution/integration-tests/src/test/released/home-0.1.0.zip");

    @TempDir
    static Path home;

    private static TestPlatform platform;
    private static TestSession admin;
    private static String releasedAuditLog;

    @BeforeAll
    static void open() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(PACKED);
                Stream<Path> entries = Files.walk(zip.getPath(""))) {
            for (Path entry : entries.skip(1).toList()) {
                Files.copy(entry, home.resolve(entry.toString()));
            }
        }
        Path plugins = Files.createDirectory(home.resolve("plugins"));
        for (String jar : List.of("synonyms.jar", "catalog-jdbc.jar", "access-policy.jar")) {
            Files.copy(DISTRIBUTION.resolve("examples/plugins").resolve(jar), plugins.resolve(jar));
        }
        releasedAuditLog = Files.readString(home.resolve("audit.jsonl"));
        platform = TestPlatform.builder().home(home).start();
        admin = platform.session("admin").execute("USE shop");
    }

    @AfterAll
    static void close() {
        platform.close();
    }

    @Test
    void definitionsAreWhole() {
        assertThat(admin.rows("DESCRIBE DATABASE EXTENDED shop"))
                .contains("Comment|What is sold", "Properties|((team,sales))");
        assertThat(admin.rows("DESCRIBE orders"))
                .startsWith(
                        "id|bigint|the key", "item|varchar(10)|NULL", "total|decimal(10,2)|NULL", "paid|boolean|NULL");
        admin.assertRows("SHOW TBLPROPERTIES orders", "tier|gold");
        assertThat(admin.rows("DESCRIBE EXTENDED orders"))
                .contains("Comment|One row an order|(empty)", "Type|MANAGED|(empty)");
        assertThat(admin.rows("DESCRIBE EXTENDED orders id")).contains("min|1", "max|3");
        admin.assertRows("SHOW PARTITIONS vacant", "part=1");
        admin.assertRows("SELECT * FROM vacant");
        admin.assertRows("SELECT * FROM renamed", "8");
        admin.assertRows("SHOW TABLES LIKE 'dropped|before_rename'");
    }

    @Test
    void valuesAndDefaultsAreKept() {
        admin.assertRows("SELECT * FROM orders", "1|tea|9.50|true", "2|jam|NULL|true", "3|thé|1.50|false");
        admin.assertRows(
                "SELECT * FROM types",
                "1|2|1.5|2.5|12345678901234567890.12|Hi|0001-01-01|0001-01-01 00:00:00.000001|2025-03-01 12:00:00|1-2"
                        + "|[1,null]|{\"k\":1}|{\"a\":\"b\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "csv", "json", "hive", "hive_parquet"})
    void tablesOfEachFormatAreReadAndWritten(String format) {
        for (String table : List.of("flat_" + format, "split_" + format)) {
            admin.execute("INSERT INTO " + table + " VALUES (4, 'new', NULL, 'x/y')");
            admin.assertRows(
                    "SELECT n, nullif(s, ''), at, part FROM " + table,
                    "1|a, \"b\" \\ c|2025-03-01 12:00:00.123|x/y",
                    "2|NULL|NULL|NULL",
                    "3|NULL|NULL|x/y",
                    "4|new|NULL|x/y");
        }
    }

    @Test
    void aManagedTableStillOwnsItsFilesAndAnExternalOneDoesNot() {
        admin.assertRows("SELECT * FROM flat_text", "line 1", "line 2", "line 3");
        admin.assertRows("SELECT * FROM split_text", "line 1|x/y", "line 2|NULL", "line 3|x/y");
        admin.assertRows("SELECT * FROM outside", "7");

        admin.execute("TRUNCATE TABLE flat_text; DROP TABLE split_text; DROP TABLE outside");

        admin.assertRows("SELECT * FROM flat_text");
        assertThat(home.resolve("warehouse/shop.db/split_text")).doesNotExist();
        assertThat(home.resolve("data/outside")).isDirectoryContaining("glob:**.parquet");
    }

    @Test
    void aCommitThatWasKilledIsFinished() {
        admin.assertRows("SELECT * FROM interrupted", "new|1", "new|2");
        admin.assertRows("SHOW PARTITIONS interrupted", "part=1", "part=2");
    }

    @Test
    void viewsFunctionsAndPluginsEntriesAreKept() {
        admin.assertRows("SELECT id, two FROM doubled", "1|2", "2|4", "3|6");
        admin.assertRows("SELECT * FROM lenient", "NULL");
        admin.assertRows("SELECT count(*) FROM purchases", "3");
        admin.assertRows("SHOW USER FUNCTIONS", "spark_catalog.shop.twice");
        assertThat(admin.rows("DESCRIBE FUNCTION twice")).contains("Class: sample.Twice");
    }

    @Test
    void otherCatalogsOpen() {
        admin.assertRows("SHOW CATALOGS", "archive", "ledger", "scratch", "spark_catalog");
        admin.assertRows("SELECT * FROM archive.default.years", "2024");
        admin.assertRows("SHOW TABLES IN scratch.default");
        admin.assertRows("SHOW PARTITIONS ledger.books.entries", "part=a");
        admin.assertRows("SELECT * FROM ledger.books.things", "tea", "jam", "thé");
    }

    @Test
    void thePolicyHoldsAndTheAuditLogGrows() throws IOException {
        try (TestSession analyst = platform.session("analyst")) {
            analyst.assertRows("SELECT * FROM shop.people", "DE|***-3333");
        }
        admin.assertRows("SELECT count(*) FROM people", "2");
        assertThat(Files.readString(home.resolve("audit.jsonl")))
                .startsWith(releasedAuditLog)
                .contains("\"user\":\"analyst\"");
    }
}
