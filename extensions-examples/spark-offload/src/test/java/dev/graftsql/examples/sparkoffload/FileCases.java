package dev.graftsql.examples.sparkoffload;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.error.GraftException;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Spark reads what Graft has put in a metastore's table as Graft does. */
abstract class FileCases {
    private static final List<String> AWKWARD = List.of(
            "", " ", " a ", "\ta\t", "a\nb", "a\r\nb", "a\r", "\n", "a,b", "\"", "a\"b", "\"a\"", " \"a", "\\", "a,\\",
            "\\\"", "a\\\\b,", "#a", "\\N", "\uFEFFa", "é§þ😀", "a|", "\u0001", "\0", "null");
    private static final String TIMES = """
            SELECT d, t, cast(t AS STRING) AS s FROM VALUES (DATE '0001-01-01', TIMESTAMP '0001-01-01 00:00:00.000001'),
              (DATE '1582-10-04', TIMESTAMP '1880-01-02 03:04:05.123456'), (DATE '9999-12-31', TIMESTAMP '2024-01-02 03:04:05.5'),
              (NULL, NULL) AS v(d, t)""";

    private final TestPlatform platform;
    private final TestSession session;
    private static int tables;

    FileCases(RealSpark spark) {
        platform = TestPlatform.builder()
                .plugin(TestPlatform.pluginUnderTest())
                .plugin(Path.of(System.getProperty("graft.root"), "catalog-hive-bundle/target/graft-catalog-hive.jar"))
                .start();
        session = spark.connect(platform.session(), "never")
                .execute("CREATE CATALOG lake USING hive OPTIONS (uris 'thrift://127.0.0.1:" + spark.metastorePort()
                        + "'); USE lake.default; SET TIME ZONE 'Europe/Berlin'");
    }

    @AfterEach
    void close() {
        platform.close();
    }

    @Test
    void awkwardText() {
        assertAll(Stream.of(
                        "(s STRING) USING csv",
                        "(s STRING) USING csv OPTIONS (multiLine true, comment '#')",
                        "(s STRING, t STRING) USING csv OPTIONS (multiLine true, lineSep '\\n', nullValue '\\\\N', header true)",
                        "(s STRING, t STRING) USING csv OPTIONS (sep '\\t', escape '\"', ignoreLeadingWhiteSpace true, ignoreTrailingWhiteSpace true)",
                        "(s STRING, t STRING) USING csv OPTIONS (sep '||', nullValue 'null')",
                        "(s STRING) USING json OPTIONS (multiLine true)",
                        "(s STRING) USING text",
                        "(s STRING, t STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY 'þ'",
                        "(s STRING, t STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '§' ESCAPED BY '\\\\'")
                .map(definition -> () -> insertAndCompare(definition)));
    }

    private void insertAndCompare(String definition) {
        String table = "awkward" + tables++;
        boolean pair = definition.contains("t STRING");
        session.execute("CREATE TABLE " + table + definition);
        List<String> kept = new ArrayList<>();
        List<String> values = new ArrayList<>(List.of("NULL"));
        AWKWARD.forEach(text -> values.add(
                "x'" + HexFormat.of().withUpperCase().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'"));
        for (String value : values) {
            String text = "cast(" + value + " AS STRING)";
            try {
                session.execute("INSERT INTO " + table + " SELECT " + text + (pair ? ", " + text : ""));
                kept.add(pair ? value + "|" + value : value);
            } catch (GraftException refusal) {
                assertTrue(
                        refusal.condition().matches("UNSUPPORTED_FEATURE.(LOSSY_WRITE|UNESCAPED_DELIMITER)"),
                        refusal::toString);
            }
        }
        assertTrue(kept.size() > AWKWARD.size() / 2, definition);
        String shown = "concat('x\\'', hex(%s), '\\'')";
        assertBothRead(
                kept,
                "SELECT " + shown.formatted("s") + (pair ? ", " + shown.formatted("t") : "") + " FROM " + table,
                definition);
    }

    @Test
    void ancientAndPreciseTimes() {
        assertAll(Stream.of(
                        "USING csv",
                        "USING json",
                        "USING parquet",
                        "STORED AS PARQUET",
                        "USING parquet OPTIONS (outputTimestampType 'TIMESTAMP_MICROS')")
                .map(format -> () -> createAndCompareTimes(format)));
    }

    @Test
    void theLegacyCalendar() {
        session.execute(
                "SET spark.sql.parquet.datetimeRebaseModeInWrite=LEGACY; SET spark.sql.parquet.int96RebaseModeInWrite=LEGACY");
        createAndCompareTimes("USING parquet");
        createAndCompareTimes("USING parquet OPTIONS (outputTimestampType 'TIMESTAMP_MICROS')");
    }

    /** Spark refuses ancient values under these modes, unless the file names its calendar. */
    @Test
    void aFileNamesItsCalendar() {
        createAndCompareTimes("USING parquet OPTIONS (datetimeRebaseMode 'EXCEPTION', int96RebaseMode 'EXCEPTION')");
    }

    private void createAndCompareTimes(String format) {
        String table = "times" + tables++;
        session.execute("CREATE TABLE " + table + " " + format + " AS " + TIMES);
        String query = "SELECT unix_date(d), unix_micros(t), s FROM ";
        assertBothRead(session.rows(query + "(" + TIMES + ")"), query + table, format);
    }

    @Test
    void serdeProperties() {
        session.execute("""
                CREATE TABLE serde (t STRING, b STRING, a ARRAY<INT>) ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY ';';
                INSERT INTO serde VALUES ('2/1/2024 3:04', 'true', array(1, 2)), ('1700000000123', 'false', NULL), ('2024-01-02 03:04:05', 'x', NULL)
                """);
        String location = session.rows("DESCRIBE EXTENDED serde").stream()
                .filter(row -> row.startsWith("Location|"))
                .findFirst()
                .orElseThrow()
                .split("\\|", -1)[1];
        session.execute("""
                CREATE EXTERNAL TABLE typed (t TIMESTAMP, b BOOLEAN, a ARRAY<INT>)
                ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES ('colelction.delim' = ';',
                  'timestamp.formats' = 'dd/MM/yyyy HH:mm,millis')
                LOCATION '%s';
                SET TIME ZONE '%s'""".formatted(location, ZoneId.systemDefault()));
        assertBothRead(List.of("[1,2]", "NULL", "NULL"), "SELECT a FROM serde", "collection delimiter");
        assertBothRead(
                List.of("2024-01-02 03:04:00|true", "1700000000123|false", "2024-01-02 03:04:05|NULL"),
                "SELECT if(b = false, string(unix_millis(t)), string(t)), b FROM typed",
                "timestamp.formats");
    }

    private void assertBothRead(List<String> expected, String query, String what) {
        try {
            for (String mode : List.of("never", "always")) {
                session.execute("SET graft.spark.mode=" + mode);
                assertEquals(
                        expected.stream().sorted().toList(),
                        session.rows(query).stream().sorted().toList(),
                        what + ", offloaded " + mode);
            }
        } finally {
            session.execute("SET graft.spark.mode=never");
        }
    }
}
