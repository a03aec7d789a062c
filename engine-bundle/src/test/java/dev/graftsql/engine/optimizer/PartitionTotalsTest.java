package dev.graftsql.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionTotalsTest {
    private static final String SORTED = "UNBOUNDED FOLLOWING) AS window";
    private static final String ROWS = """
            (SELECT id, nullif(id % 7, 3) AS k, element_at(array(0d, -0d, 'NaN'::DOUBLE, NULL), CAST(id % 4 + 1 AS INT)) AS d,
            element_at(array('a', 'A', 'é'), CAST(id % 3 + 1 AS INT)) COLLATE UTF8_LCASE AS s, nullif(id % 1000, 0) AS v FROM range(210000))""";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sum(v) OVER ()",
                "sum(v) OVER (), max(id) OVER (PARTITION BY id % 5), row_number() OVER (PARTITION BY k ORDER BY id)",
                "count(v) FILTER (WHERE id > 100) OVER (), avg(v) OVER (PARTITION BY k), median(v) OVER (PARTITION BY k)",
                "count(*) OVER (), min(id) OVER (PARTITION BY d), count(*) OVER (PARTITION BY s, array(k))"
            })
    void aJoinGivesWhatTheSortedWindowGives(String calls) {
        try (TestSession session = TestPlatform.shared().session()) {
            String query = "SELECT * FROM (SELECT id, " + calls + " FROM " + ROWS + ") WHERE id % 101 = 0 ORDER BY id";
            session.execute("SET graft.rules.check=true");
            assertThat(session.rows("EXPLAIN " + query).toString()).doesNotContain(SORTED);
            List<String> joined = session.rows(query);
            session.execute("SET spark.sql.optimizer.excludedRules=JoinPartitionTotals");
            assertThat(session.rows("EXPLAIN " + query).toString()).contains(SORTED);
            assertThat(joined).isEqualTo(session.rows(query));
        }
    }
}
