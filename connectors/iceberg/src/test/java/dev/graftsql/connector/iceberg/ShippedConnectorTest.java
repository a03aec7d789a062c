package dev.graftsql.connector.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.policy.Restriction;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The connector as a part of a platform: its upgrade, its catalogs' switches, and who may see what. */
class ShippedConnectorTest {
    @TempDir
    Path folder;

    @Test
    void anUpgradeUnderRunningQueriesLosesNothingAndIsUnloaded() throws Exception {
        try (RestServer server = new RestServer(folder);
                TestPlatform platform = Platforms.builder().start();
                ExecutorService threads = Executors.newSingleThreadExecutor()) {
            platform.install(TestPlatform.pluginUnderTest());
            TestSession session =
                    platform.session().execute(server.createCatalog("ice")).execute("""
                    CREATE TABLE ice.db.t (id BIGINT) TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read');
                    CREATE TABLE own (id BIGINT) USING iceberg PARTITIONED BY (bucket(2, id))""");
            var done = new AtomicBoolean();
            Future<Integer> rounds = threads.submit(() -> {
                int round = 0;
                do {
                    session.execute("""
                            INSERT INTO ice.db.t VALUES (1), (2); DELETE FROM ice.db.t WHERE id = 2; INSERT INTO own VALUES (1);
                            ALTER TABLE own CREATE OR REPLACE TAG last; SELECT * FROM ice.db.t.files""");
                    session.assertRows("SELECT count(*) FROM ice.db.t", String.valueOf(++round));
                } while (!done.get());
                return round;
            });
            platform.install(TestPlatform.pluginUnderTest());
            platform.uninstall(Platforms.ID);
            done.set(true);
            session.assertRows("SELECT count(*) FROM own", String.valueOf(rounds.get()));
            platform.assertCollected(Platforms.ID);
        }
    }

    @Test
    void aCommitLastsThoughItsCatalogWasSwitchedToMemory() {
        Path home = folder.resolve("home");
        try (TestPlatform platform = Platforms.builder().home(home).start()) {
            platform.session().execute("""
                    CREATE TABLE managed USING iceberg AS SELECT 1 id; CREATE TABLE outside USING iceberg LOCATION '%s' AS SELECT 1 id;
                    ALTER CATALOG spark_catalog USING `in-memory` COPY METADATA;
                    INSERT INTO managed VALUES (2); INSERT INTO outside VALUES (3); DROP TABLE managed""".formatted(folder.resolve("outside")));
        }
        try (TestPlatform platform = Platforms.builder().home(home).start()) {
            TestSession session = platform.session();
            session.assertRows("SELECT * FROM managed", "1", "2");
            session.assertRows("SELECT * FROM outside", "1", "3");
            session.execute("DROP TABLE managed; DROP TABLE outside");
        }
        assertThat(Platforms.filesIn(home, "managed")).isEmpty();
        assertThat(Platforms.filesIn(folder.resolve("outside"), ".parquet")).hasSize(2);
    }

    @Test
    void aPolicyCoversHistoryMetadataAndFiles() throws IOException {
        Path open = Files.createDirectory(folder.resolve("open"));
        Path people = folder.resolve("people");
        RelationPolicy policy =
                (relation, session) -> !session.isAdmin() && relation.name().contains("people")
                        ? new Restriction(
                                session.parser().parseExpression("id = 1"),
                                Map.of("ssn", session.parser().parseExpression("'*'")))
                        : Restriction.NONE;
        try (TestPlatform platform = Platforms.builder()
                        .config("graft.admins", "admin")
                        .config("graft.paths.open", open)
                        .start();
                TestSession user = platform.sessionWith(policy)) {
            platform.session("admin").execute("""
                    CREATE TABLE people USING iceberg LOCATION '%s' AS SELECT * FROM VALUES (1, 'one'), (2, 'two') v(id, secret);
                    ALTER TABLE people CREATE TAG bare; ALTER TABLE people RENAME COLUMN secret TO ssn;
                    INSERT INTO people VALUES (1, 'uno'); ALTER TABLE people CREATE BRANCH b""".formatted(people));
            user.assertRows("SELECT * FROM people VERSION AS OF 'b'", "1|*", "1|*");
            user.assertRows("SELECT * FROM people TIMESTAMP AS OF '2999-01-01'", "1|*", "1|*");
            Path metadata = Platforms.filesIn(people, ".metadata.json").getLast();
            Files.copy(
                    metadata,
                    Files.createDirectories(open.resolve("copy/metadata")).resolve("v1.metadata.json"));
            for (String sql : List.of(
                    "SELECT * FROM people VERSION AS OF 'bare'",
                    "SELECT * FROM people WITH (branch = 'b')",
                    "SELECT * FROM default.people.files",
                    "SELECT * FROM default.people.branch_b",
                    "SELECT * FROM iceberg.`" + metadata + "`",
                    "SELECT * FROM iceberg.`" + open.resolve("copy") + "`",
                    "ALTER TABLE people DROP TAG bare",
                    "CALL system.expire_snapshots('people')",
                    "CREATE TABLE mine (id INT) USING iceberg TBLPROPERTIES ('write.data.path' = '" + people + "')")) {
                user.assertFails("INSUFFICIENT_PRIVILEGES", sql);
            }
            user.execute("CREATE TABLE mine USING iceberg AS SELECT 5 id").assertRows("SELECT * FROM mine", "5");
        }
    }

