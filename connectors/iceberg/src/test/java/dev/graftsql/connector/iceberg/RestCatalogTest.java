package dev.graftsql.connector.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.graftsql.error.GraftException;
import dev.graftsql.testkit.TableProviderContract;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables of a REST catalog, also with what only other writers make. */
class RestCatalogTest extends TableProviderContract {
    @TempDir
    static Path folder;

    private static RestServer server;
    private static TestPlatform platform;
    private static TestSession sql;

    @BeforeAll
    static void start() throws Exception {
        server = new RestServer(folder);
        platform = Platforms.builder().start();
        sql = platform.session().execute(server.createCatalog("ice") + "; USE ice.db");
    }

    @AfterAll
    static void stop() throws Exception {
        platform.close();
        server.close();
    }

    @Override
    protected TestPlatform platform() {
        return platform;
    }

    @Override
    protected String clauses(String name) {
        return "TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read', 'write.merge.mode' = 'merge-on-read')";
    }

    @Override
    protected String qualify(String name) {
        return "ice.db." + name;
    }

    @Override
    protected boolean changesRows() {
        return true;
    }

    @Test
    void namespacesAndTablesAreTheServers() {
        sql.execute("""
                CREATE DATABASE ice.shop COMMENT 'goods'; CREATE TABLE ice.shop.a (id INT); INSERT INTO ice.shop.a VALUES (1);
                ALTER TABLE ice.shop.a RENAME TO ice.shop.files; CREATE OR REPLACE TABLE ice.shop.files AS SELECT 'x' s""");
        sql.assertRows("SELECT * FROM ice.shop.files", "x");
        sql.assertRows("SELECT count(*) FROM ice.shop.files.snapshots", "2");
        assertThat(server.catalog.loadNamespaceMetadata(Namespace.of("shop"))).containsEntry("comment", "goods");
        sql.assertFails("SCHEMA_NOT_EMPTY", "DROP DATABASE ice.shop");
        sql.assertFails("UNSUPPORTED_FEATURE", "CREATE VIEW ice.shop.v AS SELECT 1");
        sql.assertFails("UNSUPPORTED_FEATURE", "CREATE TABLE ice.shop.p (id INT) USING parquet");
        sql.execute("DROP DATABASE ice.shop CASCADE");
        assertThat(server.catalog.namespaceExists(Namespace.of("shop"))).isFalse();

        server.catalog.createNamespace(Namespace.of("Sales"));
        server.catalog.createTable(
                TableIdentifier.of("Sales", "Orders"), new Schema(NestedField.optional(1, "n", Types.LongType.get())));
        sql.execute("INSERT INTO ice.sales.orders VALUES (7)").assertRows("SELECT * FROM ice.Sales.Orders", "7");
    }

    @Test
    void aTokenIsSentAndNeverShown() {
        server.token = "open-sesame";
        try (TestSession own = platform.session()) {
            own.assertFails("INSUFFICIENT_PRIVILEGES", server.createCatalog("closed"));
            own.execute(
                    "CREATE CATALOG opened USING iceberg OPTIONS (uri '" + server.uri() + "', token 'open-sesame')");
            assertThat(own.rows("SHOW DATABASES IN opened")).contains("db").doesNotContain("default");
            assertThat(own.rows("SHOW CATALOGS EXTENDED").toString()).doesNotContain("open-sesame");
        } finally {
            server.token = null;
        }
        sql.assertFails("INVALID_CATALOG_OPTION", "CREATE CATALOG none USING iceberg");
    }

    @Test
    void vendedKeysReachTheStorageAndTheSessionsEndpointDoesNot() {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        server.vended = Map.of("s3.access-key-id", "lent");
        try (TestSession session = platform.sessionWith(new Vault(seen))) {
            session.execute("SET spark.hadoop.fs.s3a.endpoint = elsewhere")
                    .execute("CREATE TABLE ice.db.vaulted LOCATION '" + RestServer.VAULT + folder
                            + "/vaulted' AS SELECT 1 id");
            seen.clear();
            session.assertRows("SELECT * FROM ice.db.vaulted", "1");
        } finally {
            server.vended = Map.of();
        }
        assertThat(seen).containsExactly("lent none");
    }

