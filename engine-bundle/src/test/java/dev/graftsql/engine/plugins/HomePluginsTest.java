package dev.graftsql.engine.plugins;

import static dev.graftsql.engine.plugins.Eventually.becomes;
import static dev.graftsql.engine.plugins.Eventually.notes;
import static dev.graftsql.engine.plugins.Eventually.states;
import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.PluginJar;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The home's plugins folder, and who may change it. Two platforms on one home share nothing but its files. */
class HomePluginsTest {
    private static final String MARK = "SELECT 'early'";

    @TempDir
    Path home;

    @TempDir
    Path folder;

    private TestPlatform.Builder atHome() {
        return TestPlatform.builder().home(home);
    }

    @Test
    void installsReachOtherPlatformsAndOutlastARestart() throws InterruptedException {
        try (TestPlatform one = atHome().start();
                TestPlatform other = atHome().start()) {
            TestSession watcher = other.session();
            one.install(Kind.OSGI.marker("1.0.0").writeTo(folder));
            becomes(List.of("1.0.0"), () -> watcher.rows(MARK));
            one.uninstall("marker");
            becomes(List.of("early"), () -> watcher.rows(MARK));
            one.install(Kind.OSGI.marker("1.0.0").writeTo(folder));
            one.install(Kind.PF4J
                    .marker("2.0.0")
                    .library("package some;\npublic class Library {}")
                    .writeTo(folder));
            becomes(List.of("2.0.0"), () -> watcher.rows(MARK));
        }
        assertThat(home.resolve("plugins").toFile().list()).containsExactly("marker.zip");
        try (TestPlatform restarted = atHome().start()) {
            restarted.session().assertRows(MARK, "2.0.0");
        }
    }

    @Test
    void followsFilesThatPeopleCopyAndDelete() throws Exception {
        byte[] first = Files.readAllBytes(Kind.OSGI.marker("1.0.0").writeTo(folder));
        byte[] second = Files.readAllBytes(Kind.OSGI.marker("2.0.0").writeTo(folder));
        Path file = home.resolve("plugins/any name.jar");
        try (TestPlatform platform = atHome().start()) {
            TestSession session = platform.session();
            Files.write(file, Arrays.copyOf(first, 100));
            becomes(List.of("any name  failed"), () -> states(session));
            Files.write(file, first);
            becomes(List.of("marker 1.0.0 active"), () -> states(session));

            Files.write(file, Arrays.copyOf(second, 100));
            becomes(true, () -> notes(session).contains("not a complete jar"));
            session.assertRows(MARK, "1.0.0");
            Files.write(file, second);
            becomes(List.of("2.0.0"), () -> session.rows(MARK));
            becomes("", () -> notes(session));

            Files.delete(file);
            becomes(List.of(), () -> states(session));
            platform.assertCollected("marker");
        }
    }

    @Test
    void onlyAnAdminsPluginStatementsRunWithoutARequiredPlugin() throws IOException {
        Files.writeString(
                home.resolve("graft.properties"), "\uFEFFgraft.plugins.required = marker\ngraft.admins = ada, bob\n");
        Files.writeString(Files.createDirectories(home.resolve("plugins")).resolve("marker.jar"), "damaged");
        String install = "INSTALL PLUGIN '" + Kind.OSGI.marker("1.0.0").writeTo(folder) + "'";
        try (TestPlatform platform = atHome().start()) {
            TestSession admin = platform.session("bob");
            TestSession user = platform.session("eve");
            assertThat(states(admin)).containsExactly("marker  failed");
            admin.assertFails("REQUIRED_PLUGIN_MISSING", MARK);
            user.assertFails("REQUIRED_PLUGIN_MISSING", "SHOW TABLES");
            user.assertFails("INSUFFICIENT_PRIVILEGES", install);

            admin.execute(install);
            user.assertRows(MARK, "1.0.0");
            user.execute("SET spark.sql.optimizer.excludedRules = Late").assertRows("SELECT 'late'", "1.0.0");
            for (String statement : List.of(
                    "UNINSTALL PLUGIN marker",
                    "CREATE CATALOG mine USING `in-memory`",
                    "ALTER CATALOG spark_catalog USING `in-memory`",
                    "ADD JAR '" + folder.resolve("marker-1.0.0.jar") + "'",
                    "CREATE TEMPORARY FUNCTION f AS 'sample.F' USING JAR '" + folder.resolve("marker-1.0.0.jar")
                            + "'")) {
                user.assertFails("INSUFFICIENT_PRIVILEGES", statement);
            }
            user.assertFails("CANNOT_MODIFY_STATIC_CONFIG", "SET graft.admins = eve");
            user.assertFails("CANNOT_MODIFY_STATIC_CONFIG", "SET graft.plugins.required = other");

            admin.execute("UNINSTALL PLUGIN marker");
            user.assertFails("REQUIRED_PLUGIN_MISSING", MARK);
        }
    }

    /** A check rule that does not start while the home has a file named {@code broken}. */
    private Path guard(Kind kind) {
        return kind.plugin("guard", "1.0.0").extension(Kind.source("""
                public class Guard implements CheckRuleBuilder {
                    public void start(PluginContext context) {
                        if (java.nio.file.Files.exists(context.home().orElseThrow().resolve("broken"))) throw new IllegalStateException();
                    }
                    public java.util.function.Consumer<LogicalPlan> build(SessionContext session) { return _ -> {}; }
                }
                """)).writeTo(folder);
    }

