package dev.graftsql.engine.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.extension.ResolutionRuleBuilder;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.source.ScanFilter;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.Statistics;
import dev.graftsql.source.TableSource;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a connector learns of a query. */
class ScanRequestTest {
    /** The numbers below 5,000. It claims to apply equalities, and then does not, which shows that the engine leaves them to it. */
    private static final class Numbers implements TableSource {
        volatile String asked = "";

        @Override
        public StructType schema() {
            return StructType.of(new StructField("Num", AtomicType.INT, false));
        }

        @Override
        public String description() {
            return "numbers";
        }

        @Override
        public Statistics statistics() {
            return new Statistics(OptionalLong.of(1_000_000), OptionalLong.empty(), Map.of());
        }

        @Override
        public Optional<String> describeScan(ScanRequest request) {
            List<String> conditions = request.filters().stream()
                    .map(filter -> filter.condition().orElseThrow().sql())
                    .toList();
            return Optional.of(conditions + " limit " + request.limit().orElse(-1));
        }

        @Override
        public Source scan(ScanRequest request) {
            asked = describeScan(request).orElseThrow();
            Batch all = Batch.of(
                    request.columns().types(),
                    LongStream.range(0, 5000)
                            .mapToObj(
                                    n -> List.of(n).subList(0, request.columns().size()))
                            .toList());
            ScanRequest rest = request.without(
                    request.filters().stream().filter(Numbers::isEquality).toList());
            return () -> List.of(() -> rest.filter(BatchReader.of(List.of(all))));
        }

        private static boolean isEquality(ScanFilter filter) {
            Expression condition = filter.condition().orElseThrow();
            return condition instanceof Comparison test
                    && test.operator() == Comparison.Operator.EQUAL
                    && test.left() instanceof Attribute;
        }
    }

    private final Numbers numbers = new Numbers();
    private final TestSession session = TestPlatform.shared().sessionWith((ResolutionRuleBuilder) _ -> plan ->
            plan.transformUp(UnresolvedRelation.class, relation -> new Relation(relation.nameParts(), numbers)));

    @AfterEach
    void close() {
        session.close();
    }

    private String askedBy(String sql, String... rows) {
        session.assertRows(sql, rows);
        return numbers.asked;
    }

    @Test
    void conditionsNameTheSourcesColumnsAndHaveNoSubquery() {
        assertThat(askedBy("SELECT num FROM n WHERE NUM > (SELECT int(max(id)) FROM range(4999))", "4999"))
                .isEqualTo("[(Num > 4998)] limit -1");
    }

    @Test
    void anAppliedFilterIsNotAppliedAgain() {
        assertThat(askedBy("SELECT count(*) FROM n WHERE num = 7", "5000")).isEqualTo("[(Num = 7)] limit -1");
    }

    @Test
    void theLimitCountsTheOffsetAndComesAfterTheFilters() {
        assertThat(askedBy("SELECT num + 1 FROM n WHERE num > 9 LIMIT 1 OFFSET 2", "13"))
                .isEqualTo("[(Num > 9)] limit 3");
        assertThat(String.join("\n", session.rows("EXPLAIN SELECT * FROM n WHERE num > 9 LIMIT 4")))
                .contains("pushed: [(Num > 9)] limit 4");
    }

    @Test
    void noLimitPassesAnOperatorThatNeedsMoreRows() {
        assertThat(askedBy("SELECT * FROM n ORDER BY num DESC LIMIT 1", "4999")).endsWith("limit -1");
        assertThat(askedBy("SELECT DISTINCT num < 0 FROM n LIMIT 2", "false")).endsWith("limit -1");
        assertThat(askedBy("SELECT * FROM n WHERE rand() + num > 4999 LIMIT 1", "4999"))
                .endsWith("limit -1");
        assertThat(askedBy("SELECT count(*) FROM (SELECT * FROM n LIMIT 9) JOIN range(7, 20) ON num = id", "2"))
                .isEqualTo("[] limit 9");
    }

    @Test
    void aJoinsKeysAreAListOfTheColumnsTypeOrBounds() {
        assertThat(askedBy("SELECT count(*) FROM n JOIN VALUES 8L, 3L, 8L, NULL, 5000000000L AS v(k) ON num = k", "3"))
                .contains("(Num IN (3, 8))");
        assertThat(askedBy("SELECT count(*) FROM n JOIN range(10, 4011, 2) ON num = id", "2001"))
                .contains("((Num >= 10) AND (Num <= 4010))");
    }
}
