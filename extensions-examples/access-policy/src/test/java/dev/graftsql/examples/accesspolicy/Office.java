package dev.graftsql.examples.accesspolicy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.GraftSession;
import dev.graftsql.QueryResult;
import dev.graftsql.error.GraftException;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A platform with protected tables, the admin {@code admin}, and {@code bob}, whom every rule binds. Each value that he must
 * not see starts with RAW or HIDDEN. In SQL, {@code $/} stands for the folder of the home, the policy and all data. All of it
 * is in graft.paths.open, so that only the rules keep him from their files.
 */
public final class Office implements AutoCloseable {
    static final String POLICY = """
            {"adminPaths": ["backups"], "rules": [
              {"table": "default.people", "except": ["admin", "carol"],
               "filter": "country = 'DE'", "masks": {"ssn": "concat('***-', right(ssn, 4))"}},
              {"table": "staff", "except": ["admin"], "masks": {"SSN": "'none'", "pay": "'0'", "name": "redact(name, 1)"}},
              {"table": "visits", "except": ["admin"], "filter": "country IN (SELECT country FROM grants WHERE who = current_user())"},
              {"table": "grants", "except": ["admin"]},
              {"table": "spark_catalog.default.vault", "except": ["admin"], "deny": true},
              {"table": "lines", "except": ["admin"], "masks": {"ssn": "'none'"}},
              {"table": "broken", "except": ["admin"], "masks": {"ssn": "'none'"}},
              {"table": "codes", "except": ["admin"], "filter": "id < 3", "masks": {"code": "CAST(code AS INT)"}},
              {"table": "events", "except": ["admin"], "filter": "time < TIMESTAMP '2024-01-01 12:00:00' AND hour(time) < 12"},
              {"table": "twice", "except": ["admin"], "filter": "n > 1", "masks": {"n": "n + 10"}},
              {"table": "twice", "except": ["admin"], "filter": "n < 3", "masks": {"n": "n + 20"}},
              {"table": "misfit", "except": ["admin"], "filter": "absent = 'HIDDEN'"},
              {"table": "hr.reviews", "except": ["admin"], "filter": "false"},
              {"table": "names", "except": ["admin"], "masks": {"name": "upper(name)"}},
              {"table": "future", "except": ["admin"]}]}
            """;

    private static final String TABLES = """
            CREATE TABLE people AS SELECT * FROM VALUES (1, 'Ada', 'RAW-1111', 'DE'), (2, 'Ben', 'RAW-2222', 'DE'),
              (3, 'HIDDEN-Cy', 'RAW-3333', 'HIDDEN-US') AS t(id, name, ssn, country);
            CREATE TABLE staff LOCATION '$/data/staff' AS SELECT 7 AS id, 'RAW李小龙Жé𠮷x' AS name, 'RAW-7777' AS ssn, 900 AS pay;
            CREATE TABLE visits (id INT, country STRING) PARTITIONED BY (country);
            ALTER TABLE visits ADD PARTITION (country = 'HIDDEN-FR') LOCATION '$/apart/fr';
            INSERT INTO visits VALUES (1, 'DE'), (2, 'HIDDEN-US'), (3, 'HIDDEN-FR');
            CREATE TABLE grants AS SELECT 'bob' AS who, 'DE' AS country;
            CREATE TABLE vault AS SELECT 'HIDDEN' AS secret;
            CREATE TABLE lines (name STRING, ssn STRING, n INT) USING csv LOCATION '$/data/lines';
            CREATE TABLE broken (name STRING, ssn STRING, n INT) USING csv OPTIONS (mode 'FAILFAST') LOCATION '$/data/lines';
            CREATE TABLE codes AS SELECT * FROM VALUES (1, '1'), (2, 'RAW'), (3, 'HIDDEN') AS t(id, code);
            CREATE TABLE events (time TIMESTAMP, what STRING) USING csv LOCATION '$/data/events';
            CREATE TABLE twice AS SELECT * FROM VALUES 1, 2, 3 AS t(n);
            CREATE TABLE misfit AS SELECT 'HIDDEN' AS secret;
            CREATE DATABASE hr;
            CREATE TABLE hr.reviews AS SELECT 'HIDDEN' AS verdict;
            CREATE VIEW names AS SELECT name, ssn FROM people;
            ANALYZE TABLE people COMPUTE STATISTICS FOR ALL COLUMNS
            """;

