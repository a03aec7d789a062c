package dev.graftsql.examples.materializedviews;

import static dev.graftsql.examples.materializedviews.Shop.assertAnswered;
import static dev.graftsql.examples.materializedviews.Shop.assertNotAnswered;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Views beside the plugin access-policy, whose rules bind bob and not carol. The warehouse is in an open folder. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PolicyTest {
    private static final String RULES = """
            {"rules": [
              {"table": "people", "except": ["admin", "carol"], "filter": "country = 'DE'", "masks": {"pay": "0"}},
              {"table": "vault", "except": ["admin"], "deny": true},
              {"table": "denied_counts", "except": ["admin"], "deny": true},
              {"table": "read_only", "except": ["admin"]}%s]}
            """;
    private static final String PAY = "SELECT country, sum(pay) AS pay FROM people GROUP BY country";
    private static final String REFUSED = "INSUFFICIENT_PRIVILEGES";

    private Path folder;
    private TestPlatform platform;
    private TestSession admin;
    private TestSession bob;
    private TestSession carol;

    @BeforeAll
    void start(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        Files.writeString(folder.resolve("policy.json"), RULES.formatted(""));
        platform = TestPlatform.builder()
                .home(folder.resolve("home"))
                .config("graft.admins", "admin")
                .config("graft.paths.open", folder.resolve("open"))
                .config("spark.sql.warehouse.dir", folder.resolve("open/warehouse"))
                .config("graft.policy.file", folder.resolve("policy.json"))
                .plugin(Shop.inProject("extensions-examples/access-policy/target/access-policy.jar"))
                .plugin(TestPlatform.pluginUnderTest())
                .start();
        admin = platform.session("admin").execute("""
                CREATE TABLE people AS SELECT * FROM VALUES ('DE', 10), ('US', 20) AS t(country, pay);
                CREATE TABLE vault AS SELECT 7 AS secret;
                CREATE MATERIALIZED VIEW secrets AS SELECT max(secret) AS secret FROM vault;
                CREATE MATERIALIZED VIEW pay AS\s""" + PAY);
        bob = platform.session("bob");
        carol = platform.session("carol");
    }

    @AfterAll
    void stop() {
        platform.close();
    }

    @Test
    void eachUserGetsWhatTheRulesLeaveThem() {
        assertAnswered(carol, "pay", PAY);
        assertNotAnswered(bob, PAY);
        bob.assertRows(PAY, "DE|0");
        bob.assertRows("SELECT * FROM pay", "DE|0");
        bob.assertFails(REFUSED, "SELECT * FROM secrets");
        bob.assertFails(REFUSED, "SELECT max(secret) FROM vault");
        assertTrue(bob.rows("SHOW MATERIALIZED VIEWS")
                .contains("pay|unusable|it cannot be read, or a policy restricts it|NULL|NULL"));
    }

    @Test
    void theStoredRowsCannotBeReachedAnyOtherWay() {
        String table = Shop.storageOf(admin, "pay");
        Path files = folder.resolve("open/warehouse").resolve(table);
        assertTrue(Files.isDirectory(files));
        """
        SELECT * FROM $table
        SELECT (SELECT max(column_2) FROM $table)
        CREATE VIEW peek AS SELECT * FROM $table
        CACHE TABLE $table
        SELECT * FROM parquet.`$files`
        SELECT * FROM parquet.`$files/../pay__*`
        CREATE TABLE over_it USING parquet LOCATION '$files'
        ALTER TABLE $table RENAME TO mine
        ALTER TABLE $table SET LOCATION '$files/../elsewhere'
        ANALYZE TABLE $table COMPUTE STATISTICS FOR ALL COLUMNS
        INSERT INTO $table VALUES ('DE', 1)
        DELETE FROM $table
        TRUNCATE TABLE $table
        INSERT OVERWRITE DIRECTORY '$files' USING parquet SELECT 1
        """.lines().forEach(
                line -> bob.assertFails(REFUSED, line.replace("$table", table).replace("$files", files.toString())));
        assertAnswered(carol, "pay", PAY);
    }

    @Test
    void theStoredRowsStayClosedWithoutThePlugin() {
        try (TestPlatform other = TestPlatform.builder()
                .config("graft.admins", "admin")
                .config("graft.policy.file", folder.resolve("policy.json"))
                .plugin(Shop.inProject("extensions-examples/access-policy/target/access-policy.jar"))
                .start()) {
            other.install(TestPlatform.pluginUnderTest());
            TestSession owner = other.session("admin").execute("""
                    CREATE TABLE vault AS SELECT 7 AS secret;
                    CREATE MATERIALIZED VIEW secrets AS SELECT * FROM vault""");
            String table = Shop.storageOf(owner, "secrets");
            other.uninstall("materialized-views");
            owner.execute("CREATE VIEW over_it AS SELECT * FROM " + table + "; ANALYZE TABLE " + table
                    + " COMPUTE STATISTICS FOR ALL COLUMNS; CACHE TABLE " + table);

            TestSession user = other.session("bob");
            """
            SELECT * FROM $table
            SELECT * FROM over_it
            SELECT * FROM secrets
            DESCRIBE EXTENDED $table column_1
            DELETE FROM $table WHERE column_1 = 7
            INSERT INTO $table VALUES (1)
            ALTER TABLE $table UNSET TBLPROPERTIES ('graft.requiredPolicy')
            ALTER TABLE $table RENAME TO mine
            """.lines().forEach(line -> user.assertFails(REFUSED, line.replace("$table", table)));
            owner.assertRows("SELECT * FROM " + table, "7");

            other.install(TestPlatform.pluginUnderTest());
            assertAnswered(owner, "secrets", "SELECT * FROM vault");
        }
    }

    @Test
    void aRestrictedUserStoresNothingForOthers() {
        bob.assertFails(REFUSED, "REFRESH MATERIALIZED VIEW pay");
        bob.assertFails(REFUSED, "CREATE MATERIALIZED VIEW mine AS SELECT * FROM people");
        bob.assertFails(REFUSED, "CREATE MATERIALIZED VIEW mine AS SELECT * FROM vault");
        carol.execute("REFRESH MATERIALIZED VIEW pay");
        carol.assertRows(PAY, "DE|10", "US|20");
    }

    @Test
    void theStatementsAreAuthorized() {
        admin.execute("CREATE TABLE open AS SELECT 1 AS n; CREATE MATERIALIZED VIEW read_only AS SELECT * FROM open");
        bob.assertFails(REFUSED, "REFRESH MATERIALIZED VIEW read_only");
        bob.assertFails(REFUSED, "DROP MATERIALIZED VIEW read_only");
        bob.assertFails(REFUSED, "CREATE OR REPLACE MATERIALIZED VIEW read_only AS SELECT n + 1 AS n FROM open");
        assertAnswered(bob, "read_only", "SELECT * FROM open");
    }

    @Test
    void aRuleOnAViewOrItsStorageRefusesNoQueryOfItsTables() throws IOException {
        String query = "SELECT count(*) AS n FROM free";
        admin.execute("CREATE TABLE free AS SELECT 1 AS n; CREATE MATERIALIZED VIEW denied_counts AS " + query);
        assertAnswered(admin, "denied_counts", query);
        assertNotAnswered(bob, query);
        bob.assertRows(query, "1");

        admin.execute("CREATE MATERIALIZED VIEW counts AS " + query);
        assertAnswered(bob, "counts", query);
        for (String rule : List.of("\"deny\": true", "\"masks\": {\"column_1\": \"0\"}")) {
            String added = ", {\"table\": \"%s\", %s}".formatted(Shop.storageOf(admin, "counts"), rule);
            Files.writeString(folder.resolve("policy.json"), RULES.formatted(added));
            assertNotAnswered(bob, query);
            bob.assertRows(query, "1");
        }
    }
}
