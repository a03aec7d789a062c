package dev.graftsql.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.graftsql.QueryResult;
import dev.graftsql.Transaction;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.policy.Restriction;
import dev.graftsql.table.RowsChangeable;
import dev.graftsql.table.TableProvider;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What every {@link TableProvider} that creates and writes tables must do, checked through SQL on a real platform. A subclass
 * says how to create one. What a table cannot do it may refuse by name, if it leaves its rows as they were.
 */
public abstract class TableProviderContract {
    private static final String ROWS = """
            SELECT * FROM VALUES (1L, 'apple', 1.5D, true), (2L, 'Apple', -0.25D, false), (3L, 'apple ', NULL, NULL),
              (4L, NULL, 0D, true), (NULL, 'é''; --%', 1e300D, false), (-9223372036854775807L, '', 2D, true) AS v(id, word, x, flag)""";

    private final List<String> created = new ArrayList<>();
    private @Nullable TestSession session;

    /** A platform that has the provider. It is not closed. */
    protected abstract TestPlatform platform();

    /** The words between the name and AS in a CREATE TABLE of this name, such as {@code USING parquet}. */
    protected abstract String clauses(String name);

    /** The full name for a table of this name, which is new. */
    protected String qualify(String name) {
        return name;
    }

    /** Whether its tables are {@link RowsChangeable}. */
    protected boolean changesRows() {
        return false;
    }

    @AfterEach
    final void dropTables() {
        try (TestSession ending = session()) {
            created.forEach(table -> ending.execute("DROP TABLE IF EXISTS " + table));
        }
    }

    @Test
    final void givesBackWhatWasPutIn() {
        String table = create(ROWS);

        assertSameRows("SELECT * FROM %s", table);
        assertSameRows("SELECT word, id FROM %s", table);
        assertSameRows("SELECT count(*) FROM %s", table);
    }

    @Test
    final void filtersMeanWhatTheyMeanInTheEngine() {
        String table = create(ROWS);

        for (String condition : List.of(
                "id = 2",
                "id > 1 AND x <= 0",
                "id IN (1, 4, NULL)",
                "id NOT IN (1, NULL)",
                "id <=> NULL",
                "NOT (id = 1 OR flag)",
                "word = 'apple'",
                "word < 'a'",
                "word LIKE 'a%%'",
                "word = 'é''; --%%'",
                "word IS NULL",
                "id / 2 = 0.5",
                "x = -0.0D")) {
            assertSameRows("SELECT id FROM %s WHERE " + condition, table);
        }
    }

    @Test
    final void aLimitAndAJoinsKeysLoseNoRow() {
        String table = create(ROWS);

        assertSameRows("SELECT count(*) FROM (SELECT * FROM %s LIMIT 2)", table);
        assertSameRows("SELECT id FROM %s WHERE reverse(word) = 'elppA' LIMIT 1", table);
        assertSameRows("SELECT t.word FROM %s t JOIN range(2, 4) r ON t.id = r.id", table);
        assertSameRows("SELECT t.id FROM %s t JOIN VALUES ('apple'), ('pear') AS w(word) ON t.word = w.word", table);
    }

    @Test
    final void namesOfColumnsStayText() {
        String table = create("SELECT 1L AS `a b`, 2L AS `select`, 3L AS `x\"); --`");

        session().assertRows("SELECT `x\"); --`, `a b` FROM " + table + " WHERE `select` = 2", "3|1");
    }

    @Test
    final void aTransactionSeesItsInsertsAndCommitsThemOrNothing() {
        String table = create("SELECT id FROM range(2)");
        String sum = "SELECT sum(id), count(*) FROM " + table + " WHERE id > 0";

        try (Transaction _ = session().graft().begin()) {
            session().execute("INSERT INTO " + table + " VALUES (10), (-1)").assertRows(sum, "11|2");
        }
        try (Transaction transaction = session().graft().begin()) {
            session()
                    .execute("INSERT INTO " + table + " VALUES (20); INSERT INTO " + table + " SELECT max(id) + 1 FROM "
                            + table);
            transaction.commit();
        }

        session().assertRows(sum, "42|3");
    }

    @Test
    final void anInsertAddsItsRowsAndCountsThem() {
        String table = create("SELECT id FROM range(0)");

        try (QueryResult result = session()
                .graft()
                .prepare("INSERT INTO " + table + " SELECT id FROM range(30000)")
                .execute()) {
            assertEquals(30_000, result.updateCount());
        }
        session().assertRows("SELECT count(DISTINCT id), count(*) FROM " + table, "30000|30000");
    }

    @Test
    final void anOverwriteMayReadItsOwnTable() {
        String table = create("SELECT id FROM range(3)");

        session().execute("INSERT OVERWRITE " + table + " SELECT id + 10 FROM " + table + " WHERE id > 0");

        session().assertRows("SELECT * FROM " + table, "11", "12");
    }

    @Test
    final void aWriteThatFailsChangesNothing() {
        String table = create("SELECT 7L AS id");
        String failing = " SELECT 1 DIV (id - 25000) AS id FROM range(30000)";

        session().assertFails("DIVIDE_BY_ZERO", "INSERT INTO " + table + failing);
        session().assertFails("DIVIDE_BY_ZERO", "INSERT OVERWRITE " + table + failing);
        session().assertRows("SELECT * FROM " + table, "7");

        String name = newName();
        session().assertFails("DIVIDE_BY_ZERO", creation(name, failing));
        session().assertFails("TABLE_OR_VIEW_NOT_FOUND", "SELECT * FROM " + qualify(name));
        session().execute(creation(name, "SELECT 1L AS id"));
    }

