package dev.graftsql.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.QueryResult;
import dev.graftsql.catalog.CatalogEvent;
import dev.graftsql.catalog.CatalogListener;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.testkit.PluginJar;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Catalogs on a platform of their own: what a home remembers, backends from plugins, admins, and running queries. */
class CatalogHomeTest {
    /** A backend of one map that publishes, as a system property, how many partition records were read. */
    private static final String COUNTING_BACKEND = """
            package counting;
            import dev.graftsql.catalog.*;
            import java.util.*;
            public class Counting implements ExternalCatalogProvider {
                public String name() { return "counting"; }
                public ExternalCatalog open(CatalogConfiguration configuration) {
                    Map<ObjectKey, CatalogObject> all = new java.util.concurrent.ConcurrentHashMap<>();
                    return new ExternalCatalog() {
                        public List<ObjectKey> list(ObjectKind kind, ObjectKey parent) {
                            return all.keySet().stream().filter(key -> key.kind() == kind && Objects.equals(key.parent(), parent)).toList();
                        }
                        public List<CatalogObject> read(List<ObjectKey> keys) {
                            if (keys.get(0).kind() == ObjectKind.PARTITION) {
                                System.setProperty("counting.reads", "" + (Integer.getInteger("counting.reads", 0) + keys.size()));
                            }
                            return keys.stream().map(all::get).filter(Objects::nonNull).toList();
                        }
                        public void apply(List<CatalogChange> changes) {
                            for (CatalogChange change : changes) {
                                if (change.object().key().name().equals("poison")) throw new IllegalStateException("refused");
                                all.remove(change.before().key());
                                if (change.action() != CatalogChange.Action.DROP) all.put(change.object().key(), change.object());
                            }
                        }
                        public boolean isPersistent() { return false; }
                        public void close() {}
                    };
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aHomeRemembersTablesCatalogsAndSwitchesEvenWhenItIsMoved() throws IOException {
        Path home = folder.resolve("home");
        try (TestPlatform platform = TestPlatform.builder().home(home).start()) {
            TestSession session = platform.session().execute("""
                    CREATE TABLE t PARTITIONED BY (p) AS SELECT 1 AS v, 2 AS p; CREATE VIEW v AS SELECT * FROM t;
                    CREATE TEMP VIEW kept AS SELECT * FROM v; CREATE CATALOG side USING file;
                    CREATE TABLE side.default.t AS SELECT 3 AS w;
                    ALTER CATALOG spark_catalog USING file OPTIONS (path 'second') COPY METADATA;
                    INSERT INTO t VALUES (4, 5)""");
            session.assertRows("SELECT sum(v) FROM kept", "5");
        }
        try (TestPlatform platform = TestPlatform.builder()
                .home(Files.move(home, folder.resolve("moved")))
                .start()) {
            platform.session().assertRows("SELECT * FROM v, side.default.t ORDER BY v", "1|2|3", "4|5|3");
        }
    }

    @Test
    void aTemporaryWarehouseGoesUnlessItsTablesWereCopiedToAPersistentCatalog() throws IOException {
        Path location;
        String saved = "file OPTIONS (path '" + folder.resolve("saved") + "')";
        try (TestPlatform platform = TestPlatform.builder().start()) {
            location = locationOf(platform.session().execute("CREATE TABLE t AS SELECT 1 AS a"), "t");
            assertThat(location).exists();
        }
        assertThat(location).doesNotExist();
        try (TestPlatform platform = TestPlatform.builder().start()) {
            location = locationOf(
                    platform.session()
                            .execute("CREATE TABLE t AS SELECT 1 AS a; ALTER CATALOG spark_catalog USING " + saved
                                    + " COPY METADATA"),
                    "t");
        }
        try (TestPlatform platform = TestPlatform.builder().start()) {
            platform.session().execute("CREATE CATALOG saved USING " + saved).assertRows("SELECT * FROM saved.t", "1");
        }
        LocalFiles.deleteTree(location.resolve("../..").normalize());
    }

    @Test
    void aPluginsBackendIsPrunedUpgradedAndHeld() {
        try (TestPlatform platform = TestPlatform.builder().start()) {
            platform.install(PluginJar.osgi("counting", "1.0.0")
                    .extension(COUNTING_BACKEND)
                    .writeTo(folder));
            TestSession session = platform.session().execute("CREATE TABLE poison (a INT)");
            session.assertFails("CATALOG_BACKEND_FAILED", "ALTER CATALOG spark_catalog USING counting COPY METADATA");
            session.execute(
                    "DROP TABLE poison; ALTER CATALOG spark_catalog USING counting; CREATE TABLE t (v INT) PARTITIONED BY (p INT); INSERT INTO t VALUES (1, 77)");
            session.execute(IntStream.range(0, 10_000)
                    .mapToObj(day -> "PARTITION (p = " + day + ")")
                    .collect(Collectors.joining(" ", "ALTER TABLE t ADD IF NOT EXISTS ", "")));
            platform.install(PluginJar.osgi("counting", "2.0.0")
                    .extension(COUNTING_BACKEND)
                    .writeTo(folder));
            System.clearProperty("counting.reads");
            session.assertRows("SELECT v FROM t JOIN range(3) ON v = id WHERE p = 77", "1");
            assertThat(System.clearProperty("counting.reads")).isEqualTo("1");
            assertThat(session.assertFails("PLUGIN_IN_USE", "UNINSTALL PLUGIN counting"))
                    .hasMessageContaining("spark_catalog");
            session.execute("ALTER CATALOG spark_catalog USING in-memory COPY METADATA; UNINSTALL PLUGIN counting");
            assertThat(session.rows("SHOW PARTITIONS t")).hasSize(10_000);
            platform.assertCollected("counting");
        }
    }

    @Test
    void theInMemoryCatalogKeepsItsContentWhenItsBundleIsUpgraded() {
        Path bundle = Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                .filter(path -> path.contains("catalog-memory"))
                .map(Path::of)
                .findFirst()
                .orElseThrow();
        try (TestPlatform platform = TestPlatform.builder().start()) {
            TestSession session = platform.session()
                    .execute("CREATE TABLE t AS SELECT 1 AS a; CREATE CATALOG saved USING file OPTIONS (path '" + folder
                            + "'); CREATE VIEW saved.v AS SELECT a FROM t");
            platform.install(bundle);
            session.execute("INSERT INTO t VALUES (2)").assertRows("SELECT sum(a) FROM saved.v", "3");
            assertThat(session.rows("SHOW PLUGINS")).noneMatch(row -> row.contains("draining"));
        }
    }

    private static Path functionsJar(Path folder) {
        return PluginJar.pf4j("functions", "1.0.0")
                .source("""
                package sample;
                import dev.graftsql.function.SqlFunction;
                import dev.graftsql.type.AtomicType;
                public class Twice implements dev.graftsql.extension.FunctionProvider {
                    public java.util.List<SqlFunction> functions() {
                        return java.util.List.of(SqlFunction.scalar("twice").takes("n", AtomicType.LONG).returnsLong(AtomicType.LONG, row -> 2 * row.getLong(0)));
                    }
                }
                """)
                .source("package sample;\npublic class Old extends org.apache.hadoop.hive.ql.exec.UDF {}")
                .compileOnly("package org.apache.hadoop.hive.ql.exec;\npublic class UDF {}")
                .writeTo(folder);
    }

    @Test
    void aFunctionsJarMovesWithTheHomeOnlyIfItIsInside() throws IOException {
        Path home = folder.toRealPath().resolve("home");
        Path inside = functionsJar(Files.createDirectories(home.resolve("jars")));
        Path outside = Files.copy(inside, folder.resolve("outside.jar"));
        try (TestPlatform platform = TestPlatform.builder().home(home).start()) {
            platform.session()
                    .execute("CREATE FUNCTION near AS 'sample.Twice' USING JAR '" + inside + "'")
                    .execute("CREATE FUNCTION far AS 'sample.Twice' USING JAR '" + outside + "'");
        }
        Path moved =
                Files.move(home, Files.createDirectory(folder.resolve("deeper")).resolve("moved"));
        try (TestPlatform platform = TestPlatform.builder().home(moved).start()) {
            platform.session().assertRows("SELECT near(1), far(2)", "2|4");
        }
    }

    @Test
    void functionsComeFromJarsThatOnlyAdminsMayName() {
        Path jar = functionsJar(folder);
        try (TestPlatform platform =
                TestPlatform.builder().config("graft.admins", "root").start()) {
            TestSession admin = platform.session("root");
            TestSession guest = platform.session("guest");
            String create = "CREATE FUNCTION doubled AS 'sample.Twice' USING JAR '" + jar + "'";
            for (String statement : List.of(
                    create,
                    "ADD JAR '" + jar + "'",
                    "CREATE CATALOG c USING in-memory",
                    "ALTER CATALOG spark_catalog USING in-memory",
                    "DROP CATALOG c")) {
                guest.assertFails("INSUFFICIENT_PRIVILEGES", statement);
            }
            admin.assertFails("CANNOT_LOAD_FUNCTION_CLASS", "CREATE TEMPORARY FUNCTION mine AS 'sample.Twice'");
            admin.execute(create + "; ADD JAR '" + jar + "'; CREATE TEMPORARY FUNCTION mine AS 'sample.Twice'");
            admin.assertRows("SHOW USER FUNCTIONS", "mine", "spark_catalog.default.doubled");
            admin.assertRows("SELECT mine(default.doubled(2))", "8");
            admin.assertFails("INVALID_TEMP_OBJ_REFERENCE", "CREATE VIEW v AS SELECT mine(1) AS a");
            admin.assertFails("UNSUPPORTED_FEATURE.HIVE_UDF", "CREATE FUNCTION old AS 'sample.Old'");
            guest.assertRows("SELECT doubled(21)", "42");
            guest.assertFails("UNRESOLVED_ROUTINE", "SELECT mine(1)");
            admin.execute("DROP FUNCTION doubled; DROP TEMPORARY FUNCTION mine").assertRows("SHOW USER FUNCTIONS");
        }
    }

    @Test
    void aRunningQueryKeepsTheRowsItBeganWith() {
        TestSession session = TestPlatform.shared().session();
        for (String change : List.of(
                "INSERT OVERWRITE running VALUES (0, 0)",
                "TRUNCATE TABLE running",
                "ALTER TABLE running RENAME TO renamed",
                "DROP TABLE running")) {
            session.execute("CREATE TABLE running PARTITIONED BY (p) AS SELECT id, id % 40 AS p FROM range(200)");
            Path location = locationOf(session, "running");
            try (QueryResult result = session.graft()
                    .prepare("SELECT id FROM running UNION ALL SELECT id FROM running WHERE p >= 20")
                    .execute()) {
                session.execute(change + "; DROP TABLE IF EXISTS running; DROP TABLE IF EXISTS renamed");
                assertThat(result.collect()).as(change).hasSize(300);
            }
            assertThat(location).doesNotExist();
        }
    }

    @Test
    void listenersHearBeforeAndAfterAndHarmNothing() {
        List<String> heard = new ArrayList<>();
        TestSession session = TestPlatform.shared().session();
        session.graft()
                .extend(extensions -> extensions.inject(new CatalogListener() {
                    @Override
                    public void beforeChange(CatalogEvent event) {
                        heard.add("before " + event.change());
                        throw new IllegalStateException("ignored");
                    }

                    @Override
                    public void afterChange(CatalogEvent event) {
                        heard.add("after " + event.change().action());
                    }
                }));
        session.execute("CREATE VIEW heard AS SELECT 1 AS a; DROP VIEW heard");
        assertThat(heard)
                .containsExactly(
                        "before CREATE table `default`.`heard`",
                        "after CREATE",
                        "before DROP table `default`.`heard`",
                        "after DROP");
    }

    @Test
    void savingOverATableMayChangeItsColumnsAndPartitions() {
        TestSession session = TestPlatform.shared().session();
        session.graft().sql("SELECT 1 AS a, 2 AS p").write().partitionBy("p").saveAsTable("saved_over");
        session.graft()
                .sql("SELECT 'x' AS b, 3 AS c")
                .write()
                .format("json")
                .mode("overwrite")
                .saveAsTable("saved_over");
        session.graft().sql("SELECT 4 AS c, 'y' AS b").write().mode("append").saveAsTable("saved_over");
        session.assertRows("SELECT * FROM saved_over ORDER BY b", "x|3", "y|4");
        session.execute("DROP TABLE saved_over");
    }

    private static Path locationOf(TestSession session, String table) {
        return session.rows("DESCRIBE EXTENDED " + table).stream()
                .filter(row -> row.startsWith("Location|"))
                .map(row -> Locations.path(row.split("\\|", -1)[1]))
                .findFirst()
                .orElseThrow();
    }
}