    @Test
    void aCommitWhoseAnswerIsLostIsFoundAndOneInDoubtKeepsItsFiles() {
        sql.execute("CREATE TABLE doubt (id INT)");
        server.nextCommit.set(commit -> {
            commit.run();
            throw new IllegalStateException("lost on the way back");
        });
        sql.execute("INSERT INTO doubt VALUES (1)").assertRows("SELECT * FROM doubt", "1");

        var late = new AtomicReference<Runnable>();
        server.nextCommit.set(commit -> {
            late.set(commit);
            throw new IllegalStateException("still on its way");
        });
        sql.assertFails("CATALOG_UNAVAILABLE", "INSERT INTO doubt VALUES (2)");
        late.get().run();
        sql.assertRows("SELECT * FROM doubt", "1", "2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void aRequestThatLosesToItsOwnRepeatCountsOnceAndUndoesNoOther(int retries) {
        createWithRetries(retries);
        server.nextCommit.set(commit -> {
            commit.run();
            commit.run();
        });
        sql.execute("INSERT INTO repeated VALUES (2)").assertRows("FROM repeated", "1", "2");
        server.nextCommit.set(commit -> {
            commit.run();
            platform.session().execute("INSERT INTO ice.db.repeated VALUES (4)").close();
            commit.run();
        });
        sql.execute("INSERT INTO repeated VALUES (3)").assertRows("FROM repeated", "1", "2", "3", "4");
        server.nextCommit.set(commit -> {
            commit.run();
            commit.run();
        });
        sql.execute("UPDATE repeated SET id = id * 10").assertRows("FROM repeated", "10", "20", "30", "40");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4})
    void aRefusedCommitKeepsItsFilesIfTheCatalogCannotBeAsked(int retries) {
        createWithRetries(retries);
        server.nextCommit.set(commit -> {
            commit.run();
            server.token = "changed";
            commit.run();
        });
        GraftException failure;
        try {
            failure = catchThrowableOfType(GraftException.class, () -> sql.execute("INSERT INTO repeated VALUES (2)"));
        } finally {
            server.token = null;
        }
        sql.assertRows("FROM repeated", "1", "2");
        assertThat(failure.condition()).isEqualTo("CATALOG_UNAVAILABLE");
        assertThat(failure)
                .hasMessageContaining(
                        server.table("repeated").currentSnapshot().summary().get("graft.write-id"));
    }

    private static void createWithRetries(int retries) {
        sql.execute("DROP TABLE IF EXISTS repeated; CREATE TABLE repeated TBLPROPERTIES ('commit.retry.num-retries' = '"
                + retries + "') AS SELECT 1 id");
    }

    @Test
    void aCreationThatAnotherOvertakesSaysSo() {
        overtakeWith("CREATE TABLE ice.db.first AS SELECT 1 id");
        sql.assertFails("TABLE_OR_VIEW_ALREADY_EXISTS", "CREATE TABLE first AS SELECT 2 id");
        overtakeWith("CREATE TABLE ice.db.second AS SELECT 1 id");
        sql.execute("CREATE TABLE IF NOT EXISTS second AS SELECT 2 id").assertRows("FROM second", "1");
    }

    @Test
    void aChangeThatAnotherOvertakesRunsAgain() {
        for (String properties : List.of("", clauses(""), "TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')")) {
            sql.execute("DROP TABLE IF EXISTS raced; CREATE TABLE raced " + properties + " AS SELECT id FROM range(4)");
            overtakeWith("UPDATE ice.db.raced SET id = 9 WHERE id = 0");
            sql.execute("DELETE FROM raced WHERE id IN (0, 1)").assertRows("SELECT * FROM raced", "9", "2", "3");
            overtakeWith("INSERT INTO ice.db.raced VALUES (5)");
            sql.execute("INSERT OVERWRITE raced SELECT id * 2 FROM raced")
                    .assertRows("SELECT * FROM raced", "18", "4", "6", "10");
            sql.execute("INSERT INTO raced VALUES (1)");
            overtakeWith("DELETE FROM ice.db.raced WHERE id = 4");
            sql.execute("OPTIMIZE raced").assertRows("SELECT * FROM raced", "18", "1", "6", "10");
        }
    }

    @Test
    void aReplacementThatAnotherOvertakesRunsAgain() {
        sql.execute("CREATE TABLE replaced AS SELECT 1 id");
        overtakeWith("INSERT INTO ice.db.replaced VALUES (2)");
        sql.execute("CREATE OR REPLACE TABLE replaced AS SELECT id * 10 n FROM replaced");
        sql.assertRows("SELECT n FROM replaced", "10", "20");
    }

    @Test
    void anAppendThatAReplacementOvertakesRunsAgain() {
        sql.execute("CREATE TABLE retyped AS SELECT 1 id");
        overtakeWith("CREATE OR REPLACE TABLE ice.db.retyped AS SELECT 'a' word");
        sql.execute("INSERT INTO retyped VALUES (2)").assertRows("FROM retyped", "a", "2");
    }

    @Test
    void aWriteToOtherRowsDoesNotMakeAChangeRunAgain() {
        sql.execute("CREATE TABLE apart AS SELECT 1L id; CREATE TABLE witness AS SELECT 1 n");
        overtakeWith("INSERT INTO ice.db.apart VALUES (50); INSERT INTO ice.db.witness VALUES (2)");
        // A second run would see the other table's new row.
        sql.execute("UPDATE apart SET id = (SELECT count(*) FROM witness) + 10 WHERE id = 1");
        sql.assertRows("SELECT * FROM apart", "11", "50");
    }

    private static void overtakeWith(String statement) {
        server.nextCommit.set(commit -> {
            platform.session().execute(statement).close();
            commit.run();
        });
    }

