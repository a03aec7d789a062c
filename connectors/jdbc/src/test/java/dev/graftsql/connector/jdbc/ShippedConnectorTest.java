package dev.graftsql.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.testkit.PluginJar;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The connector as a bundle of a platform: when it starts, how it goes, and who may use it. */
class ShippedConnectorTest {
    private static final String ID = "dev.graftsql.connector.jdbc";

    @TempDir
    Path folder;

    private TestDatabase database;
    private String definitions;

    @BeforeEach
    void fillDatabase() {
        database = TestDatabase.sqlite(folder.resolve("shop.db"));
        database.execute(
                "CREATE TABLE people (id INT, ssn TEXT)",
                "INSERT INTO people VALUES (1, 'one'), (2, 'two')",
                "CREATE TABLE open (id INT)");
        definitions = "CREATE CATALOG db USING database OPTIONS (" + database.options() + "); CREATE TABLE linked"
                + database.using("dbtable 'people'");
    }

    @Test
    void aHomeKeepsItsTablesAndStartsTheConnectorOnlyForThem() {
        Path home = folder.resolve("home");
        try (TestPlatform platform = TestDatabase.platformBuilder().home(home).start()) {
            platform.session().execute(definitions + "; CREATE TABLE files USING parquet AS SELECT 5 id");
        }
        Path broken = PluginJar.osgi(ID, "1.0.0")
                .header("Graft-Tables", "jdbc")
                .header("Graft-Backends", "database")
                .writeTo(folder);
        Path[] others = Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                .map(Path::of)
                .toArray(Path[]::new);
        try (TestPlatform platform = TestPlatform.builder()
                .bundles(others)
                .bundles(broken)
                .home(home)
                .start()) {
            platform.session().assertRows("SELECT * FROM files", "5");
            platform.session().assertFails("PLUGIN_PROVIDES_NOTHING", "SELECT * FROM linked");
        }
        try (TestPlatform platform = TestDatabase.platformBuilder().home(home).start()) {
            platform.session().assertRows("SELECT l.ssn FROM linked l JOIN db.default.people USING (id)", "one", "two");
            assertThat(platform.session().rows("SHOW CREATE TABLE linked").getFirst())
                    .doesNotContain("LOCATION");
        }
    }

    @Test
    void anUpgradeTakesOverAndIsUnloaded() {
        try (TestPlatform platform = TestDatabase.platformBuilder().start()) {
            TestSession session = platform.session().execute(definitions);
            platform.assertUnloads(
                    TestPlatform.pluginUnderTest(),
                    user -> user.execute("INSERT INTO db.default.people SELECT id + 2, ssn FROM linked"));
            session.assertRows("SELECT count(*) FROM db.default.people", "4");
        }
    }

    @Test
    void aPolicyHoldsAndOnlyAdminsGiveOptions() throws IOException {
        Path rules = Files.writeString(folder.resolve("policy.json"), """
                {"rules": [{"table": "db.default.people", "except": ["admin"], "filter": "id = 1", "masks": {"ssn": "'*'"}},
                           {"table": "linked", "except": ["admin"], "filter": "id = 2"}]}""");
        Path plugin =
                Path.of(System.getProperty("graft.root"), "extensions-examples/access-policy/target/access-policy.jar");
        try (TestPlatform platform = TestDatabase.platformBuilder()
                .config("graft.admins", "admin")
                .config("graft.policy.file", rules)
                .plugin(plugin)
                .start()) {
            platform.session("admin")
                    .execute(definitions + "; CREATE TABLE unruled" + database.using("dbtable 'open'"));
            TestSession user = platform.session("bob");
            user.assertRows("SELECT * FROM db.default.people", "1|*");
            user.assertRows("SELECT * FROM db.default.people WHERE ssn = 'one'");
            user.assertRows("SELECT * FROM linked", "2|two");
            user.execute("INSERT INTO unruled VALUES (9)").assertRows("SELECT * FROM db.default.open", "9");
            String people = database.using("dbtable 'people'");
            for (String sql : List.of(
                    "CREATE TABLE mine" + people,
                    "CREATE TABLE mine" + people + "AS SELECT 1 id",
                    "CREATE TEMPORARY VIEW mine" + people,
                    "CREATE TABLE mine LIKE linked",
                    "CREATE CATALOG mine USING database OPTIONS (" + database.options() + ")",
                    "SELECT * FROM unruled WITH (dbtable = 'people')",
                    "INSERT INTO unruled WITH (dbtable = 'people') VALUES (1)",
                    "ALTER TABLE unruled SET SERDEPROPERTIES ('dbtable' = 'people')",
                    "CREATE TABLE db.default.mine OPTIONS (createTableOptions '; DROP TABLE people') AS SELECT 1 id")) {
                user.assertFails("INSUFFICIENT_PRIVILEGES", sql);
            }
            assertThatThrownBy(() -> user.graft()
                            .read()
                            .format("jdbc")
                            .option("url", database.url())
                            .option("dbtable", "people")
                            .load()
                            .count())
                    .hasMessageContaining("INSUFFICIENT_PRIVILEGES");
            assertThatThrownBy(() -> user.graft()
                            .sql("SELECT 1")
                            .write()
                            .format("jdbc")
                            .option("url", database.url())
                            .option("dbtable", "t")
                            .save())
                    .hasMessageContaining("INSUFFICIENT_PRIVILEGES");
        }
    }
}
