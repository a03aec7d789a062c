package dev.graftsql.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.testkit.TestSession;
import org.junit.jupiter.api.Test;

/** H2 stands for the databases that the connector knows only through JDBC. */
class OtherDatabaseTest {
    @Test
    void itIsReadAndWrittenWhereThatIsSafe() {
        TestDatabase database =
                new TestDatabase("jdbc:h2:mem:other;DB_CLOSE_DELAY=-1", "ada", "HUNTER2", org.h2.Driver.class);
        try (TestSession session = TestDatabase.platform().session()) {
            session.execute("CREATE CATALOG h2 USING database OPTIONS (" + database.options() + ")");
            session.execute("""
                    CREATE TABLE h2.public.t (id INT, word VARCHAR(5), t TIMESTAMP, d DATE);
                    INSERT INTO h2.public.t VALUES (1, 'a', NULL, NULL), (2, 'b', timestamp_seconds(1), DATE'2024-02-29');
                    INSERT OVERWRITE h2.public.t SELECT id + 1, word, t, d FROM h2.default.t""");
            session.assertRows(
                    "SELECT word, unix_seconds(t), d FROM h2.public.t WHERE id > 2 LIMIT 1", "b|1|2024-02-29");
            assertThat(session.rows("EXPLAIN SELECT id FROM h2.public.t WHERE id > 2 AND word = 'b'")
                            .getFirst())
                    .contains("\"id\" > ?")
                    .doesNotContain("\"word\" =");
            session.assertFails("UNSUPPORTED_FEATURE", "CREATE TABLE h2.public.u AS SELECT 1 id");
            session.assertFails("UNSUPPORTED_FEATURE", "CREATE OR REPLACE TABLE h2.public.t AS SELECT 1 id");
            String odd = database.using("query 'SELECT INTERVAL ''1'' DAY AS span'");
            assertThat(session.assertFails("UNRECOGNIZED_SQL_TYPE", "CREATE TEMPORARY VIEW odd" + odd)
                            .getMessage())
                    .contains("SPAN", "INTERVAL DAY");
            session.execute("DROP CATALOG h2");
        }
    }
}