    @Test
    final void explainingAWriteChangesNothing() {
        String table = create("SELECT 7L AS id");
        String name = newName();

        session().execute("EXPLAIN INSERT OVERWRITE " + table + " VALUES (1); EXPLAIN " + creation(name, ROWS));

        session().assertRows("SELECT * FROM " + table, "7");
        session().execute(creation(name, ROWS));
    }

    @Test
    final void aNameIsTakenUntilItsTableIsDropped() {
        String name = newName();
        session().execute(creation(name, ROWS));

        session().assertFails("TABLE_OR_VIEW_ALREADY_EXISTS", creation(name, ROWS));
        session().execute("DROP TABLE " + qualify(name));
        session().assertFails("TABLE_OR_VIEW_NOT_FOUND", "SELECT * FROM " + qualify(name));
    }

    @Test
    final void readersSeeWholeWritesAndNoneIsLost() throws InterruptedException, ExecutionException {
        String table = create("SELECT id FROM range(0)");
        Callable<Boolean> writer = () -> {
            try (TestSession own = platform().session()) {
                for (int round = 0; round < 4; round++) {
                    own.execute("INSERT INTO " + table + " SELECT id FROM range(3000)");
                    own.assertRows("SELECT count(*) % 3000 FROM " + table, "0");
                }
            }
            return true;
        };

        try (ExecutorService threads = Executors.newFixedThreadPool(3)) {
            for (Future<Boolean> outcome : threads.invokeAll(Collections.nCopies(3, writer))) {
                outcome.get();
            }
        }

        session().assertRows("SELECT count(*) FROM " + table, "36000");
    }

    @Test
    final void aCachedTableSeesAWrite() {
        String table = create("SELECT 1L AS id");

        session().execute("CACHE TABLE " + table + "; INSERT INTO " + table + " VALUES (2)");

        session().assertRows("SELECT * FROM " + table, "1", "2");
    }

    @Test
    final void aPolicyHoldsForItsTableAlone() {
        String table = create(ROWS);
        String other = create("SELECT 'raw' AS word");

        try (TestSession bound = platform().sessionWith(policyOn(table))) {
            bound.assertRows("SELECT id, word FROM " + table + " WHERE id > 0", "1|*", "3|*");
            bound.assertRows("SELECT id FROM " + table + " WHERE word = 'apple'");
            bound.assertRows("SELECT word FROM " + other, "raw");
        }
    }

    @Test
    final void rowsChangeOrTheStatementIsRefused() {
        String table = create("SELECT id, 'old' AS word FROM range(4)");
        List<String> statements = List.of(
                "DELETE FROM " + table + " WHERE id = 0",
                "UPDATE " + table + " SET word = 'set' WHERE id = 1",
                "MERGE INTO " + table + " t USING (SELECT id, 'merged' AS word FROM range(3, 5)) s ON t.id = s.id"
                        + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");

        if (changesRows()) {
            statements.forEach(session()::execute);
            session().assertRows("SELECT * FROM " + table, "1|set", "2|old", "3|merged", "4|merged");
        } else {
            statements.forEach(statement -> session().assertFails("UNSUPPORTED_FEATURE", statement));
            session().assertRows("SELECT count(*) FROM " + table + " WHERE word = 'old'", "4");
        }
    }

    @Test
    final void aChangeSeesThePolicyAndKeepsWhatItHides() {
        assumeTrue(changesRows(), "These tables do not update or delete single rows");
        String table = create("SELECT id, concat('raw', id) AS word, 'a' AS note FROM range(4)");

        try (TestSession bound = platform().sessionWith(policyOn(table))) {
            bound.execute(
                    "DELETE FROM " + table + " WHERE word = 'raw1' OR id > 1; UPDATE " + table + " SET note = word");
            bound.assertFails("UNRESOLVED_COLUMN", "UPDATE " + table + " SET note = `#stored6`");
        }

        session().assertRows("SELECT * FROM " + table, "0|raw0|a", "1|raw1|*", "2|raw2|a");
    }

    /** Shows the odd ids, and masks {@code word}. */
    private static RelationPolicy policyOn(String table) {
        return (relation, session) ->
                !relation.name().isEmpty() && table.endsWith(relation.name().getLast())
                        ? new Restriction(
                                session.parser().parseExpression("id % 2 = 1"),
                                Map.of("word", session.parser().parseExpression("'*'")))
                        : Restriction.NONE;
    }

    private void assertSameRows(String query, String table) {
        List<String> expected = session().rows(query.formatted("(" + ROWS + ")"));
        session().assertRows(query.formatted(table), expected.toArray(String[]::new));
    }

    private String create(String query) {
        String name = newName();
        session().execute(creation(name, query));
        return qualify(name);
    }

    private String creation(String name, String query) {
        return "CREATE TABLE " + qualify(name) + " " + clauses(name) + " AS " + query;
    }

    private String newName() {
        String name = "t" + UUID.randomUUID().toString().replace("-", "");
        created.add(qualify(name));
        return name;
    }

    private TestSession session() {
        if (session == null) {
            session = platform().session();
        }
        return session;
    }
}
