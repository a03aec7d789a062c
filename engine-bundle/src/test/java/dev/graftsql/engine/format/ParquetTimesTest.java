package dev.graftsql.engine.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calendars and encodings of dates and timestamps in Parquet. */
final class ParquetTimesTest {
    private static final String ANCIENT = "SELECT DATE '1000-01-01' AS d, TIMESTAMP '1000-01-01 01:02:03.000004' AS t";
    private static final String AS_WRITTEN = "1000-01-01|1000-01-01 01:02:03.000004";

    @TempDir
    Path folder;

    private final TestSession session = TestPlatform.shared().session().execute("SET TIME ZONE 'UTC'");

    @Test
    void aFileThatNamesNoCalendarIsReadAsTheOptionsAndSettingsSay() throws IOException {
        session.execute(
                "SET spark.sql.parquet.outputTimestampType=INT96; SET spark.sql.parquet.int96RebaseModeInWrite=LEGACY;"
                        + "SET spark.sql.legacy.parquet.datetimeRebaseModeInWrite=LEGACY");
        Path file = copy(ANCIENT);
        String query = "SELECT * FROM parquet.`" + file + "`";
        session.assertRows(query, AS_WRITTEN);
        removeKeys(file, "parquet-mr version 1.10.1 (build a89df8f)");
        session.assertRows(query, "1000-01-06|1000-01-06 01:02:03.000004");
        session.execute("CREATE TEMPORARY VIEW old USING parquet OPTIONS (path '" + file
                        + "', datetimeRebaseMode 'legacy')")
                .assertRows("SELECT * FROM old WHERE d < '1000-01-02'", "1000-01-01|1000-01-06 01:02:03.000004");
        session.execute(
                        "SET spark.sql.parquet.datetimeRebaseModeInRead=LEGACY; SET spark.sql.legacy.parquet.int96RebaseModeInRead=LEGACY")
                .assertRows(query, AS_WRITTEN);
        session.execute("SET spark.sql.parquet.datetimeRebaseModeInRead=EXCEPTION")
                .assertFails("INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME", query);
    }

    @Test
    void ourOwnFilesAreNeverInDoubt() throws IOException {
        Path file = copy(ANCIENT);
        assertEquals(
                List.of("org.apache.spark.sql.parquet.row.metadata", "org.apache.spark.version"),
                footer(file).key_value_metadata.stream().map(entry -> entry.key).toList());
        removeKeys(file, footer(file).created_by);
        session.execute("SET spark.sql.parquet.datetimeRebaseModeInRead=LEGACY")
                .assertRows("SELECT * FROM '" + file + "'", AS_WRITTEN);
    }

    @Test
    void whatACalendarCannotHoldIsRefused() {
        String target = " TO '" + folder.resolve("a.parquet") + "'";
        session.execute("SET spark.sql.parquet.datetimeRebaseModeInWrite=EXCEPTION")
                .assertFails(
                        "INCONSISTENT_BEHAVIOR_CROSS_VERSION.WRITE_ANCIENT_DATETIME",
                        "COPY (" + ANCIENT + ")" + target);
        session.execute("SET spark.sql.parquet.datetimeRebaseModeInWrite=LEGACY")
                .assertFails("UNSUPPORTED_FEATURE.LOSSY_WRITE", "COPY (SELECT DATE '1582-10-10')" + target);
    }

    @Test
    void theSettingChoosesTheTimestampsTypeAndAHiveTableHasInt96() throws IOException {
        assertEquals(
                ConvertedType.TIMESTAMP_MICROS, footer(copy(ANCIENT)).schema.getLast().converted_type);
        session.execute("SET spark.sql.parquet.outputTimestampType=TIMESTAMP_MILLIS");
        assertEquals(
                ConvertedType.TIMESTAMP_MILLIS, footer(copy(ANCIENT)).schema.getLast().converted_type);
        Path table = folder.resolve("table");
        session.execute("CREATE TABLE int96_times STORED AS PARQUET LOCATION '" + table + "' AS " + ANCIENT)
                .assertRows("SELECT * FROM int96_times WHERE t < '1001-01-01'", AS_WRITTEN);
        session.execute("DROP TABLE int96_times");
        try (Stream<Path> files = Files.list(table)) {
            Path file = files.filter(path -> path.toString().endsWith(".parquet"))
                    .findFirst()
                    .orElseThrow();
            assertEquals(Type.INT96, footer(file).schema.getLast().type);
        }
    }

    private Path copy(String query) {
        Path file = folder.resolve("a.parquet");
        session.execute("COPY (" + query + ") TO '" + file + "'");
        return file;
    }

    private static int footerStart(byte[] file) {
        return file.length
                - 8
                - ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(file.length - 8);
    }

    private static FileMetaData footer(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        return Util.readFileMetaData(new ByteArrayInputStream(bytes, footerStart(bytes), bytes.length));
    }

    private static void removeKeys(Path file, String createdBy) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        var footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer(file).setKey_value_metadata(List.of()).setCreated_by(createdBy), footer);
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write(bytes, 0, footerStart(bytes));
            footer.writeTo(out);
            out.write(ByteBuffer.allocate(4)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(footer.size())
                    .array());
            out.write(bytes, bytes.length - 4, 4);
        }
    }
}
