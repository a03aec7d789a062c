package dev.graftsql.examples.sparkoffload;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.graftsql.testkit.TestSession;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark writes the files, and Graft commits them. */
abstract class WriteCases {
    private static final String AWKWARD = """
            SELECT * FROM VALUES (1, 'a,b|"c"\\\\d', 1E-7BD, TIMESTAMP '2024-03-04 05:06:07.8', 'x y'), (NULL, 'é', NULL, NULL, NULL)
            """;
    private static final String NESTED = """
            SELECT array('a:b', NULL, 'c\\nd'), map('k', array(1, 2), 'l', NULL), named_struct('x', 1, 'y', CAST(repeat('z', 99) AS BINARY))
            UNION ALL SELECT array(), NULL, NULL
            """;

    private final RealSpark spark;

    WriteCases(RealSpark spark) {
        this.spark = spark;
    }

    @Test
    void theClusterWritesAndGraftCommits() {
        TestSession session = spark.session("only").execute("""
                CREATE TABLE w PARTITIONED BY (s) AS SELECT s, n FROM p WHERE n > 2;
                INSERT INTO w PARTITION (s = 'x') SELECT 5L
                """);
        session.assertFails("DIVIDE_BY_ZERO", "INSERT OVERWRITE w SELECT 1 / (n - 4), s FROM t");
        spark.session("never").assertRows("SELECT * FROM w", "3|é/ %", "4|NULL", "5|x");
    }

    /** Returns the session, in which the table is {@code name}. */
    private TestSession assertStoresAsGraftDoes(String name, String definition, String query) {
        TestSession local = spark.session("never")
                .execute("CREATE TABLE " + name + " " + definition + "; CREATE TABLE own_" + name + " " + definition);
        // Graft writes a table's text itself.
        TestSession remote = spark.session(definition.contains("parquet") ? "only" : "always");
        assertEquals(
                written(local, "INSERT INTO own_" + name + " " + query),
                written(remote, "INSERT INTO " + name + " " + query));
        local.assertRows(
                "SELECT * FROM " + name, local.rows("SELECT * FROM own_" + name).toArray(String[]::new));
        return remote;
    }

    private static long written(TestSession session, String insert) {
        session.execute(insert);
        return session.graft().history().getLast().rows();
    }

    @Test
    void textFormats() {
        String columns = "(n INT, s STRING, d DECIMAL(9, 8), t TIMESTAMP, p STRING) %s PARTITIONED BY (p)";
        assertStoresAsGraftDoes(
                "as_csv", columns.formatted("USING csv OPTIONS (header true, sep '|', compression 'gzip')"), AWKWARD);
        assertStoresAsGraftDoes("as_json", columns.formatted("USING json OPTIONS (lineSep ';')"), AWKWARD);
        assertStoresAsGraftDoes("as_text", "(s STRING) USING text", "SELECT s FROM t WHERE s IS NOT NULL")
                .assertFails("UNSUPPORTED_FEATURE.LOSSY_WRITE", "INSERT INTO as_text SELECT s FROM t");
        assertStoresAsGraftDoes("as_hive", columns.formatted("STORED AS TEXTFILE"), AWKWARD)
                .assertFails(
                        "UNSUPPORTED_FEATURE.UNESCAPED_DELIMITER",
                        "INSERT INTO as_hive (s) SELECT concat(s, '\\n') FROM t");
        assertStoresAsGraftDoes("as_nested", """
                (a ARRAY<STRING>, m MAP<STRING, ARRAY<INT>>, s STRUCT<x: BIGINT, y: BINARY>) ROW FORMAT DELIMITED
                FIELDS TERMINATED BY ',' ESCAPED BY '\\\\' COLLECTION ITEMS TERMINATED BY ':' NULL DEFINED AS 'nil'
                """, NESTED);
    }

