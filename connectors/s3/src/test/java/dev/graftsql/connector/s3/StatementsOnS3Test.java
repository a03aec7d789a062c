package dev.graftsql.connector.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.DataFrameWriter;
import dev.graftsql.DataStreamWriter;
import dev.graftsql.QueryResult;
import dev.graftsql.StreamingQuery;
import dev.graftsql.Trigger;
import dev.graftsql.connector.s3.FaultyProxy.Fault;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = Minio.PROPERTY, matches = ".+")
class StatementsOnS3Test extends OnS3 {
    @Test
    void aStreamReadsNewFilesAndAppendsEachOnce(@TempDir Path checkpoint) throws IOException {
        run("CREATE TABLE arrivals (id BIGINT) USING parquet");
        DataStreamWriter stream = session.graft()
                .readStream()
                .format("json")
                .schema("id BIGINT")
                .load(at("@/inbox"))
                .writeStream()
                .option("checkpointLocation", checkpoint)
                .trigger(Trigger.availableNow());
        Path commit = checkpoint.resolve("commit.properties");
        String earlier = "";
        for (int id = 0; id < 3; id++) {
            earlier = id == 0 ? "" : Files.readString(commit);
            run("COPY (SELECT " + id + " AS id) TO '@/inbox/" + id + ".json'");
            stream.toTable("far.arrivals").awaitTermination();
        }

        // As if the process had died between the table's commit and the checkpoint's.
        Files.writeString(commit, earlier);
        StreamingQuery again = stream.toTable("far.arrivals");
        again.awaitTermination();
        assertThat(again.lastProgress().orElseThrow().batchId()).isEqualTo(2);
        assertRows("TABLE arrivals", "0", "1", "2");
        assertThat(bucket.keys("far/arrivals/_graft_streams")).hasSize(1);
        run("DROP TABLE arrivals");
        assertThat(bucket.keys("far/arrivals")).isEmpty();
    }

    @Test
    void pathsAndGlobsAreRead() throws IOException {
        bucket.put("in/y=1/a b.csv", "n,word\n1,one\n");
        bucket.put("in/y=2/b.csv", "n,word\n2,two\n");
        bucket.put("in/y=2/_hidden.csv", "n,word\n9,no\n");
        assertRows("FROM '@/in' SELECT *", "1|one|1", "2|two|2");
        assertRows("FROM '@/in/*/a*.csv' SELECT n, y", "1|1");
        assertRows("FROM '@/**/{b,c}.csv' SELECT n", "2");
        session.assertRows(at("FROM '@/in/y=2/b.csv' SELECT word").replace("s3:", "s3a:"), "two");
        assertFails("PATH_NOT_FOUND", "FROM '@/in/*.json' SELECT *");
        assertThat(assertFails("FAILED_READ_FILE", "FROM 's3://absent/a.csv' SELECT *"))
                .hasMessageContaining("NoSuchBucket");
        run("SET " + BucketSettings.PREFIX + "secret.key = mistyped");
        assertThat(assertFails("FAILED_READ_FILE", "FROM '@/in/y=2/b.csv' SELECT *"))
                .hasMessageContaining("SignatureDoesNotMatch");
    }

