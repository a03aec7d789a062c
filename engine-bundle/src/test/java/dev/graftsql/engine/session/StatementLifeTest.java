package dev.graftsql.engine.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.GraftSession;
import dev.graftsql.PlanView;
import dev.graftsql.QueryRecord;
import dev.graftsql.QueryResult;
import dev.graftsql.Row;
import dev.graftsql.RuleFiring;
import dev.graftsql.SqlStatement;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.UnresolvedAttribute;
import dev.graftsql.extension.TokenCursor;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Range;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a statement ends: at its last row, by an error, a cancel or a timeout, and what listeners then hear. */
class StatementLifeTest {
    private static final String ENDLESS = "SELECT max(id % 7) FROM range(9000000000000000000)";

    private final TestSession session = TestPlatform.shared().session();
    private final GraftSession graft = session.graft();
    private final List<QueryRecord> heard = new CopyOnWriteArrayList<>();

    @BeforeEach
    void listen() {
        graft.extend(extensions -> extensions
                .injectQueryListener(_ -> {
                    throw new IllegalStateException("a listener's own problem");
                })
                .injectQueryListener(heard::add));
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aListenerHearsEachStatementOnceWithWhatItRead() {
        session.execute("CREATE TABLE heard (a INT, b INT, c INT); INSERT INTO heard VALUES (1, 2, 3), (4, 5, 6)");
        session.assertRows("SELECT a FROM heard WHERE b > 2", "4");
        session.execute("DROP TABLE heard");
        assertThat(heard).extracting(QueryRecord::rows).containsExactly(0L, 2L, 1L, 0L);
        assertThat(heard.get(2).reads()).isEqualTo(Map.of("spark_catalog.default.heard", List.of("a", "b")));
        assertThat(heard.get(2).phases().keySet()).containsExactly("parse", "analyze", "optimize", "plan", "execute");
    }

    @Test
    void aResultThatIsDroppedOpenEndsAndOneThatIsKeptDoesNot() {
        String endless = "SELECT id FROM range(9000000000000000000)";
        try (QueryResult kept = graft.prepare(endless).execute()) {
            graft.prepare(endless + " AS dropped").execute().next();
            for (int round = 0; round < 100 && heard.isEmpty(); round++) {
                System.gc();
                graft.prepare("SELECT 1").schema();
            }
            assertThat(heard).extracting(QueryRecord::text).containsExactly(endless + " AS dropped");
            assertThat(kept.next()).isNotNull();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3_000, 300_000})
    void wideRowsComeAFewAtATime(int rows) {
        try (QueryResult result = graft.prepare("SELECT id, concat(id, repeat('x', 100000)) FROM range(" + rows + ")")
                .execute()) {
            for (long next = 0; next < 3_000; ) {
                Batch batch = result.next();
                assertThat(batch.size()).isLessThan(100);
                for (int row = 0; row < batch.size(); row++) {
                    assertThat(batch.column(0).getLong(row)).isEqualTo(next++);
                }
            }
        }
    }

    @Test
    void aTimeoutStopsARunningQuery() {
        try (QueryResult result =
                graft.prepare(ENDLESS).timeout(Duration.ofMillis(50)).execute()) {
            assertThatThrownBy(result::collect).hasMessageStartingWith("[QUERY_TIMEOUT]");
        } catch (GraftException whilePlanning) {
            assertThat(whilePlanning.condition()).isEqualTo("QUERY_TIMEOUT");
        }
        assertThat(heard).extracting(QueryRecord::state).containsExactly(QueryRecord.State.FAILED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT max(a.id + b.id) FROM range(1000000) a JOIN range(1000000000) b ON started(a.id) < b.id",
                "SELECT max(a.id + b.id) FROM range(100000) a JOIN range(1000000000000) b ON a.id % 2 = started(b.id) % 2",
                "SELECT id FROM range(1000000000000) ORDER BY hash(started(id))",
                "SELECT count(*) FROM range(1000000000000) WHERE CAST(started(id) AS STRING) RLIKE '(1|2)+3'",
                "SELECT (repeat('a', 60) || started(id)) RLIKE '^(.*a){40}$' FROM range(1)"
            })
    void aCancelStopsRunningWork(String sql) throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        graft.udf().register("started", AtomicType.LONG, AtomicType.LONG, (Long id) -> {
            running.countDown();
            return id;
        });
        SqlStatement statement = graft.prepare(sql);
        CompletableFuture<List<Row>> rows = CompletableFuture.supplyAsync(() -> {
            try (QueryResult result = statement.execute()) {
                return result.collect();
            }
        });
        running.await();
        statement.cancel();
        assertThatThrownBy(() -> rows.get(1, TimeUnit.MINUTES)).hasMessageContaining("[QUERY_CANCELLED]");
    }

