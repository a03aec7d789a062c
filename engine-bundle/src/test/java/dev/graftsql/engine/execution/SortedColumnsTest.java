package dev.graftsql.engine.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sort keeps each row's values together, whatever their encoding in the file, in memory and on disk. */
class SortedColumnsTest {
    private static final int ROWS = 300_000;

    /** Dictionaries that are alike, that differ between row groups, that outgrow a byte together, and that give way to plain text. */
    private static final String COLUMNS = """
            id, element_at(array('', 'é', NULL, 'x'), CAST(id % 4 + 1 AS INT)) AS few, 'g' || (id DIV 40000 + id % 3) AS drifting,
            'm' || (id DIV 131072) || '-' || id % 200 AS many, if(id < 140000, 'same', 'own ' || id) AS mixed,
            if(id % 9000 = 0, repeat('w', 300), 'n') AS wide, id % 256 - 300 AS one, id % 65536 AS two, id * 14000 AS four,
            if(id % 2 = 0, -9223372036854775808L + id, 9223372036854775807L - id) AS eight""";

    @ParameterizedTest
    @ValueSource(strings = {"1g", "8m"})
    void everyValueStaysWithItsRow(String limit, @TempDir Path folder) {
        try (TestSession session = TestPlatform.shared().session()) {
            String rows = "SELECT " + COLUMNS + " FROM range(" + ROWS + ")";
            Path file = folder.resolve("rows.parquet");
            session.execute("COPY (" + rows + ") TO '" + file + "'");
            List<String> byId = session.rows(rows);
            session.execute("SET graft.memory.limit=" + limit);

            List<String> sorted = session.rows("SELECT * FROM '" + file + "' ORDER BY id % 3 DESC, id % 5, id DESC");

            int at = 0;
            for (int third = 2; third >= 0; third--) {
                for (int fifth = 0; fifth < 5; fifth++) {
                    for (int id = ROWS - 1; id >= 0; id--) {
                        if (id % 3 == third && id % 5 == fifth) {
                            assertThat(sorted.get(at++)).isEqualTo(byId.get(id));
                        }
                    }
                }
            }
            assertThat(sorted).hasSize(ROWS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1g", "8m"})
    void soItDoesInAJoinAndASharedQuery(String limit, @TempDir Path folder) {
        try (TestSession session = TestPlatform.shared().session()) {
            String rows = "SELECT " + COLUMNS + " FROM range(" + ROWS + ")";
            Path file = folder.resolve("rows.parquet");
            session.execute("COPY (" + rows + ") TO '" + file + "'");
            String query = """
                    WITH t AS (SELECT * FROM ? WHERE rand() < 2) SELECT a.*, b.* FROM t a JOIN t b ON a.id = b.id + 1
                    WHERE (a.id + b.id) % 37 = 0 ORDER BY a.id""";
            List<String> expected = session.rows(query.replace("?", "(" + rows + ")"));
            session.execute("SET graft.memory.limit=" + limit);

            assertThat(session.rows(query.replace("?", "'" + file + "'")))
                    .hasSizeGreaterThan(8000)
                    .isEqualTo(expected);
        }
    }
}