    @Test
    void aDirectoryOfTextIsWrittenAsGraftWritesIt(@TempDir Path folder) {
        String query = " SELECT ' a ', TIMESTAMP_NTZ '2024-03-04 05:06:07.000008', n FROM t";
        for (String format : List.of("USING csv", "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','")) {
            for (String mode : List.of("never", "only")) {
                spark.session(mode)
                        .execute("INSERT OVERWRITE DIRECTORY '" + folder.resolve(mode) + "' " + format + query);
            }
            TestSession local = spark.session("never");
            local.assertRows(
                    "SELECT * FROM csv.`" + folder.resolve("only") + "`",
                    local.rows("SELECT * FROM csv.`" + folder.resolve("never") + "`")
                            .toArray(String[]::new));
        }
    }

    @Test
    void lengthsAreCheckedAndCharIsPadded() {
        TestSession session = assertStoresAsGraftDoes(
                "limited",
                "(v VARCHAR(2), s STRUCT<a: ARRAY<CHAR(2)>, m: MAP<VARCHAR(1), INT>>, c CHAR(3)) USING parquet PARTITIONED BY (c)",
                "SELECT concat(s, '   '), IF(n = 2, NULL, struct(array(s), map(n, n))), n FROM t");
        session.assertFails("EXCEED_LIMIT_LENGTH", "INSERT INTO limited (v) SELECT repeat(s, n + 1) FROM t");
        session.assertFails("EXCEED_LIMIT_LENGTH", "INSERT INTO limited (s) SELECT struct(array(n * 50), NULL) FROM t");
        spark.session("never").assertRows("SELECT count(*) FROM limited", "4");
    }

    @Test
    void notNullIsCheckedOnTheCluster() {
        TestSession session =
                assertStoresAsGraftDoes("required", "(n INT NOT NULL) USING parquet", "SELECT nullif(n, 9) FROM t");
        session.assertFails("NOT_NULL_ASSERT_VIOLATION", "INSERT OVERWRITE required SELECT nullif(n, 2) FROM t");
        spark.session("never").assertRows("SELECT count(*) FROM required", "4");
    }

    @Test
    void singleRowsChangeInGraft() {
        spark.session("always").execute("""
                CREATE TABLE edited PARTITIONED BY (s) AS SELECT n, s FROM t;
                DELETE FROM edited WHERE n = 1;
                UPDATE edited SET n = n * 10 WHERE n IN (SELECT max(n) FROM t);
                MERGE INTO edited e USING (SELECT n + 2 AS n FROM t WHERE n < 3) m ON e.n = m.n
                WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (n, s) VALUES (m.n, 'new')
                """);
        spark.session("only")
                .execute("INSERT OVERWRITE edited SELECT n + 1, s FROM edited")
                .assertFails("SPARK_OFFLOAD.NOT_POSSIBLE", "DELETE FROM edited WHERE n = 3");
        spark.session("never").assertRows("SELECT * FROM edited", "3|a", "41|NULL", "5|new");
    }

    @Test
    void overwritesFromTheTableItselfThatRaceLoseNoChange() {
        TestSession local = spark.session("never").execute("CREATE TABLE raced AS SELECT 0 AS n");
        CompletableFuture<?> other = CompletableFuture.runAsync(
                () -> spark.session("only").execute("INSERT OVERWRITE raced SELECT n + 1 FROM raced"));
        spark.session("only").execute("INSERT OVERWRITE raced SELECT n + 10 FROM raced");
        other.join();
        local.assertRows("SELECT * FROM raced", "11");
    }

    @Test
    void anOverflowHasTheConditionOfAnInsert() {
        TestSession session = assertStoresAsGraftDoes(
                "narrow",
                "(b TINYINT, a ARRAY<DECIMAL(2, 1)>) USING parquet",
                "SELECT n, array(d / 2, double('NaN')) FROM t");
        session.assertFails("CAST_OVERFLOW_IN_TABLE_INSERT", "INSERT INTO narrow (b) SELECT n * 50 FROM t");
        session.assertFails("CAST_OVERFLOW_IN_TABLE_INSERT", "INSERT INTO narrow (a) SELECT array(d) FROM t");
        session.assertFails("CAST_OVERFLOW", "INSERT INTO narrow (b) SELECT tinyint(n * 50) FROM t");
    }
}