    final Path folder;
    final TestPlatform platform;
    final TestSession admin;

    Office(Path temporary, Consumer<TestPlatform.Builder> extras) throws IOException {
        folder = temporary.toRealPath();
        write("policy.json", POLICY);
        write("data/lines/all.csv", "Ada,RAW-1111,1\nBen,RAW-2222,RAW\n");
        write("data/events/all.csv", "2024-01-01 11:00:00,early\n2024-01-01 13:00:00,HIDDEN\n");
        write("open/one.csv", "n\n1\n");
        TestPlatform.Builder builder = builder(folder);
        extras.accept(builder);
        platform = builder.start();
        platform.install(TestPlatform.pluginUnderTest());
        admin = platform.session("admin").execute(sql(TABLES));
    }

    static TestPlatform.Builder builder(Path folder) {
        return TestPlatform.builder()
                .home(folder.resolve("home"))
                .config("spark.sql.session.timeZone", "UTC")
                .config("graft.admins", "admin")
                .config("graft.plugins.required", "access-policy")
                .config("graft.paths.open", folder)
                .config("graft.policy.file", folder.resolve("policy.json"));
    }

    /** Bob, in a new session. */
    Bob bob() {
        return new Bob(platform.session("bob"));
    }

    String sql(String text) {
        return text.replace("$/", folder + "/");
    }

    void write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), content);
    }

    static void assertClean(Object shown) {
        String text = shown.toString();
        assertFalse(text.contains("RAW") || text.contains("HIDDEN"), text);
    }

    @Override
    public void close() {
        platform.close();
    }

    /** Runs statements, and searches all that comes back: rows, warnings, plans, records, errors and their causes. */
    final class Bob {
        final TestSession session;

        private Bob(TestSession session) {
            this.session = session;
        }

        Bob runs(String script) {
            session.execute(sql(script));
            return this;
        }

        List<String> rows(String text) {
            List<String> rows = new ArrayList<>();
            try (QueryResult result =
                    session.graft().prepare(sql(text)).traceRules().execute()) {
                for (Batch batch = result.next(); batch != null; batch = result.next()) {
                    for (int row = 0; row < batch.size(); row++) {
                        StringJoiner cells = new StringJoiner("|");
                        for (int column = 0; column < result.schema().size(); column++) {
                            cells.add(result.text(
                                    batch.column(column).get(row),
                                    result.schema().field(column).type()));
                        }
                        rows.add(cells.toString());
                    }
                }
                assertClean(List.of(rows, result.schema(), result.warnings(), result.plans(), result.record()));
            } catch (GraftException error) {
                for (Throwable cause = error; cause != null; cause = cause.getCause()) {
                    assertClean(cause);
                }
                throw error;
            }
            return rows.stream().sorted().toList();
        }

        void sees(String text, String... expected) {
            assertEquals(Stream.of(expected).sorted().toList(), rows(text), text);
        }

        GraftException fails(String condition, String text) {
            GraftException error = assertThrows(GraftException.class, () -> rows(text), text);
            assertTrue(error.condition().startsWith(condition), text + " gave " + error.getMessage());
            return error;
        }

        /** A statement a line. */
        void isRefused(String lines) {
            lines.lines().forEach(line -> fails("INSUFFICIENT_PRIVILEGES", line));
        }

        void isRefused(Consumer<GraftSession> work) {
            assertEquals(
                    "INSUFFICIENT_PRIVILEGES",
                    assertThrows(GraftException.class, () -> work.accept(session.graft()))
                            .condition());
        }
    }
}