    @Test
    void thePathsOfAQueryAreAskedAboutAtOnce() throws IOException {
        for (String key : List.of("a.csv", "b.csv", "c/part.csv", "d.csv", "e.csv")) {
            bucket.put(key, "1\n");
        }
        run("CREATE TEMPORARY VIEW b USING csv OPTIONS (path '@/b.csv')");
        run("CREATE TEMPORARY VIEW d AS SELECT * FROM csv.`@/d.csv`");
        session.graft().read().csv(at("@/e.csv")).createOrReplaceTempView("e");
        CountDownLatch asked = new CountDownLatch(5);
        AtomicBoolean together = new AtomicBoolean(true);
        bucket.proxy.rule = _ -> {
            asked.countDown();
            try {
                if (!asked.await(1, TimeUnit.MINUTES)) {
                    together.set(false);
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            return FaultyProxy.Fault.NONE;
        };
        assertRows("SELECT (SELECT count(*) FROM b), * FROM csv.`@/a.csv`, csv.`@/c`, d, e", "1|1|1|1|1");
        assertThat(together).isTrue();
    }

    @Test
    void aCopyIsWholeOrAbsentAndIsSeenAtOnce() {
        for (String file : List.of("one.parquet", "one.csv.gz", "one.json")) {
            for (int value = 1; value <= 2; value++) {
                run("COPY (SELECT " + value + " AS n) TO '@/" + file + "'");
                assertRows("FROM '@/" + file + "' SELECT n", String.valueOf(value));
            }
        }
        assertFails("DIVIDE_BY_ZERO", "COPY (SELECT 1 DIV (id - 9000) AS n FROM range(10000)) TO '@/one.json'");
        assertRows("FROM '@/one.json' SELECT n", "2");
        assertFails("INVALID_LOCATION", "COPY (SELECT 1) TO '@/t/.graft/log/a.csv'");
    }

    @Test
    void aDataFrameIsSavedInEveryMode() throws IOException {
        String out = at("@/out");
        Function<String, DataFrameWriter> writer = rows -> session.graft()
                .sql("SELECT * FROM VALUES " + rows + " t(n, p)")
                .write()
                .partitionBy("p");
        writer.apply("(1, 'a b'), (2, 'c/d')").parquet(out);
        assertThatThrownBy(() -> writer.apply("(0, 'x')").parquet(out)).hasMessageContaining("PATH_ALREADY_EXISTS");
        writer.apply("(0, 'x')").mode("ignore").parquet(out);
        writer.apply("(3, 'a b')").mode("append").parquet(out);
        writer.apply("(4, 'c/d')")
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .parquet(out);
        assertRows("SELECT * FROM parquet.`@/out`", "1|a b", "3|a b", "4|c/d");
        assertRows("SELECT * FROM parquet.`@/out/p=a b`", "1", "3");
        writer.apply("(5, 'e')").mode("overwrite").parquet(out);
        assertThat(foldersOfVisibleFiles("out")).containsExactly("p=e/");
        assertThat(bucket.keys("out")).contains("_SUCCESS");
        bucket.put("out/notes.txt", "mine");
        assertFails("UNSUPPORTED_OVERWRITE.PATH", "INSERT OVERWRITE DIRECTORY '@/out' USING parquet SELECT 1");
    }

    @Test
    void aPartitionedTableIsChanged() throws IOException {
        run("CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, id % 3 AS p FROM range(6)");
        run(
                "INSERT INTO t VALUES (6, 0), (7, 7); UPDATE t SET p = 8 WHERE id = 1; DELETE FROM t WHERE id = 2; OPTIMIZE t");
        assertRows("SELECT * FROM t", "0|0", "3|0", "6|0", "4|1", "5|2", "7|7", "1|8");
        assertThat(foldersOfVisibleFiles("far/t")).containsExactly("p=0/", "p=1/", "p=2/", "p=7/", "p=8/");
        run(
                "ALTER TABLE t DROP PARTITION (p = 7); TRUNCATE TABLE t PARTITION (p = 0); INSERT OVERWRITE t PARTITION (p = 1) VALUES (9)");
        run("INSERT INTO t VALUES (10, 7); ANALYZE TABLE t COMPUTE STATISTICS; ALTER TABLE t ADD COLUMN w STRING");
        assertRows("SELECT id, p FROM t", "9|1", "5|2", "10|7", "1|8");
        run("INSERT OVERWRITE t VALUES (1, 'w', 2)");
        assertRows("SHOW PARTITIONS t", "p=2");
        assertFails("UNSUPPORTED_FEATURE.TABLE_OPERATION", "ALTER TABLE t DROP COLUMN w");
        assertFails("UNSUPPORTED_OVERWRITE.PATH", "COPY (SELECT 1) TO '@/far/t/p=2/a.parquet'");
        run("DROP TABLE t");
        assertThat(bucket.keys("far")).isEmpty();
    }

    @Test
    void anExternalTableSharesItsFolderWithOtherPrograms() throws IOException {
        bucket.put("e/p=1/a.csv", "1\n");
        run(
                "CREATE TABLE e (n INT, p INT) USING csv PARTITIONED BY (p) LOCATION '@/e'; MSCK REPAIR TABLE e; INSERT INTO e VALUES (2, 2)");
        assertRows("SELECT * FROM e", "1|1", "2|2");
        run("INSERT OVERWRITE e PARTITION (p = 1) VALUES (3)");
        bucket.put("e/p=1/a.csv", "1\n");
        assertRows("SELECT * FROM e", "1|1", "2|2", "3|1");
        assertFails("LOCATION_ALREADY_EXISTS", "CREATE TABLE f USING csv LOCATION '@/e' AS SELECT 1 n");
        run("DROP TABLE e; CREATE TABLE g USING json LOCATION '@/g' AS SELECT 1 n; INSERT INTO g VALUES (2)");
        assertRows("SELECT * FROM g", "1", "2");
        assertThat(foldersOfVisibleFiles("e")).hasSize(3);
    }

    @Test
    void aTableIsReplacedAndRenamed() throws IOException {
        run(
                "CREATE TABLE t USING parquet AS SELECT 1 n; CREATE OR REPLACE TABLE t USING parquet AS SELECT n + 1 n FROM t");
        run(
                "CREATE OR REPLACE TABLE t USING json AS SELECT n, 'x' w FROM t; CREATE OR REPLACE TABLE t USING parquet AS SELECT w, n FROM t");
        run("ALTER TABLE t RENAME TO u; CREATE TABLE t (n INT) USING parquet; INSERT INTO t VALUES (7)");
        assertRows("SELECT * FROM u, t", "x|2|7");
        run("DROP TABLE t");
        assertRows("SELECT * FROM u", "x|2");
        run("DROP TABLE u");
        assertThat(bucket.keys("far")).isEmpty();
    }

    @Test
    void statementsOutlastABadNetwork() {
        AtomicInteger number = new AtomicInteger();
        Fault[] faults = Fault.values();
        bucket.proxy.delayMillis = 30;
        bucket.proxy.rule = _ -> {
            int turn = number.incrementAndGet();
            Fault fault = faults[turn / 5 % faults.length];
            return turn % 5 != 0 || fault == Fault.DENY ? Fault.NONE : fault;
        };
        run(
                "CREATE TABLE t USING parquet AS SELECT id FROM range(100000); INSERT INTO t VALUES (-1); DELETE FROM t WHERE id > 9");
        assertRows("SELECT count(*), sum(id) FROM t", "11|44");
    }

    @Test
    void aScanTakesFewRequestsAndTheNextOnlyLists() {
        run("""
                INSERT OVERWRITE DIRECTORY '@/wide' USING parquet OPTIONS ('parquet.block.row.count.limit' 100000)
                SELECT xxhash64(id) a, xxhash64(id, 1) b, id c FROM range(400000)""");
        String query = "SELECT count_if(a = xxhash64(c) AND b = xxhash64(c, 1)) FROM parquet.`@/wide`";
        session.assertRows(at("SELECT max(c) FROM parquet.`@/wide` WHERE c < 10"), "9");
        assertThat(bucket.count("bytes=")).isLessThan(6);
        assertRows(query, "400000");
        assertThat(bucket.count("bytes=")).isLessThan(30);
        bucket.proxy.requests.clear();
        assertRows("SELECT count(*) FROM parquet.`@/wide`", "400000");
        assertThat(bucket.proxy.requests).hasSize(3).allMatch(head -> head.contains("list-type"));
    }

    @Test
    void anUpgradeTakesOverUnderAQueryAndIsUnloaded() {
        run("CREATE TABLE t USING parquet AS SELECT xxhash64(id) a FROM range(300000)");
        platform.assertUnloads(TestPlatform.pluginUnderTest(), user -> {
            try (QueryResult running =
                    user.graft().prepare("SELECT a FROM far.t").execute()) {
                long rows = running.next().size();
                platform.install(TestPlatform.pluginUnderTest());
                user.execute("INSERT INTO far.t VALUES (0)");
                for (Batch batch; (batch = running.next()) != null; ) {
                    rows += batch.size();
                }
                assertThat(rows).isEqualTo(300_000);
            }
        });
        assertRows("SELECT count(*) FROM t", "300001");
    }
}
