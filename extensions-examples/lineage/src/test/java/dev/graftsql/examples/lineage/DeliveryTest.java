package dev.graftsql.examples.lineage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeliveryTest {
    private static final Path PLUGIN = TestPlatform.pluginUnderTest();

    @TempDir
    Path home;

    private Collector collector;

    @BeforeEach
    void listen() throws IOException {
        collector = new Collector();
    }

    @AfterEach
    void close() {
        collector.close();
    }

    @Test
    void deliversBeforeAShortRunEndsWithTheKeyAndNoSecret() {
        try (TestPlatform platform = posting()
                .config("graft.lineage.apiKey", "k3y")
                .config("graft.lineage.sql", true)
                .plugin(PLUGIN)
                .start()) {
            TestSession session = platform.session();
            session.execute("CREATE TABLE t USING csv OPTIONS (password 'hunter2') AS SELECT 1 AS id");
            assertThat(session.rows("SET").toString()).doesNotContain("k3y", collector.url());
        }
        assertThat(collector.authorizations).containsExactly("Bearer k3y");
        assertThat(collector.jobs()).containsExactly("create.t");
        assertThat(Events.ends(collector.accepted)
                        .getFirst()
                        .getJob()
                        .getFacets()
                        .getSql()
                        .getQuery())
                .startsWith("CREATE TABLE t");
        assertThat(String.join("\n", collector.accepted)).doesNotContain("hunter2", "k3y");
    }

    @Test
    void deliversWhenARunEndsJustAfterAnUninstall() {
        try (TestPlatform platform = posting().start()) {
            platform.install(PLUGIN);
            platform.session().execute("CREATE TABLE t AS SELECT 1 AS id; UNINSTALL PLUGIN lineage");
        }
        assertThat(collector.jobs()).containsExactly("create.t");
    }

    @Test
    void anEndpointThatHangsHoldsUpNeitherStatementsNorTheFileAndFillsTheQueue() {
        collector.gate = new CompletableFuture<>();
        Path file = home.resolve("events.jsonl");
        try (TestPlatform platform = posting()
                .config("graft.lineage.file", file)
                .config("graft.lineage.queueSize", "8k")
                .plugin(PLUGIN)
                .start()) {
            TestSession session = platform.session().execute("CREATE TABLE t (id INT)");
            for (int i = 1; i <= 10; i++) {
                session.execute("INSERT INTO t VALUES (1)");
                List<String> count = List.of(String.valueOf(2 * i));
                Events.await(() -> session.rows("SELECT delivered FROM lineage_status() WHERE destination = 'file'")
                        .equals(count));
            }
            session.assertRows(
                    "SELECT waiting + dropped, waiting > 0, dropped > 0 FROM lineage_status() WHERE destination = 'http'",
                    "20|true|true");
            collector.gate.complete(true);
            Events.awaitDelivery(session);
            session.assertRows("SELECT delivered + dropped FROM lineage_status()", "20", "20");
        }
    }

    @Test
    void triesAgainInOrderAndDropsWhatIsRefused() {
        collector.status = 503;
        try (TestPlatform platform = posting().plugin(PLUGIN).start()) {
            TestSession session =
                    platform.session().execute("CREATE TABLE a AS SELECT 1 AS id; CREATE TABLE b AS SELECT 1 AS id");
            awaitStatus(session, "http|0|4|0|HTTP status 503");
            collector.status = 200;
            awaitStatus(session, "http|4|0|0|NULL");
            collector.status = 422;
            session.execute("INSERT INTO a VALUES (2)");
            awaitStatus(session, "http|4|0|2|HTTP status 422");
            assertThat(collector.jobs()).containsExactly("create.a", "create.b");
        }
    }

    @Test
    void whatAnEndpointMissedOutlastsASwapAndARestart() {
        collector.status = 503;
        try (TestPlatform platform = posting().home(home).start()) {
            platform.install(PLUGIN);
            platform.session().execute("CREATE TABLE a AS SELECT 1 AS id");
            platform.install(PLUGIN);
            platform.session().execute("CREATE TABLE b AS SELECT 1 AS id");
        }
        collector.status = 200;
        try (TestPlatform _ = posting().home(home).start()) {
            Events.await(() -> collector.accepted.size() >= 4);
        }
        assertThat(collector.jobs()).containsExactlyInAnyOrder("create.a", "create.b");
    }

    @Test
    void swapsUnderLoadLoseAndDoubleNothing() throws Exception {
        Path file = home.resolve("events.jsonl");
        AtomicBoolean swapping = new AtomicBoolean(true);
        AtomicInteger writes = new AtomicInteger();
        try (TestPlatform platform =
                        posting().config("graft.lineage.file", file).start();
                ExecutorService users = Executors.newFixedThreadPool(3)) {
            platform.install(PLUGIN);
            List<Future<?>> loads = new ArrayList<>();
            try {
                for (String table : List.of("a", "b", "c")) {
                    TestSession session = platform.session().execute("CREATE TABLE " + table + " (id INT)");
                    loads.add(users.submit(() -> {
                        while (swapping.get()) {
                            session.execute("INSERT OVERWRITE " + table + " VALUES (1)");
                            writes.incrementAndGet();
                        }
                    }));
                }
                for (int swap = 0; swap < 6; swap++) {
                    int before = writes.get();
                    Events.await(() -> writes.get() >= before + 5);
                    platform.install(PLUGIN);
                }
            } finally {
                swapping.set(false);
            }
            for (Future<?> load : loads) {
                load.get();
            }
            Events.await(() -> collector.accepted.size() >= 2 * writes.get());
            platform.uninstall("lineage");
            platform.assertCollected("lineage");
        }
        for (List<String> events : List.of(Events.lines(file), collector.accepted)) {
            assertThat(Events.ends(events))
                    .map(event -> Events.statement(event).get("id"))
                    .hasSize(writes.get())
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void writesToTheHomeByDefaultAndUnloads() {
        try (TestPlatform platform = TestPlatform.builder().home(home).start()) {
            platform.assertUnloads(
                    PLUGIN,
                    session -> Events.awaitDelivery(
                            session.execute("CREATE TABLE t AS SELECT 1 AS id; TRUNCATE TABLE t")));
        }
        assertThat(Events.ends(Events.lines(home.resolve("lineage.jsonl")))).hasSize(2);
    }

    @Test
    void refusesToStartWithNowhereToSend() {
        assertRefused(TestPlatform.builder(), "graft.lineage.file or graft.lineage.url");
        assertRefused(
                TestPlatform.builder().config("graft.lineage.url", "127.0.0.1/?key=hunter2"),
                "an http or https address");
        assertRefused(TestPlatform.builder().config("graft.lineage.file", home.resolve("none/events")), "none");
    }

    private static void assertRefused(TestPlatform.Builder builder, String cause) {
        try (TestPlatform platform = builder.start()) {
            assertThatThrownBy(() -> platform.install(PLUGIN))
                    .hasMessageContainingAll("PLUGIN_START_FAILED", cause)
                    .hasMessageNotContaining("hunter2");
        }
    }

    private TestPlatform.Builder posting() {
        return TestPlatform.builder()
                .config("graft.lineage.url", collector.url())
                .config("graft.plugins.startTimeoutMs", 120_000);
    }

    private static void awaitStatus(TestSession session, String row) {
        Events.await(() -> session.rows("SELECT * FROM lineage_status()").equals(List.of(row)));
    }
}
