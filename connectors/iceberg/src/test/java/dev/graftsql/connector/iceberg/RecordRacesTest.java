package dev.graftsql.connector.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.error.GraftException;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table of one of Graft's catalogs keeps its files, whatever happens around the change of its record. */
class RecordRacesTest {
    private static final String SWITCH = "ALTER CATALOG spark_catalog USING `in-memory` COPY METADATA";

    @TempDir
    Path home;

    private final Interrupted calls = new Interrupted();
    private TestPlatform platform;
    private TestSession sql;
    private TestSession other;

    @BeforeEach
    void start() {
        open();
        sql.execute("CREATE TABLE t USING iceberg AS SELECT 1 id");
    }

    private void open() {
        platform = Platforms.withoutConnector().home(home).start();
        sql = platform.sessionWith(calls.provider());
        other = platform.sessionWith(new IcebergProvider(), new IcebergSql());
    }

    @AfterEach
    void stop() {
        platform.close();
    }

    @Test
    void aDropThatASwitchToMemoryOvertakesLeavesTheLendersFiles() {
        calls.around("forget", forget -> {
            other.execute(SWITCH);
            forget.run();
        });
        sql.execute("DROP TABLE t").assertFails("TABLE_OR_VIEW_NOT_FOUND", "FROM t");
        stop();
        open();
        sql.assertRows("FROM t", "1");
    }

    @Test
    void aCommitWhoseAnswerIsLostIsFound() {
        aroundCommit(commit -> {
            commit.run();
            throw new GraftException("CATALOG_UNAVAILABLE", "The connection was reset.");
        });
        sql.execute("INSERT INTO t VALUES (2)").assertRows("FROM t", "1", "2");
    }

    @Test
    void aCommitThatMayStillArriveKeepsItsFiles() {
        aroundCommit(_ -> {
            throw new GraftException("CATALOG_UNAVAILABLE", "The request timed out.");
        });
        sql.assertFails("CATALOG_UNAVAILABLE", "INSERT INTO t VALUES (2)");
        sql.assertRows("FROM t", "1");
        sql.assertRows(
                "FROM iceberg.`" + Platforms.filesIn(home, ".metadata.json").getLast() + "`", "1", "2");
    }

    @Test
    void aChangeThatIsMadeTwiceCountsOnce() {
        Consumer<Runnable> twice = change -> {
            change.run();
            change.run();
        };
        aroundCommit(twice);
        sql.execute("INSERT INTO t VALUES (2)").assertRows("FROM t", "1", "2");
        aroundCommit(commit -> {
            commit.run();
            other.execute("INSERT INTO t VALUES (4)");
            commit.run();
        });
        sql.execute("INSERT INTO t VALUES (3)").assertRows("FROM t", "1", "2", "3", "4");
        calls.around("store", twice);
        sql.execute("CREATE TABLE u USING iceberg AS SELECT 5 id").assertRows("FROM u", "5");
    }

    /** A borrowed table's commit changes the lender's record, and then the copy. */
    @Test
    void aCommitKeepsItsFilesThoughTheBorrowedCopyIsGone() {
        other.execute(SWITCH);
        aroundCommit(commit -> {
            commit.run();
            other.execute("DROP TABLE t");
            commit.run();
        });
        sql.assertFails("CATALOG_UNAVAILABLE", "INSERT INTO t VALUES (2)");
        stop();
        open();
        sql.assertRows("FROM t", "1", "2");
    }

    @Test
    void aCreationThatAnotherOvertakesSaysSoAndLeavesNothing() {
        String create = "CREATE TABLE %s u USING iceberg AS SELECT %d id";
        Consumer<Runnable> overtaken = store -> {
            other.execute(create.formatted("", 7));
            store.run();
        };
        calls.around("store", overtaken);
        sql.assertFails("TABLE_OR_VIEW_ALREADY_EXISTS", create.formatted("", 8));
        sql.execute("DROP TABLE u");
        calls.around("store", overtaken);
        sql.execute(create.formatted("IF NOT EXISTS", 8)).assertRows("FROM u", "7");
        sql.execute("DROP TABLE u; DROP TABLE t");
        assertThat(Platforms.filesIn(home, ".parquet")).isEmpty();
    }

    @Test
    void aReplacementDropsNothingThatWasCommittedMeanwhile() {
        aroundCommit(commit -> {
            other.execute("INSERT INTO t VALUES (2); ALTER TABLE t CREATE TAG late");
            commit.run();
        });
        sql.execute("CREATE OR REPLACE TABLE t USING iceberg AS SELECT id * 10 n FROM t");
        sql.assertRows("SELECT n FROM t", "10", "20");
        sql.assertRows("FROM t VERSION AS OF 'late'", "1", "2");
    }

    @Test
    void norWhatWasCommittedAfterItsQueryOpenedTheTable() {
        calls.afterOpening(() -> other.execute("INSERT INTO t VALUES (2)"));
        sql.execute("CREATE OR REPLACE TABLE t USING iceberg AS SELECT id * 10 n FROM t");
        sql.assertRows("SELECT n FROM t", "10", "20");
    }

    /** The pointer is read by the same method, so the commit is the call that finds its metadata file written. */
    private void aroundCommit(Consumer<Runnable> wrapper) {
        int before = Platforms.filesIn(home, ".metadata.json").size();
        calls.around("updatePointer", call -> {
            if (Platforms.filesIn(home, ".metadata.json").size() > before) {
                wrapper.accept(call);
            } else {
                call.run();
                aroundCommit(wrapper);
            }
        });
    }
}
