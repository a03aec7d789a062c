package dev.graftsql.examples.sparkoffload;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.graftsql.QueryResult;
import dev.graftsql.SqlStatement;
import dev.graftsql.error.GraftException;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.vector.Batch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Credentials, and the ways in which work ends early. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ConnectionCases {
    private static final String ENDLESS = "SELECT max(id % 7) FROM range(1000000000000000)";
    private static final String COUNT = "SELECT count(*) FROM range(5)";

    private final RealSpark spark;

    ConnectionCases(RealSpark spark) {
        this.spark = spark;
    }

    @Test
    void tlsAndTheTokenAreChecked(@TempDir Path folder) throws Exception {
        TestSession session = spark.session("only");
        try (TlsFront front = new TlsFront(folder, spark.port())) {
            String set = "SET graft.spark.remote=`sc://%s:" + front.port() + "/;use_ssl=true;token=%s`";
            session.execute(set.formatted("localhost", RealSpark.TOKEN))
                    .assertFails("SPARK_OFFLOAD.UNREACHABLE", COUNT);
            front.trust();
            session.assertRows(COUNT, "5");
            session.execute(set.formatted("127.0.0.1", RealSpark.TOKEN))
                    .assertFails("SPARK_OFFLOAD.UNREACHABLE", COUNT);
            session.execute(set.formatted("localhost", "wrong")).assertFails("SPARK_OFFLOAD.NOT_AUTHENTICATED", COUNT);
        }
        String history = session.rows("SHOW QUERIES").toString();
        assertFalse(history.contains(RealSpark.TOKEN), history);
    }

    @Test
    void aQueryRunsAgainWhenABroadcastIsTooLarge() {
        String join =
                "SELECT count(*) AS n FROM range(300001) a JOIN range(300000) b ON repeat(a.id, 20) = repeat(b.id, 20)";
        TestSession session = spark.session("only");
        session.assertFails("SPARK_OFFLOAD.BROADCAST_FAILED", "CREATE TABLE unborn AS " + join);
        session.assertRows(join, "300000");
        session.assertFails(
                "DIVIDE_BY_ZERO", "SELECT count(*) FROM range(9999999) a JOIN range(3) b ON a.id = 6 DIV b.id");
    }

    /** The server ends each stream after a megabyte. */
    @Test
    void aResultThatSpansSeveralStreamsHasEachRowOnce() {
        long next = 0;
        try (QueryResult result = spark.session("only")
                .graft()
                .prepare("SELECT id FROM range(1000000)")
                .execute()) {
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    assertEquals(next++, batch.column(0).get(row));
                }
            }
        }
        assertEquals(1_000_000, next);
    }

    @Test
    void aTimeoutFreesTheCluster() {
        TestSession session = spark.session("only");
        assertStops(session, session.graft().prepare(ENDLESS).timeout(Duration.ofSeconds(3)), "QUERY_TIMEOUT");
    }

    @Test
    void aCancelFreesTheClusterAndWritesNothing() {
        TestSession session = spark.session("only").execute("CREATE TABLE kept AS SELECT 1L AS n");
        SqlStatement endless = session.graft().prepare("INSERT OVERWRITE kept " + ENDLESS);
        CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS).execute(endless::cancel);
        assertStops(session, endless, "QUERY_CANCELLED");
        session.assertRows("SELECT * FROM kept", "1");
    }

    private static void assertStops(TestSession session, SqlStatement endless, String condition) {
        assertEquals(
                condition,
                assertThrows(GraftException.class, () -> drain(endless.execute()))
                        .condition());
        // Both of the server's cores were taken, so this ends only if those tasks were stopped.
        drain(session.graft().prepare(COUNT).timeout(Duration.ofMinutes(2)).execute());
    }

    @Test
    void thePluginUnloadsAfterUse() {
        try (TestPlatform platform = TestPlatform.builder().start()) {
            platform.assertUnloads(TestPlatform.pluginUnderTest(), session -> {
                spark.connect(session, "only").assertRows(COUNT, "5");
                session.assertFails("DIVIDE_BY_ZERO", "SELECT 1 / id FROM range(2)");
            });
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aServerThatDiesMidwayGivesAnError() {
        TestSession session = spark.session("only");
        QueryResult result = session.graft()
                .prepare("SELECT id, id + 1, id + 2, id + 3 FROM range(3000000)")
                .execute();
        assertNotNull(result.next());
        spark.close();
        assertEquals(
                "SPARK_OFFLOAD.UNREACHABLE",
                assertThrows(GraftException.class, () -> drain(result)).condition());
        session.execute("SET graft.spark.mode=never").assertRows("SELECT count(*) FROM t", "4");
    }

    private static void drain(QueryResult result) {
        try (result) {
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                assertEquals(result.schema().size(), batch.width());
            }
        }
    }
}
