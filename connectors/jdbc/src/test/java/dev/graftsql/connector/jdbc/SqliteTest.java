package dev.graftsql.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteTest extends DatabaseCases {
    @TempDir
    Path folder;

    @Override
    TestDatabase database() {
        return TestDatabase.sqlite(folder.resolve("shop.db"));
    }

    @Override
    String caselessText() {
        return "TEXT COLLATE NOCASE";
    }

    @Override
    boolean storesNaN() {
        return false;
    }

    @Override
    String endlessQuery() {
        return "WITH RECURSIVE c(n) AS (SELECT n FROM held UNION ALL SELECT n + 1 FROM c) SELECT n FROM c WHERE n = 1";
    }

    @Test
    void aValueOfAnotherTypeIsAnErrorWithOrWithoutAFilter() {
        database()
                .execute(
                        "CREATE TABLE loose (a INTEGER, b INT, c INTEGER, d DATE, e DATE, f BOOLEAN, g TEXT, h DECIMAL(4, 1), i DATETIME)",
                        "INSERT INTO loose VALUES ('n/a', 3000000000, 1.5, 1700000000, '2024-02-30', 'true', x'41', 1.25, '2024-01-01T00:00:00+02:00')");
        for (String query : List.of("a", "b", "c", "d", "e", "f", "g", "h", "i")) {
            session.assertFails("FAILED_JDBC.VALUE_DOES_NOT_FIT", "SELECT " + query + " FROM db.default.loose");
        }
        for (String condition : List.of("a < 5", "a = 5", "f", "g = 'A'", "d = DATE'2023-11-14'")) {
            session.assertFails(
                    "FAILED_JDBC.VALUE_DOES_NOT_FIT", "SELECT count(*) FROM db.default.loose WHERE " + condition);
        }
    }

    @Test
    void timesAreReadInEachSpelling() {
        database()
                .execute(
                        "CREATE TABLE times (d DATE, t DATETIME, any)",
                        "INSERT INTO times VALUES ('2024-01-02', '2024-01-02T03:04', NULL), ('2024-01-02 00:00:00', '2024-01-02 03:04:00.000', 'text')");
        session.assertRows(
                "SELECT count(*), max(any) FROM db.default.times WHERE d = '2024-01-02' AND t = '2024-01-02 03:04:00'",
                "2|text");
    }

    @Test
    void whatSqliteWouldChangeIsNotWritten() {
        database().execute("CREATE TABLE changing (x REAL, code STRING, amount DECIMAL(30, 2), d DATE)");
        for (String insert : List.of(
                "(x) VALUES (double('nan'))",
                "(code) VALUES ('007')",
                "(amount) VALUES (1234567890123456.78)",
                "(d) VALUES (DATE'+10000-01-01')")) {
            session.assertFails("FAILED_JDBC.VALUE_DOES_NOT_FIT", "INSERT INTO db.default.changing " + insert);
        }
        session.assertFails(
                "UNSUPPORTED_FEATURE",
                "CREATE TABLE lost USING jdbc OPTIONS (url 'jdbc:sqlite::memory:', dbtable 't') AS SELECT 1 id");
    }

    @Test
    void aMistypedPathMakesNoFile() {
        Path wrong = folder.resolve("wrong.db");
        session.assertFails(
                "FAILED_JDBC.CONNECTION",
                "CREATE TEMPORARY VIEW v" + TestDatabase.sqlite(wrong).using("dbtable 't'"));
        assertThat(wrong).doesNotExist();
    }

    @Test
    void aCatalogRefusesWhatItWouldNotKeep() {
        session.execute("CREATE TABLE db.default.t (id INT); USE db; INSERT INTO t VALUES (1)")
                .assertRows("SHOW DATABASES", "default");
        for (String sql : List.of(
                "CREATE VIEW v AS SELECT 1",
                "CREATE DATABASE other",
                "ALTER CATALOG db USING `in-memory` COPY METADATA",
                "CREATE TABLE u (id INT) USING parquet",
                "CREATE TABLE u (id INT DEFAULT 1)",
                "CREATE TABLE u (id INT, p INT) PARTITIONED BY (p)",
                "ALTER TABLE t RENAME TO u",
                "ALTER TABLE t ADD COLUMN x INT",
                "ALTER TABLE t SET TBLPROPERTIES (a = 'b')")) {
            session.assertFails("UNSUPPORTED_FEATURE", sql);
        }
        session.assertFails("INVALID_OPTIONS", "SELECT * FROM t WITH (url = 'jdbc:sqlite::memory:')");
        session.execute("USE spark_catalog");
    }
}
