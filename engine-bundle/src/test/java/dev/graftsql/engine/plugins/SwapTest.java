package dev.graftsql.engine.plugins;

import static dev.graftsql.engine.plugins.Eventually.becomes;
import static dev.graftsql.engine.plugins.Eventually.notes;
import static dev.graftsql.engine.plugins.Eventually.states;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.graftsql.DataFrame;
import dev.graftsql.PluginControl;
import dev.graftsql.QueryResult;
import dev.graftsql.SqlStatement;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.FunctionProvider;
import dev.graftsql.testkit.PluginJar;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Replacing and removing plugins while sessions use them. */
class SwapTest {
    private static final String MARKS = "SELECT 'early' AS e, 'late' AS l";
    private static TestPlatform platform;

    private final TestSession session = platform.session();

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        platform = TestPlatform.builder().start();
    }

    @AfterAll
    static void stop() {
        platform.close();
    }

    @AfterEach
    void everyPluginUnloadsWhileItsSessionLives() {
        for (PluginControl.Plugin plugin : session.graft().plugins().list()) {
            if (plugin.state().equals("active")) {
                session.graft().plugins().uninstall(plugin.id());
                platform.assertCollected(plugin.id());
            }
        }
        session.close();
    }

    private void install(PluginJar plugin) {
        session.graft().plugins().install(plugin.writeTo(folder));
    }

    /** The rule leaves what Felix does when the plugin's thread loses a race to load a class of the engine. */
    @ParameterizedTest
    @EnumSource
    void anEndedThreadThatFelixKeepsPinsNoPlugin(Kind kind) {
        Path plugin = kind.plugin("racer", "1.0.0")
                .extension(Kind.rule("Racer", """
                try {
                    Thread loser = Thread.ofPlatform().start(() -> {});
                    loser.join();
                    ClassLoader engine = session.getClass().getClassLoader();
                    var locks = engine.getClass().getDeclaredField("m_classLocks");
                    locks.setAccessible(true);
                    var put = java.util.Map.class.getMethod("put", Object.class, Object.class);
                    put.invoke(locks.get(engine), session.getClass().getName(), loser);
                    return plan;
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
                """, ""))
                .writeTo(folder);
        platform.assertUnloads(plugin, racing -> racing.assertRows("SELECT id FROM range(1)", "0"));
    }

    @ParameterizedTest
    @EnumSource
    void aPluginIsListedWithWhatItAdds(Kind kind) {
        install(kind.plugin("marker", "1.0.0")
                .header(kind == Kind.OSGI ? "Bundle-Description" : "Plugin-Description", "Greets, and más.")
                .extension(Kind.function("Hello", "\"\""))
                .extension(Kind.source("""
                        import dev.graftsql.setting.Setting;
                        public class Greetings implements ParserBuilder {
                            public StatementParser build(SessionContext session, Parser next) { return next::parsePlan; }
                            public List<String> statements() { return List.of("SHOW GREETINGS", "GREET"); }
                            public List<Setting<?>> settings() {
                                return List.of(Setting.ofString("acme.word", "", "A."), Setting.ofString("acme.key", "", "B."));
                            }
                        }
                        """)));
        assertThat(session.graft().plugins().list())
                .filteredOn(plugin -> plugin.state().equals("active"))
                .containsExactly(new PluginControl.Plugin(
                        "marker",
                        "1.0.0",
                        kind.name().toLowerCase(Locale.ROOT),
                        "active",
                        "FunctionProvider Functions, ParserBuilder Greetings",
                        null,
                        "Greets, and más.",
                        List.of("GREET", "SHOW GREETINGS"),
                        List.of("hello"),
                        List.of("acme.key", "acme.word")));
    }

    @ParameterizedTest
    @EnumSource
    void whatOutlivesAStatementFollowsTheNewRules(Kind kind) {
        install(kind.marker("1.0.0"));
        session.assertRows(
                "SHOW PLUGINS",
                "marker|1.0.0|" + kind.name().toLowerCase(Locale.ROOT)
                        + "|active|OptimizerRuleBuilder Late, ResolutionRuleBuilder Early|NULL|(empty)|(empty)|(empty)|(empty)");
        session.execute("CREATE TEMPORARY VIEW marks AS " + MARKS + "; CACHE TABLE cached AS " + MARKS);
        DataFrame frame = session.graft().sql(MARKS);
        SqlStatement prepared = session.graft().prepare(MARKS);
        session.assertRows("SELECT * FROM cached", "1.0.0|1.0.0");
        assertThat(frame.collect().getFirst().getString(0)).isEqualTo("1.0.0");

        install(kind.marker("2.0.0"));
        session.assertRows("SELECT * FROM marks", "2.0.0|2.0.0");
        session.assertRows("SELECT * FROM cached", "2.0.0|2.0.0");
        assertThat(frame.collect().getFirst().getString(0)).isEqualTo("2.0.0");
        try (QueryResult result = prepared.execute()) {
            assertThat(result.collect().getFirst().getString(1)).isEqualTo("2.0.0");
        }
        platform.assertCollected("marker");

        session.execute("UNINSTALL PLUGIN marker").assertRows("SELECT * FROM cached", "early|late");
        platform.assertCollected("marker");
        assertThat(frame.collect().getFirst().getString(0)).isEqualTo("early");
    }

    @ParameterizedTest
    @EnumSource
    void anOpenResultFinishesOnItsOwnVersion(Kind kind) {
        install(versionFunction(kind, "1.0.0"));
        QueryResult open =
                session.graft().prepare("SELECT tag(id) FROM range(200000)").execute();
        install(versionFunction(kind, "2.0.0"));

        assertThat(states(session)).containsExactly("tagger 2.0.0 active", "tagger 1.0.0 draining");
        session.assertRows("SELECT tag(0)", "2.0.0");
        assertThat(open.collect().stream().map(row -> row.getString(0)).distinct())
                .containsExactly("1.0.0");
        open.close();
        assertThat(states(session)).containsExactly("tagger 2.0.0 active");
        platform.assertCollected("tagger");
        assertThat(open.record()).isNotNull();
    }

    private static PluginJar versionFunction(Kind kind, String version) {
        return kind.plugin("tagger", version).extension(Kind.source("""
                public class Tags implements FunctionProvider {
                    public List<SqlFunction> functions() {
                        return List.of(SqlFunction.scalar("tag").help("The version.").takes("n", AtomicType.LONG)
                                .returns(AtomicType.STRING, row -> "%s"));
                    }
                }
                """.formatted(version)));
    }

    @Test
    void theSameVersionAndTheOtherKindReplaceItToo() {
        install(Kind.OSGI.plugin("word", "1.0.0").extension(Kind.function("word", "\"one\"")));
        install(Kind.OSGI.plugin("word", "1.0.0").extension(Kind.function("word", "\"two\"")));
        session.assertRows("SELECT word()", "two");
        install(Kind.PF4J.plugin("word", "1.0.0").extension(Kind.function("word", "\"three\"")));
        session.assertRows("SELECT word()", "three");
        assertThat(states(session)).containsExactly("word 1.0.0 active");
    }

    @Test
    void pluginsKeepClashingVersionsOfALibraryApart() {
        for (String id : List.of("osgi1", "osgi2", "pf4j1", "pf4j2")) {
            install((id.startsWith("osgi") ? Kind.OSGI : Kind.PF4J)
                    .plugin(id, "1.0.0")
                    .library("package shared;\npublic class Library { public static String owner() { return \"" + id
                            + "\"; } }")
                    .header("Export-Package", "shared")
                    .header("DynamicImport-Package", "shared")
                    .extension(Kind.function(id, "shared.Library.owner()")));
        }
        session.assertRows("SELECT osgi1(), osgi2(), pf4j1(), pf4j2()", "osgi1|osgi2|pf4j1|pf4j2");
    }

    @ParameterizedTest
    @EnumSource
    void aPluginSeesNothingOfTheHostButTheApi(Kind kind) {
        install(kind.plugin("probe", "1.0.0")
                .header("DynamicImport-Package", "*")
                .source(Kind.source("""
                        public class Probe {
                            static boolean sees(String name) {
                                try { return Class.forName(name) != null; } catch (ClassNotFoundException e) { return false; }
                            }
                        }
                        """))
                .extension(Kind.function("probe", """
                        java.util.stream.Stream.of("dev.graftsql.GraftSession", "org.slf4j.Logger", "java.sql.Driver",
                                "dev.graftsql.internal.Engine", "dev.graftsql.runtime.FelixRuntime",
                                "dev.graftsql.engine.rule.RuleExecutor", "org.junit.jupiter.api.Test")
                            .filter(Probe::sees).toList().toString()
                        """)));
        session.assertRows("SELECT probe()", "[dev.graftsql.GraftSession, org.slf4j.Logger, java.sql.Driver]");
    }

    @Test
    void orderIsDeclaredAndNeverThatOfInstalling() {
        install(Kind.PF4J.plugin("c", "1.0.0").extension(Kind.idleRule("OrderC", "")));
        install(Kind.OSGI
                .plugin("a", "1.0.0")
                .extension(Kind.idleRule(
                        "OrderA", "public List<String> after() { return List.of(\"OrderC\", \"Absent\"); }")));
        install(Kind.OSGI
                .plugin("b", "1.0.0")
                .extension(Kind.idleRule("OrderB", "public List<String> before() { return List.of(\"OrderC\"); }")));
        List<String> order = session.rows("SHOW RULES").stream()
                .filter(row -> row.matches(".*\\|Order[ABC]\\|.*"))
                .map(row -> row.substring(row.lastIndexOf('|') + 1))
                .distinct()
                .toList();
        assertThat(order).containsExactly("b", "c", "a");
    }

    @Test
    void aPf4jPluginHasItsLifeCycleAndMayListServices() throws InterruptedException {
        install(Kind.PF4J
                .plugin("cycle", "1.0.0")
                .header("Plugin-Class", "sample.Life")
                .source(Kind.source("""
                        public class Life extends org.pf4j.Plugin {
                            public void start() { System.setProperty("sample.life", "started"); }
                            public void stop() { System.clearProperty("sample.life"); }
                        }
                        """))
                .source(Kind.function("life", "System.getProperty(\"sample.life\")"))
                .resource(
                        "META-INF/services/" + FunctionProvider.class.getName(),
                        "sample.Functions # a comment\n".getBytes(StandardCharsets.UTF_8)));
        session.assertRows("SELECT life()", "started");
        session.execute("UNINSTALL PLUGIN cycle");
        becomes(true, () -> System.getProperty("sample.life") == null);
    }

    @ParameterizedTest
    @EnumSource
    void aPluginCanBeUninstalledWhileItsRuleHangs(Kind kind) throws Exception {
        install(kind.plugin("stuck", "1.0.0")
                .extension(Kind.rule("Stuck", Kind.hangWhile("sample.rule") + "return plan;", "")));
        System.setProperty("sample.rule", "");
        CompletableFuture<List<String>> hanging = CompletableFuture.supplyAsync(() -> session.rows("SELECT 1"));
        try {
            becomes(true, () -> System.getProperty("sample.rule.reached") != null);
            session.execute("UNINSTALL PLUGIN stuck").assertRows("SELECT 2", "2");
            assertThat(states(session)).containsExactly("stuck 1.0.0 draining");
        } finally {
            System.clearProperty("sample.rule");
            System.clearProperty("sample.rule.reached");
        }
        assertThat(hanging.get()).containsExactly("1");
        platform.assertCollected("stuck");
    }

    @Test
    void showPluginsTellsOfAPluginThatStaysPinned() throws InterruptedException {
        System.setProperty("sample.thread", "");
        try {
            install(Kind.OSGI
                    .plugin("leaky", "1.0.0")
                    .extension(Kind.idleRule(
                            "Leaky",
                            "public void start(PluginContext context) { Thread.ofPlatform().daemon().start(() -> {"
                                    + Kind.hangWhile("sample.thread") + "}); }")));
            session.execute("UNINSTALL PLUGIN leaky");
            becomes(true, () -> notes(session).startsWith("pinned"));
        } finally {
            System.clearProperty("sample.thread");
        }
        platform.assertCollected("leaky");
        assertThat(states(session)).isEmpty();
    }

    @Test
    void aBrokenRuleFailsOneStatementInItsOwnName() {
        install(Kind.OSGI.plugin("faulty", "1.0.0").extension(Kind.rule("Faulty", """
                return switch (session.settings().get("fault").orElse("")) {
                    case "exception" -> throw new IllegalStateException("boom") {};
                    case "error" -> throw new OutOfMemoryError("boom");
                    case "recursion" -> build(session).apply(plan);
                    case "null" -> null;
                    case "unresolved" -> new UnresolvedRelation(List.of("nowhere"));
                    case "columns" -> LocalRelation.oneRow();
                    case "restless" -> new Filter(new Not(new IsNull(plan.output().getFirst())), new Distinct(plan));
                    default -> plan;
                };
                """, "")));
        for (String fault : List.of("exception", "error", "recursion", "null", "unresolved", "columns", "restless")) {
            session.execute("SET fault = " + fault);
            GraftException error =
                    assertThrows(GraftException.class, () -> session.rows("SELECT id FROM range(3)"), fault);
            assertThat(error.getMessage())
                    .as(fault)
                    .contains("Faulty", "faulty")
                    .doesNotContain("INTERNAL_ERROR");
            session.execute("RESET fault").assertRows("SELECT 1", "1");
        }
    }

    @Test
    void thePluginStatementsNeverPassThroughPlugins() {
        install(Kind.PF4J.plugin("jammer", "1.0.0").extension(Kind.source("""
                public class Jammer implements ParserBuilder {
                    public StatementParser build(SessionContext session, Parser next) {
                        throw new IllegalStateException("jammed");
                    }
                }
                """)));
        assertThat(assertThrows(GraftException.class, () -> session.rows("SELECT 1")))
                .hasMessageContainingAll("jammer", "Jammer", "jammed");
        assertThat(session.rows("/* a comment */ show plugins;")).hasSize(1);
        session.execute("UNINSTALL PLUGIN jammer").assertRows("SELECT 1", "1");
        platform.assertCollected("jammer");
    }
}
