package dev.graftsql.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.error.GraftException;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Random queries give the same rows however they are planned, and no plan adds an error. {@code -Dgraft.seeds=N} tries more. */
class RandomQueriesTest {
    private static final int SEEDS = Integer.getInteger("graft.seeds", 6);
    private static final int QUERIES = 10;
    private static final String UNSUPPORTED = "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY";
    private static final List<String> HAZARDS = List.of(
            "ARITHMETIC_OVERFLOW",
            "NUMERIC_VALUE_OUT_OF_RANGE",
            "DIVIDE_BY_ZERO",
            "CAST_INVALID_INPUT",
            "USER_RAISED_EXCEPTION");

    @TempDir
    static Path folder;

    @TestFactory
    Stream<DynamicTest> optionalRulesChangeNoAnswer() {
        return forEachSeed((queries, session) -> {
            String query = queries.query();
            Optional<List<String>> plain = rows(session.execute("SET spark.sql.optimizer.excludedRules=*"), query);
            assertThat(rows(session.execute("RESET spark.sql.optimizer.excludedRules"), query))
                    .as(query)
                    .isEqualTo(plain);
        });
    }

    @TestFactory
    Stream<DynamicTest> optionalRulesAddNoError() {
        return Stream.of(true, false)
                .flatMap(ansi -> IntStream.range(0, SEEDS)
                        .mapToObj(seed -> DynamicTest.dynamicTest(
                                "seed " + seed + ", ANSI " + ansi, () -> addNoError(seed, ansi))));
    }

    private static void addNoError(int seed, boolean ansi) {
        var queries = new RandomQueries(seed, true);
        String setup = queries.tables(folder.resolve(ansi + "-" + seed)) + "SET spark.sql.ansi.enabled=" + ansi;
        try (TestSession plain = TestPlatform.shared().sessionWith(new WholeJoinInputs());
                TestSession optimized = TestPlatform.shared().sessionWith(new RandomStatistics(seed))) {
            plain.execute(setup + "; SET spark.sql.optimizer.excludedRules=*");
            optimized.execute(setup + "; SET graft.rules.check=true");
            for (int compared = 0; compared < QUERIES; ) {
                String query = queries.query();
                Optional<List<String>> expected = rows(plain, query, HAZARDS);
                if (expected.isPresent()) {
                    assertThat(rows(optimized, query)).as(query).isEqualTo(expected);
                    compared++;
                }
            }
        }
    }

    @TestFactory
    Stream<DynamicTest> aCorrelatedQueryGivesWhatItGivesForEachOuterRowAlone() {
        return forEachSeed((queries, session) -> {
            String query = queries.query(2, List.of("o.a", "o.b"));
            rows(session, "SELECT o.a, o.b, q.* FROM t0 o, LATERAL (" + query + ") q")
                    .ifPresent(together -> {
                        var apart = new ArrayList<String>();
                        for (String outer : session.rows("SELECT a, b FROM t0")) {
                            String[] values = outer.split("\\|", -1);
                            String bound = query.replace("o.a", "CAST(" + values[0] + " AS INT)")
                                    .replace("o.b", "CAST(" + values[1] + " AS INT)");
                            session.rows(bound).forEach(row -> apart.add(outer + "|" + row));
                        }
                        assertThat(together)
                                .as(query)
                                .isEqualTo(apart.stream().sorted().toList());
                    });
        });
    }

    private static Stream<DynamicTest> forEachSeed(BiConsumer<RandomQueries, TestSession> check) {
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    var queries = new RandomQueries(seed, false);
                    try (TestSession session = TestPlatform.shared().sessionWith(new RandomStatistics(seed))) {
                        session.execute("SET graft.rules.check=true;" + queries.tables(folder.resolve("seed" + seed)));
                        for (int i = 0; i < QUERIES; i++) {
                            check.accept(queries, session);
                        }
                    }
                }));
    }

    /** Empty for a correlation that the dialect does not allow. */
    private static Optional<List<String>> rows(TestSession session, String query) {
        return rows(session, query, List.of());
    }

    /** Also empty for an error of one of the given conditions. */
    private static Optional<List<String>> rows(TestSession session, String query, List<String> conditions) {
        try {
            return Optional.of(session.rows(query).stream().sorted().toList());
        } catch (GraftException e) {
            if (e.condition().startsWith(UNSUPPORTED) || conditions.stream().anyMatch(e.condition()::startsWith)) {
                return Optional.empty();
            }
            throw new AssertionError(query, e);
        }
    }
}
