package dev.graftsql.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each optional rule fires where it should and keeps the answer, and stays still where it must. */
class RulesTest {
    private static final TestSession SESSION = TestPlatform.shared().session();

    @BeforeAll
    static void createTables(@TempDir Path folder) {
        SESSION.execute("""
                CREATE TEMP VIEW t AS VALUES (1, 10), (2, 0), (2, NULL), (NULL, 5), (4, 5) AS v(a, b);
                CREATE TEMP VIEW u AS VALUES (1, 1), (2, 2), (NULL, 3), (5, NULL) AS v(k, v)
                """);
        store(
                folder,
                "sales",
                "SELECT CAST(id % 50 AS INT) shop, CAST(id % 7 AS INT) day, nullif(id % 11, 3) amount FROM range(20000)");
        store(folder, "shops", "SELECT CAST(id AS INT) id, 'town ' || id % 5 town FROM range(60)");
    }

    private static void store(Path folder, String name, String query) {
        Path path = folder.resolve(name);
        SESSION.execute(
                "INSERT OVERWRITE DIRECTORY '%s' USING parquet %s; CREATE TEMP VIEW %s USING parquet OPTIONS (path '%s')"
                        .formatted(path, query, name, path));
    }

    @AfterAll
    static void close() {
        SESSION.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            FoldConstants           | SELECT a + (1 + 2), b + NULL FROM t
            SimplifyConditionals    | SELECT CASE WHEN 1 = 2 THEN a ELSE b END, coalesce(NULL, a, 1, b) FROM t
            SimplifyComparisons     | SELECT 1 < a, a IN (2), a <=> NULL FROM t
            UnwrapCasts             | SELECT a > 1L, a IN (1L, 4L), a = 2.0 FROM t
            SimplifyBooleans        | SELECT NOT (a < 2 OR b >= 5), a = 1 AND TRUE FROM t
            FactorDisjunctions      | SELECT * FROM t, u WHERE a = k AND b = 10 OR a = k AND v = 2
            MergeEqualitiesIntoIn   | SELECT a = 1 OR b = 0 OR a = 4 OR a IN (7, NULL) FROM t
            SimplifyBoundedPlans    | SELECT DISTINCT a, count(*) FROM t GROUP BY a
            SimplifyOuterJoins      | SELECT * FROM t FULL JOIN u ON a = k WHERE v > 1
            ConvertToAntiJoins      | SELECT * FROM t LEFT JOIN u ON a = k WHERE k IS NULL
            PushDownFilters         | SELECT * FROM (SELECT a, max(b) m FROM t GROUP BY a) WHERE a > 1 AND m > 0
            CollapseProjects        | SELECT c * 2 FROM (SELECT a + 1 c FROM t)
            MergeUnions             | SELECT a FROM t UNION ALL SELECT * FROM (SELECT k FROM u UNION ALL SELECT v FROM u)
            PushDownLimits          | SELECT count(*) FROM (SELECT * FROM t LEFT JOIN u ON a = k LIMIT 2)
            RemoveUnseenSorts       | SELECT max(a) FROM (SELECT * FROM t ORDER BY b)
            PropagateEmptyRelations | SELECT * FROM t LEFT JOIN (SELECT * FROM u WHERE 1 = 0) ON a = k
            PruneColumns            | SELECT a FROM (SELECT a, rank() OVER (ORDER BY b) FROM t)
            NarrowInputs            | SELECT a FROM t JOIN u ON a = k WHERE v > 1
            InlineLargeCtes         | WITH p AS (SELECT x.id FROM shops x, shops y) SELECT count(*) FROM p WHERE id IN (SELECT id FROM p WHERE id < 3)
            MergeGlobalAggregates   | SELECT (SELECT sum(amount) FROM sales WHERE day = 1), (SELECT count(DISTINCT shop) FROM sales WHERE day > 9)
            ShareRepeatedAggregates | SELECT * FROM (SELECT shop, sum(amount) s FROM sales GROUP BY 1) x JOIN (SELECT shop, sum(amount) s FROM sales GROUP BY 1) y ON x.s < y.s
            DeriveJoinInputFilters  | SELECT * FROM t JOIN u ON a = 1 AND v = 2 OR a = 2 AND v = 3
            DeriveJoinInputFilters  | SELECT * FROM t JOIN (SELECT * FROM u WHERE k = 1) ON a = k WHERE 10 / b > 0
            InferFiltersFromKeys    | SELECT * FROM t LEFT JOIN u ON a = k WHERE a < 2
            UnshareFailingWork      | WITH g AS (SELECT a, 10 / a x FROM t GROUP BY a) SELECT x, (SELECT count(*) FROM g) FROM g WHERE a = 1
            FilterCtes              | WITH g AS (SELECT a, sum(b) s FROM t GROUP BY a) SELECT * FROM g x, g y WHERE x.a = 1 AND y.a = 4
            ReorderJoins            | SELECT count(*) FROM sales, u, shops WHERE shop = id AND id = v
            ReorderJoins            | SELECT count(*), max(n) FROM (SELECT id, coalesce(amount, id) n FROM sales JOIN shops ON shop = id) JOIN u ON id = v AND n > k
            CascadeGroupingSets     | SELECT shop, day, grouping_id(), count(*), avg(amount), min(amount) FROM sales GROUP BY CUBE (shop, day)
            CascadeGroupingSets     | SELECT shop, day, count(amount) FROM sales WHERE amount <> amount GROUP BY ROLLUP (shop, day)
            AggregateBeforeJoins    | SELECT town, sum(amount), count(*), avg(amount), max(day) FROM sales JOIN shops ON shop = id GROUP BY town
            AggregateBeforeJoins    | SELECT id, count(amount), sum(amount) FROM shops LEFT JOIN sales ON shop = id GROUP BY id
            AggregateBeforeJoins    | SELECT sum(CASE WHEN town = 'town 1' THEN amount END), count(*) FILTER (WHERE id > 7) FROM sales JOIN shops ON shop = id GROUP BY day
            AggregateBeforeJoins    | SELECT * FROM shops WHERE town IN (SELECT town FROM sales JOIN shops ON shop = id)
            SimplifyOuterJoins      | SELECT * FROM t LEFT JOIN u ON a = k WHERE coalesce(v, 0) > 1
            ChooseBuildSides        | SELECT * FROM t WHERE a NOT IN (SELECT day FROM sales WHERE day > 1)
            """)
    void firesAndKeepsTheAnswer(String rule, String query) {
        SESSION.rule(rule).assertSameAnswers(query);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UnshareFailingWork      | WITH g AS (SELECT a, sum(10 / a) x FROM t GROUP BY a) SELECT x, (SELECT max(x) FROM g) FROM g WHERE a = 1
            UnshareFailingWork      | WITH g AS (SELECT a, sum(10 / a) x FROM t GROUP BY a) SELECT p.x, q.x FROM g p, g q WHERE p.a = 1 AND q.a = 2
            UnwrapCasts             | SELECT a > 1.5, a = 3000000000 FROM t
            FactorDisjunctions      | SELECT * FROM t WHERE b <> 0 AND a / b > 1 OR b > 1 AND a / b > 1
            SimplifyOuterJoins      | SELECT * FROM t LEFT JOIN u ON a = k WHERE coalesce(v, 2) > 1
            ConvertToAntiJoins      | SELECT * FROM t LEFT JOIN u ON a = k WHERE v IS NULL
            PushDownFilters         | SELECT * FROM (SELECT * FROM t LIMIT 2) x JOIN (SELECT * FROM u LIMIT 2) y ON a < k
            RemoveUnseenSorts       | SELECT first(a) FROM (SELECT * FROM t ORDER BY b)
            InferFiltersFromKeys    | SELECT * FROM t LEFT JOIN u ON a = k AND k < 2
            FilterCtes              | WITH g AS (SELECT a, sum(b) s FROM t GROUP BY a) SELECT * FROM g x, g y WHERE x.a = 1
            ShareRepeatedAggregates | SELECT * FROM (SELECT shop, count(*) FROM sales GROUP BY 1), (SELECT day, count(*) FROM sales GROUP BY 1)
            AggregateBeforeJoins    | SELECT town, count(DISTINCT amount) FROM sales JOIN shops ON shop = id GROUP BY town
            AggregateBeforeJoins    | SELECT town, sum(1 / amount) FROM sales JOIN shops ON shop = id GROUP BY town
            AggregateBeforeJoins    | SELECT id, count(*) FROM shops LEFT JOIN sales ON shop = id GROUP BY id
            """)
    void staysStill(String rule, String query) {
        SESSION.rule(rule).assertDoesNotFire(query);
    }

    @Test
    void requiredRulesCannotBeExcluded() {
        try (TestSession session = TestPlatform.shared().session()) {
            session.execute("SET spark.sql.optimizer.excludedRules=Decorrelate, some.vendor.FoldConstants");
            session.rule("Decorrelate").assertFires("SELECT 1 IN (SELECT id FROM range(3))");
            assertThat(session.graft().prepare("SELECT 1 + 1").explain().firings())
                    .noneMatch(firing -> firing.rule().equals("FoldConstants"));
        }
    }

    @Test
    void ordersAJoinOfMoreTablesThanOneSearchTakes() {
        String joins = IntStream.range(1, 80)
                .mapToObj(i -> " JOIN range(%d) r%d ON r%d.id = r%d.id".formatted(5 + i % 7, i, i, i / 2))
                .collect(Collectors.joining());
        SESSION.assertRows("SELECT count(*) FROM range(9) r0" + joins, "5");
    }
}