    @Test
    void nothingRunsWhileAGuardIsMissingUntilAnAdminUninstallsIt() throws Exception {
        Files.writeString(home.resolve("graft.properties"), "graft.admins=ada");
        Path guard = guard(Kind.OSGI);
        try (TestPlatform one = atHome().start();
                TestPlatform other = atHome().start()) {
            one.install(guard);
            becomes(List.of("guard 1.0.0 active"), () -> states(other.session("ada")));
            Files.delete(home.resolve("plugins/guard.jar"));
            for (TestPlatform platform : List.of(one, other)) {
                becomes(true, () -> notes(platform.session("ada")).contains("Its file is gone"));
                platform.session("ada").assertFails("REQUIRED_PLUGIN_MISSING", MARK);
            }
        }
        try (TestPlatform one = atHome().start();
                TestPlatform other = atHome().start()) {
            TestSession user = one.session("eve");
            user.assertFails("REQUIRED_PLUGIN_MISSING", MARK);
            user.assertFails("REQUIRED_PLUGIN_MISSING", "SHOW PLUGINS");
            user.assertFails("INSUFFICIENT_PRIVILEGES", "UNINSTALL PLUGIN guard");
            one.session("ada").execute("UNINSTALL PLUGIN guard");
            user.assertRows(MARK, "early");
            becomes(List.of(), () -> states(other.session("ada")));
            other.session("eve").assertRows(MARK, "early");
        }
    }

    @Test
    void aGuardThatIsDamagedOrDoesNotStartStopsAllStatements() throws IOException {
        Path file = Files.copy(
                guard(Kind.PF4J),
                Files.createDirectories(home.resolve("plugins")).resolve("copied.jar"));
        Files.createFile(home.resolve("broken"));
        try (TestPlatform neverStarted = atHome().start()) {
            neverStarted.session().assertFails("REQUIRED_PLUGIN_MISSING", MARK);
        }
        Files.delete(home.resolve("broken"));
        try (TestPlatform mended = atHome().start()) {
            mended.session().assertRows(MARK, "early");
        }
        Files.writeString(file, "damaged");
        try (TestPlatform damaged = atHome().start()) {
            damaged.session().assertFails("REQUIRED_PLUGIN_MISSING", MARK);
            damaged.install(guard(Kind.OSGI));
            damaged.session().assertRows(MARK, "early");
            damaged.uninstall("guard");
            damaged.session().assertRows(MARK, "early");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void filesThatCanHoldSecretsAreTheOwnersAlone() throws IOException {
        Files.writeString(home.resolve("graft.properties"), "db.password=x");
        List<String> files =
                List.of("graft.properties", "catalog/catalogs.properties", "catalog/spark_catalog/catalog.log");
        for (int start = 0; start < 2; start++) {
            try (TestPlatform platform = atHome().start()) {
                platform.session().execute("SHOW TABLES; CREATE CATALOG c" + start + " USING file");
            }
            for (String name : files) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(home.resolve(name))))
                        .as(name)
                        .isEqualTo("rw-------");
                Files.setPosixFilePermissions(home.resolve(name), PosixFilePermissions.fromString("rw-r--r--"));
            }
        }
    }

    @Test
    void aSetBeforeTheInstallDoesNotReachAGuardedSetting() {
        PluginJar plugin = Kind.OSGI.plugin("guarded", "1.0.0").extension(Kind.source("""
                import dev.graftsql.setting.*;
                public class Guarded implements ResolutionRuleBuilder {
                    static final Setting<String> FIXED = Setting.ofString("sample.fixed", "default", "A test.").fixedAtStart();
                    static final Setting<String> ADMINS = Setting.ofString("sample.admins", "default", "A test.").adminsOnly();
                    public List<Setting<?>> settings() { return List.of(FIXED, ADMINS); }
                    public Rule<LogicalPlan> build(SessionContext session) {
                        Literal values = Literal.of(session.settings().get(FIXED) + " " + session.settings().get(ADMINS));
                        return plan -> plan.transformAllExpressions(Literal.class, _ -> values);
                    }
                }
                """));
        try (TestPlatform platform = TestPlatform.builder()
                .config("sample.fixed", "start")
                .config("graft.admins", "ada")
                .start()) {
            TestSession user = platform.session("eve").execute("SET sample.fixed = mine; SET sample.admins = mine");
            platform.install(plugin.writeTo(folder));
            user.assertRows(MARK, "start default");
            user.assertFails("CANNOT_MODIFY_STATIC_CONFIG", "SET sample.fixed = mine");
            user.assertFails("INSUFFICIENT_PRIVILEGES", "SET sample.admins = mine");
            platform.session("ada").execute("SET sample.admins = hers").assertRows(MARK, "start hers");
        }
    }

    @Test
    void aCatalogBundleShadowsTheShippedOneAndKeepsItsContent() {
        Path bundle = Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                .filter(path -> path.endsWith("catalog-memory.jar"))
                .map(Path::of)
                .findFirst()
                .orElseThrow();
        try (TestPlatform platform = TestPlatform.builder().start()) {
            TestSession session = platform.session().execute("CREATE TABLE kept AS SELECT 1 AS n");
            String id = platform.install(bundle);
            session.execute("INSERT INTO kept VALUES (2)");
            platform.install(bundle);
            platform.assertCollected(id);
            platform.uninstall(id);
            platform.assertCollected(id);
            session.assertRows("SELECT * FROM kept", "1", "2");
        }
    }
}