    @Test
    void aCancelDoesNotWaitForAStepThatCannotBeCutShort() throws Exception {
        CountDownLatch entered = new CountDownLatch(1);
        CompletableFuture<Long> release = new CompletableFuture<>();
        graft.udf().register("held", AtomicType.LONG, AtomicType.LONG, (Long _) -> {
            entered.countDown();
            return release.join();
        });
        SqlStatement statement = graft.prepare("SELECT held(max(id)) FROM range(100000)");
        CompletableFuture<List<Row>> rows = CompletableFuture.supplyAsync(() -> {
            try (QueryResult result = statement.execute()) {
                return result.collect();
            }
        });
        entered.await();
        statement.cancel();
        assertThatThrownBy(() -> rows.get(1, TimeUnit.MINUTES)).hasMessageContaining("[QUERY_CANCELLED]");
        release.complete(0L);
    }

    @Test
    void aRuleThatHangsIsLeftBehind() throws Exception {
        CountDownLatch entered = new CountDownLatch(1);
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        graft.extend(extensions -> extensions.injectOptimizerRule(_ -> plan -> {
            if (plan.contains(Range.class)) {
                entered.countDown();
                release.join();
            }
            return plan;
        }));
        SqlStatement statement = graft.prepare("CREATE TABLE never_made AS SELECT * FROM range(3)");
        CompletableFuture<QueryResult> outcome = CompletableFuture.supplyAsync(statement::execute);
        entered.await();
        statement.cancel();
        assertThatThrownBy(outcome::join).hasMessageContaining("[QUERY_CANCELLED]");
        session.assertRows("SELECT 1", "1");
        release.complete(true);
        session.assertFails("TABLE_OR_VIEW_NOT_FOUND", "TABLE never_made");
        assertThat(heard.getFirst().state()).isEqualTo(QueryRecord.State.CANCELLED);
    }

    @Test
    void aResultThatIsCutShortSaysSo() {
        QueryResult result = graft.prepare("SELECT * FROM range(100000000)").execute();
        assertThat(result.next()).isNotNull();
        graft.close();
        assertThatThrownBy(result::next).hasMessageStartingWith("[QUERY_CANCELLED]");
        assertThatThrownBy(() -> graft.sql("SELECT 1")).hasMessageStartingWith("[SESSION_CLOSED]");
    }

    @Test
    void plansAndMetricsOutliveTheResult() {
        QueryResult result = graft.prepare("SELECT id FROM range(10) WHERE id > 1 + 1")
                .traceRules()
                .execute();
        assertThat(result.collect()).hasSize(7);
        result.close();
        assertThat(result.plans().physical().metrics()).containsEntry(PlanView.ROWS, 7L);
        assertThat(result.plans().firings()).extracting(RuleFiring::rule).contains("FoldConstants");
    }

    @Test
    void aParserReadsItsOwnStatementWithTheCursor() {
        graft.extend(extensions -> extensions.injectParser((_, next) -> sql -> {
            TokenCursor tokens = next.tokens(sql);
            if (!tokens.accept("KEEP")) {
                return next.parsePlan(sql);
            }
            Expression condition = tokens.expression();
            tokens.expect("OF");
            LogicalPlan query = tokens.query();
            tokens.expect("INTO");
            List<String> name = tokens.identifier();
            DataType type = tokens.dataType();
            tokens.expect("PLEASE");
            tokens.expectEnd();
            return new Project(
                    List.of(new Alias(new Cast(UnresolvedAttribute.of("id"), type), name.getLast())),
                    new Filter(condition, query));
        }));
        session.assertRows(
                "keep /* odd */ id % 2 = 1 of SELECT * FROM range(4) r WHERE id > 0 INTO a.`b` DOUBLE please;",
                "1.0", "3.0");
        assertThat(session.assertFails("PARSE_SYNTAX_ERROR", "KEEP true FOR SELECT 1")
                        .getMessage())
                .contains("expected OF", "column 11");
    }
}
