package dev.graftsql.engine.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Without any plugin, a user who is not an admin names no path outside graft.paths.open. */
class OpenPathsTest {
    private static final String REFUSED = "INSUFFICIENT_PRIVILEGES";
    private static final String WAYS = """
            SELECT * FROM '%s'
            SELECT * FROM csv.`%s`
            SELECT (SELECT count(*) FROM read_csv('%s'))
            DESCRIBE '%s'
            CREATE VIEW v AS SELECT * FROM '%s'
            CREATE TEMPORARY VIEW v USING csv OPTIONS (path '%s')
            EXECUTE IMMEDIATE "SELECT * FROM '%s'"
            COPY (SELECT 1) TO '%s' OPTIONS (format 'csv')
            INSERT OVERWRITE DIRECTORY '%s' USING csv SELECT 1
            CREATE TABLE t (n INT) USING csv LOCATION '%s'
            CREATE TABLE t USING csv OPTIONS (path '%s')
            CREATE TABLE t LOCATION '%s' AS SELECT 1 AS n
            CREATE TABLE t LIKE mine LOCATION '%s'
            CREATE DATABASE d LOCATION '%s'
            ALTER DATABASE default SET LOCATION '%s'
            ALTER TABLE mine SET LOCATION '%s'
            ALTER TABLE mine ADD PARTITION (part = 2) LOCATION '%s'
            ALTER TABLE mine PARTITION (part = 1) SET LOCATION '%s'
            """;

    @TempDir
    static Path folder;

    private static TestPlatform platform;
    private static TestSession bob;

    @BeforeAll
    static void start() throws IOException {
        for (String name : List.of("open/in/a.csv", "opener/a.csv", "closed/a.csv", "open/home/inbox/a.csv")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), "n\n1\n");
        }
        Files.createSymbolicLink(folder.resolve("open/link"), folder.resolve("closed"));
        Files.createSymbolicLink(folder.resolve("open/dangling.csv"), folder.resolve("closed/new.csv"));
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("open/holder")).resolve("b.csv"), folder.resolve("closed/a.csv"));
        platform = TestPlatform.builder()
                .home(folder.resolve("open/home"))
                .config("graft.admins", "ada")
                .config("graft.paths.open", folder.resolve("open") + ", inbox, s3://bucket/open")
                .start();
        bob = platform.session("bob")
                .execute("CREATE TABLE mine (n INT, part INT) PARTITIONED BY (part); INSERT INTO mine VALUES (1, 1)");
    }

    @AfterAll
    static void stop() {
        platform.close();
    }

    @Test
    void everyWayToAClosedPathIsRefused() {
        for (String name : List.of(
                "closed",
                "closed/absent.csv",
                "opener",
                "open/../closed",
                "open/link",
                "open/l*",
                "open/holder",
                "open/dangling.csv",
                "*/a.csv",
                "open/home/catalog",
                "open/home/warehouse/mine")) {
            String path = folder + "/" + name;
            WAYS.lines().forEach(way -> bob.assertFails(REFUSED, way.formatted(path)));
            assertThatThrownBy(() -> bob.graft().read().csv(path).collect()).hasMessageContaining(REFUSED);
            assertThatThrownBy(() -> bob.graft()
                            .sql("SELECT 1 AS n")
                            .write()
                            .mode("append")
                            .csv(path))
                    .hasMessageContaining(REFUSED);
        }
        bob.assertFails(REFUSED, "SELECT * FROM read_csv('" + folder + "/open/in', basePath => '" + folder + "')");
        bob.assertFails("CANNOT_MODIFY_STATIC_CONFIG", "SET graft.paths.open = /");
        assertThat(folder.resolve("closed").toFile().list()).containsExactly("a.csv");
    }

    @Test
    void aPrefixOpensWholeNamesBeneathIt() {
        String create = "CREATE DATABASE remote LOCATION '%s'";
        for (String address : List.of("s3://bucket/opener", "s3://bucket/open/../closed", "s3://other/open")) {
            bob.assertFails(REFUSED, create.formatted(address));
        }
        bob.execute("EXPLAIN " + create.formatted("s3a://bucket/open/remote"));
    }

    @Test
    void openPathsAndTablesAreUsable() {
        bob.assertRows("SELECT * FROM '" + folder + "/open/in/*.csv'", "1");
        bob.assertRows("SELECT * FROM '" + folder + "/open/home/inbox/a.csv'", "1");
        bob.execute("COPY (SELECT 2 AS n) TO '" + folder + "/open/out/b.csv'; CREATE DATABASE his");
        platform.session("ada")
                .execute("CREATE TABLE given USING csv OPTIONS (header true) LOCATION '" + folder + "/closed'");
        bob.assertRows("SELECT * FROM given", "1");
    }

    @Test
    void aLinkThatIsPutIntoAnOpenTableLaterLeadsNowhere() throws IOException {
        Path table = Files.createDirectory(folder.resolve("open/later"));
        bob.execute("CREATE TABLE later (n STRING) USING csv LOCATION '" + table + "'");
        bob.assertRows("SELECT * FROM later");
        Files.createSymbolicLink(table.resolve("a.csv"), folder.resolve("closed/a.csv"));
        bob.assertFails(REFUSED, "SELECT * FROM later");
    }
}