    @Test
    void aRuleHoldsOnABranchAndGuardsTheTableWhoseBranchItReads() throws IOException {
        Path rules = Files.writeString(folder.resolve("policy.json"), """
                {"rules": [{"table": "people", "except": ["admin"], "masks": {"ssn": "'*'"}, "filter":
                  "id IN (FROM default.by_name.branch_live) AND id IN (FROM by_version VERSION AS OF 'live')"}]}""");
        try (TestPlatform platform = Platforms.builder()
                .config("graft.admins", "admin")
                .config("graft.policy.file", rules)
                .plugin(Platforms.inProject("extensions-examples/access-policy/target/access-policy.jar"))
                .start()) {
            TestSession admin = platform.session("admin").execute("""
                    CREATE TABLE people USING iceberg AS SELECT 1 id, 'one' ssn; ALTER TABLE people CREATE BRANCH b;
                    INSERT INTO people WITH (branch = 'b') VALUES (1, 'uno'), (2, 'two')""");
            List<String> rights = List.of("by_name", "by_version");
            rights.forEach(table ->
                    admin.execute("CREATE TABLE $ USING iceberg AS SELECT 1 id; ALTER TABLE $ CREATE BRANCH live"
                            .replace("$", table)));
            admin.assertRows("FROM default.people.branch_b", "1|one", "1|uno", "2|two");

            TestSession user = platform.session("bob");
            user.assertRows("FROM people VERSION AS OF 'b'", "1|*", "1|*");
            user.assertFails("INSUFFICIENT_PRIVILEGES", "FROM default.people.branch_b");
            user.assertFails("INSUFFICIENT_PRIVILEGES", "FROM people WITH (branch = 'b')");
            for (String table : rights) {
                user.assertFails(
                        "INSUFFICIENT_PRIVILEGES", "INSERT INTO " + table + " WITH (branch = 'live') VALUES (2)");
                user.assertFails("INSUFFICIENT_PRIVILEGES", "ALTER TABLE " + table + " REPLACE BRANCH live");
            }
        }
    }

    @Test
    void aSecretAmongAWritesOptionsIsNotStored() {
        try (TestSession session = Platforms.shared().session()) {
            session.graft()
                    .sql("SELECT 1 id")
                    .write()
                    .format("iceberg")
                    .option("fs.s3a.secret.key", "open-sesame")
                    .option("team", "sales")
                    .save(folder.resolve("t").toString());
        }
        assertThat(Platforms.filesIn(folder, ".metadata.json"))
                .singleElement(InstanceOfAssertFactories.PATH)
                .content()
                .contains("sales")
                .doesNotContain("open-sesame");
    }

    @Test
    void aDataFrameSavesToAPath() {
        String path = folder.resolve("saved").toString();
        try (TestSession session = Platforms.shared().session()) {
            session.graft()
                    .sql("SELECT 1 id, 'a' s")
                    .write()
                    .format("iceberg")
                    .partitionBy("s")
                    .save(path);
            session.graft()
                    .sql("SELECT 'b' s, 2 id")
                    .write()
                    .format("iceberg")
                    .mode("append")
                    .save(path);
            session.assertRows("FROM '" + path + "' SELECT *", "1|a", "2|b");
            session.graft()
                    .sql("SELECT 3 id, 'c' s")
                    .write()
                    .format("iceberg")
                    .mode("overwrite")
                    .save(path);
            session.graft()
                    .sql("SELECT 4 n")
                    .write()
                    .format("iceberg")
                    .mode("ignore")
                    .save(path);
            session.assertRows("FROM '" + path + "' SELECT *", "3|c");
        }
    }
}