    @Test
    void equalityDeletesHoldForOlderFilesAlone() throws IOException {
        sql.execute("""
                CREATE TABLE keyed AS SELECT * FROM VALUES (1, 'a', 0), (2, 'b', 1), (2, NULL, 0), (3, 'c', 1) v(id, s, n);
                CREATE TABLE removed AS SELECT * FROM VALUES (2, NULL), (1, 'a'), (3, 'z') v(id, s)""");
        Table keyed = server.table("keyed");
        DataFile keys = onlyFile("removed");
        keyed.newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(keyed.spec())
                        .ofEqualityDeletes(1, 2)
                        .withPath(keys.location())
                        .withFileSizeInBytes(keys.fileSizeInBytes())
                        .withRecordCount(3)
                        .build())
                .commit();
        sql.execute("INSERT INTO keyed VALUES (1, 'a', 5)");
        sql.assertRows("SELECT * FROM keyed", "2|b|1", "3|c|1", "1|a|5");
        sql.assertRows("SELECT count(*) FROM keyed WHERE 1 / n > 0", "3");
        sql.execute("ALTER TABLE keyed DROP COLUMN s; ALTER TABLE keyed ALTER COLUMN id TYPE BIGINT");
        sql.assertRows("SELECT * FROM keyed", "2|1", "3|1", "1|5");
        sql.execute("OPTIMIZE keyed").assertRows("SELECT * FROM keyed", "2|1", "3|1", "1|5");
    }

    @Test
    void filesWithoutIdsAreReadByTheNameMapping() throws IOException {
        Path file = folder.resolve("plain.parquet");
        sql.execute("COPY (SELECT 1 id, named_struct('x', 2) s) TO '" + file + "'")
                .execute("CREATE TABLE migrated (id INT, s STRUCT<x: INT>, p STRING) PARTITIONED BY (p)");
        Table table = server.table("migrated");
        table.newAppend()
                .appendFile(DataFiles.builder(table.spec())
                        .withPath(file.toString())
                        .withFileSizeInBytes(Files.size(file))
                        .withPartitionPath("p=x")
                        .withRecordCount(1)
                        .build())
                .commit();
        sql.assertFails("FAILED_READ_FILE.PARQUET_FIELD_IDS", "SELECT * FROM migrated");
        table.updateProperties()
                .set(TableProperties.DEFAULT_NAME_MAPPING, NameMappingParser.toJson(MappingUtil.create(table.schema())))
                .commit();
        sql.execute("ALTER TABLE migrated RENAME COLUMN id TO n; ALTER TABLE migrated RENAME COLUMN s.x TO y");
        sql.assertRows("SELECT n, s.y, p FROM migrated", "1|2|x");
    }

    @Test
    void filtersAndJoinKeysOpenOnlyTheFilesThatMayMatch() throws IOException {
        sql.execute("""
                CREATE TABLE pruned PARTITIONED BY (bucket(16, s)) AS SELECT id, 'k' s FROM range(10);
                INSERT INTO pruned SELECT id, 'k' FROM range(10, 20)""");
        Table table = server.table("pruned");
        // First few enough to be kept in memory, and then too many. None of these files exists.
        for (int count : List.of(5, 1500)) {
            AppendFiles append = table.newAppend();
            for (int i = 0; i < count; i++) {
                ByteBuffer bound = Conversions.toByteBuffer(Types.LongType.get(), 100L + i);
                append.appendFile(DataFiles.builder(table.spec())
                        .withPath(table.location() + "/missing-" + count + "-" + i + ".parquet")
                        .withFileSizeInBytes(10)
                        .withPartitionPath("s_bucket="
                                + (Transforms.bucket(16)
                                                .bind(Types.StringType.get())
                                                .apply("k")
                                        ^ 1))
                        .withMetrics(new Metrics(1L, null, null, null, null, Map.of(1, bound), Map.of(1, bound)))
                        .build());
            }
            append.commit();
            sql.assertRows("SELECT count(*) FROM pruned WHERE s = 'k'", "20");
            sql.assertRows("SELECT count(*) FROM pruned WHERE id < 15", "15");
            sql.assertRows("SELECT count(*) FROM pruned JOIN range(2) USING (id)", "2");
            sql.execute("SET spark.sql.files.ignoreMissingFiles = true")
                    .assertFails("FAILED_READ_FILE", "SELECT sum(id) FROM pruned");
        }
    }

    @Test
    void whatGraftWouldMisreadIsRefusedByName() {
        server.catalog
                .buildTable(
                        TableIdentifier.of("db", "nanos"),
                        new Schema(NestedField.optional(1, "at", Types.TimestampNanoType.withZone())))
                .withProperty("format-version", "3")
                .create();
        assertThat(sql.assertFails("UNSUPPORTED_FEATURE", "SELECT * FROM nanos"))
                .hasMessageContaining("timestamptz_ns");
        sql.execute("DROP TABLE nanos");
    }

    private static DataFile onlyFile(String table) throws IOException {
        try (CloseableIterable<FileScanTask> tasks =
                server.table(table).newScan().planFiles()) {
            return tasks.iterator().next().file();
        }
    }
}
