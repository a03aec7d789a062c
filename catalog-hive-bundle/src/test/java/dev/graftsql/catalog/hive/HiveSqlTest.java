package dev.graftsql.catalog.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.catalog.HiveStorage;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQL over the packaged bundle and a real metastore. */
class HiveSqlTest {
    private static TestPlatform platform;

    @TempDir
    private Path folder;

    private Relay relay;
    private TestSession sql;
    private String database;

    @BeforeAll
    static void start() {
        RealMetastore.port("2.3");
        platform = HivePlatform.builder().start();
    }

    @AfterAll
    static void stop() {
        if (platform != null) {
            platform.close();
        }
    }

    @BeforeEach
    void connect() throws IOException {
        relay = new Relay(RealMetastore.port("2.3"));
        database = "sql_" + UUID.randomUUID().toString().replace("-", "");
        sql = platform.session()
                .execute(
                        "CREATE CATALOG h USING hive OPTIONS (uris '%s', timeout '120'); CREATE DATABASE h.%s LOCATION '%s'; USE h.%2$s"
                                .formatted(relay.uri(), database, folder));
    }

    @AfterEach
    void disconnect() throws IOException {
        sql.execute("USE spark_catalog.default; DROP CATALOG h").close();
        relay.close();
    }

    @Test
    void tablesOfEveryFormatAreWrittenRenamedAndRead() {
        for (String storage :
                List.of("USING parquet", "USING csv", "USING json", "STORED AS PARQUET", "STORED AS TEXTFILE")) {
            sql.execute("CREATE TABLE t (Id INT, Code CHAR(3), Part STRING) " + storage + " PARTITIONED BY (Part)");
            sql.execute(
                    "INSERT INTO t VALUES (1, 'a', 'x/y'), (2, 'b', '100% o\\'k'), (3, NULL, NULL); ALTER TABLE t RENAME TO u");
            sql.execute("CREATE VIEW v AS SELECT Id, Code || '.' AS Padded, Part FROM u");
            sql.assertRows("SELECT * FROM v", "1|a  .|x/y", "2|b  .|100% o'k", "3|NULL|NULL");
            sql.execute("DROP VIEW v; DROP TABLE u");
        }
    }

    @Test
    void saveAsTableReplacesAPartitionedTable() {
        sql.execute("CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT 1 AS v, id AS p FROM range(2)");
        sql.graft()
                .sql("SELECT 'x' AS w, 'y' AS q")
                .write()
                .mode("overwrite")
                .partitionBy("q")
                .saveAsTable("t");
        sql.assertRows("SELECT * FROM t", "x|y");
        sql.assertRows("SHOW PARTITIONS t", "q=y");
        sql.assertRows("SHOW TABLES", database + "|t|false");
        sql.execute("INSERT INTO t VALUES ('z', 'y')").assertRows("SELECT count(*) FROM t", "2");
    }

    @Test
    void anExternalTableMayBeOneFileAndKeepsIt() throws IOException {
        Path file = Files.writeString(folder.resolve("one.csv"), "7\n");
        sql.execute("CREATE TABLE one (n INT) USING csv LOCATION '" + file + "'")
                .assertRows("SELECT * FROM one", "7");
        sql.execute("DROP TABLE one");
        assertThat(file).hasContent("7");
        assertThat(folder.resolve("one" + TableWriter.PLACEHOLDER)).doesNotExist();
    }

    @Test
    void aQueryForOnePartitionFetchesOnlyTheNamesOfTheOthers() {
        int partitions = Integer.getInteger("graft.partitions", 300);
        sql.execute(
                "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, id AS p FROM range(" + partitions + ")");
        relay.replyBytes.set(0);
        sql.assertRows("SELECT id FROM t WHERE p = 77", "77");
        // A name takes about 10 bytes, and a record over 500.
        assertThat(relay.replyBytes.get()).isLessThan(20_000 + 25L * partitions);
    }

    @Test
    void theSessionWorksAgainWhenTheMetastoreIsBack() throws IOException {
        sql.execute("CREATE TABLE t USING parquet AS SELECT 1 AS n; ALTER CATALOG h USING hive OPTIONS (uris '"
                + relay.uri() + "', timeout '3')");
        for (Relay.State outage : List.of(Relay.State.DOWN, Relay.State.SILENT)) {
            relay.set(outage);
            assertThat(sql.assertFails("CATALOG_UNAVAILABLE", "SELECT * FROM t"))
                    .hasMessageContaining(relay.uri());
            relay.set(Relay.State.UP);
            sql.assertRows("SELECT * FROM t", "1");
        }
    }

    @Test
    void aSecondAddressTakesOver() throws IOException {
        sql.execute("CREATE TABLE t (n INT) USING parquet; ALTER CATALOG h USING hive OPTIONS (uris '" + relay.uri()
                + "," + RealMetastore.uri("2.3") + "')");
        relay.set(Relay.State.DOWN);
        sql.execute("INSERT INTO t VALUES (1)").assertRows("SELECT * FROM t", "1");
    }

    @Test
    void hivesOwnTablesAreReadOrDescribedAndRefusedByName() throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("text")).resolve("000000_0"),
                "header\n1\u0001a\u0002b\n\\N\u0001c\n");
        createAsHive("text", HiveStorage.TEXT, "file:" + folder.resolve("text"), Map.of("skip.header.line.count", "1"));
        sql.assertRows("SELECT * FROM text", "1|[\"a\",\"b\"]", "NULL|[\"c\"]");
        createAsHive(
                "orc",
                new HiveStorage("org.apache.hadoop.hive.ql.io.orc.OrcSerde", "in", "out"),
                "file:" + folder.resolve("orc"),
                Map.of());
        sql.assertRows("DESCRIBE orc", "id|int|NULL", "tags|array<string>|NULL");
        assertThat(sql.assertFails("UNSUPPORTED_FEATURE", "SELECT * FROM orc")).hasMessageContaining("OrcSerde");
    }

    @Test
    void switchesIntoAndOutOfTheMetastoreUnderWritersLoseNothing() throws Exception {
        String moved = "moving." + database + "_moved";
        sql.execute(
                "CREATE CATALOG moving USING in-memory; CREATE DATABASE %1$s LOCATION '%2$s'; CREATE TABLE %1$s.events (v INT) USING parquet PARTITIONED BY (p INT)"
                        .formatted(moved, folder.resolve("moved")));
        Semaphore rounds = new Semaphore(0);
        AtomicBoolean running = new AtomicBoolean(true);
        int written;
        try (ExecutorService thread = Executors.newSingleThreadExecutor();
                TestSession writer = platform.session()) {
            Future<Integer> writing = thread.submit(() -> {
                try {
                    int round = 0;
                    for (; running.get(); round++) {
                        writer.execute(
                                "INSERT INTO %1$s.events VALUES (1, %2$d); CREATE TABLE %1$s.t%2$d AS SELECT 1 AS n"
                                        .formatted(moved, round));
                        writer.assertRows("SELECT count(*) FROM " + moved + ".events", String.valueOf(round + 1));
                        rounds.release();
                        // The catalog must not grow faster than a metastore can take it in.
                        Thread.sleep(300);
                    }
                    return round;
                } finally {
                    rounds.release(1000);
                }
            });
            try {
                for (String backend : List.of(
                        "hive OPTIONS (uris '" + relay.uri() + "', timeout '120')",
                        "file OPTIONS (path '" + folder.resolve("saved") + "')")) {
                    rounds.acquire();
                    sql.execute("ALTER CATALOG moving USING " + backend + " COPY METADATA");
                }
            } finally {
                running.set(false);
            }
            written = writing.get();
        }
        sql.assertRows("SELECT count(*) FROM " + moved + ".events", String.valueOf(written));
        assertThat(sql.rows("SHOW TABLES IN " + moved)).hasSize(written + 1);
        sql.execute("DROP CATALOG moving");
    }

    @Test
    void badOptionsAreNamed() {
        sql.assertFails("INVALID_CATALOG_OPTION", "CREATE CATALOG other USING hive");
        sql.assertFails("INVALID_CATALOG_OPTION", "CREATE CATALOG other USING hive OPTIONS (uris 'localhost:9083')");
    }

    private void createAsHive(String name, HiveStorage classes, String location, Map<String, String> parameters) {
        var storage = new StorageDescriptor();
        storage.setCols(List.of(new FieldSchema("id", "int", null), new FieldSchema("tags", "array<string>", null)));
        storage.setLocation(location);
        TableWriter.setClasses(storage, classes, Map.of("serialization.format", "1"));
        var table = new org.apache.hadoop.hive.metastore.api.Table(
                name, database, "hive", 0, 0, 0, storage, List.of(), parameters, null, null, "MANAGED_TABLE");
        try (var metastore = new Metastore(
                List.of(new Metastore.Address("127.0.0.1", RealMetastore.port("2.3"))), Duration.ofMinutes(2))) {
            metastore.write(client -> client.create_table(table));
        }
    }

    @Test
    void theTimeoutComesFromHiveSite(@TempDir Path home) throws IOException {
        Files.writeString(home.resolve("hive-site.xml"), """
                <configuration>
                  <property><name>hive.metastore.uris</name><value>%s</value></property>
                  <property><name>hive.metastore.client.socket.timeout</name><value>1ms</value></property>
                </configuration>
                """.formatted(relay.uri()));
        try (TestPlatform impatient = HivePlatform.builder().home(home).start()) {
            TestSession session = impatient.session();
            session.assertRows("SET hive.metastore.client.socket.timeout", "hive.metastore.client.socket.timeout|1ms");
            relay.set(Relay.State.SILENT);
            session.assertFails("CATALOG_UNAVAILABLE", "CREATE CATALOG site USING hive");
            relay.set(Relay.State.UP);
        }
        assertThat(Stream.of("90", "90s", "90000ms").map(HiveCatalogProvider::duration))
                .containsOnly(Duration.ofSeconds(90));
        assertThat(HiveCatalogProvider.duration("30MIN")).hasMinutes(30);
        assertThat(HiveCatalogProvider.duration("0")).isGreaterThan(Duration.ofDays(1));
        sql.assertFails(
                "INVALID_CATALOG_OPTION",
                "CREATE CATALOG other USING hive OPTIONS (uris '" + relay.uri() + "', timeout 'soon')");
    }
}
