package dev.graftsql.engine.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever its format and options, a table's file gives back its rows or is refused. */
final class TableValuesTest {
    private static final int CASES = 600;
    private static final Set<String> REFUSALS = Set.of(
            "UNSUPPORTED_FEATURE.LOSSY_WRITE", "UNSUPPORTED_FEATURE.UNESCAPED_DELIMITER", "MALFORMED_CHARACTER_CODING");
    private static final List<String> PIECES = List.of(
            "a", "b", "1", " ", "\t", "\n", "\r", ",", ";", "|", "\"", "'", "\\", "#", "\\N", "NA", "é", "§", "¥", "😀",
            "\uFEFF", "\u0001", "\u0002", "\0", "=");
    private static final List<DataType> ATOMS = List.of(
            AtomicType.STRING,
            AtomicType.STRING,
            AtomicType.STRING,
            AtomicType.INT,
            AtomicType.DOUBLE,
            AtomicType.DATE,
            AtomicType.TIMESTAMP,
            AtomicType.TIMESTAMP_NTZ,
            new DecimalType(20, 10));

    @TempDir
    Path folder;

    private final Random random = new Random(13);
    private int files;

    @Test
    void csv() throws IOException {
        givesBackOrRefuses(
                "csv",
                "sep=\t",
                "sep=||",
                "sep= ",
                "quote='",
                "quote=",
                "escape=\"",
                "escape=",
                "comment=#",
                "header=true",
                "multiLine=true",
                "lineSep=;",
                "lineSep=\r\n",
                "nullValue=NA",
                "emptyValue=b",
                "quoteAll=true",
                "escapeQuotes=false",
                "ignoreLeadingWhiteSpace=true",
                "ignoreTrailingWhiteSpace=true",
                "escapeFormulas=false",
                "encoding=UTF-16",
                "encoding=Shift_JIS",
                "locale=de-DE",
                "dateFormat=yy/M/d",
                "mode=FAILFAST",
                "mode=DROPMALFORMED");
        givesBack("csv", Map.of("multiLine", "true", "lineSep", "\n", "nullValue", "nothing"));
    }

    @Test
    void json() throws IOException {
        givesBackOrRefuses(
                "json",
                "multiLine=true",
                "pretty=true",
                "lineSep=;",
                "ignoreNullFields=false",
                "encoding=ISO-8859-1",
                "allowNonNumericNumbers=false",
                "timestampFormat=yyyy-MM-dd HH:mm:ss",
                "mode=FAILFAST");
        givesBack("json", Map.of());
        givesBack("json", Map.of("multiLine", "true"));
    }

    @Test
    void text() throws IOException {
        givesBackOrRefuses("text", "lineSep=||", "lineSep=\r\n", "encoding=UTF-16LE", "encoding=US-ASCII");
    }

    @Test
    void hiveText() throws IOException {
        givesBackOrRefuses(
                "hive-text",
                "field.delim=,",
                "field.delim=§",
                "field.delim=-2",
                "collection.delim=;",
                "escape.delim=\\",
                "escape.delim=#",
                "serialization.null.format=",
                "serialization.null.format=é",
                "timestamp.formats=yyyy-dd-MM HH:mm:ss",
                "serialization.last.column.takes.rest=true");
    }

    @Test
    void parquet() throws IOException {
        givesBackOrRefuses("parquet", "outputTimestampType=TIMESTAMP_MILLIS");
        givesBack("parquet", Map.of("outputTimestampType", "INT96"));
    }

    private void givesBackOrRefuses(String format, String... choices) throws IOException {
        int written = 0;
        for (int i = 0; i < CASES; i++) {
            Map<String, String> options = new HashMap<>();
            for (int count = random.nextInt(4); count > 0; count--) {
                String[] choice = pick(List.of(choices)).split("=", 2);
                options.put(choice[0], choice[1]);
            }
            written += isWritten(format, options) ? 1 : 0;
        }
        assertTrue(written > CASES / 5 && written < CASES, written + " were written");
    }

    private void givesBack(String format, Map<String, String> options) throws IOException {
        for (int i = 0; i < CASES / 4; i++) {
            assertTrue(isWritten(format, options), "case " + i + " was refused with " + options);
        }
    }

    private boolean isWritten(String format, Map<String, String> given) throws IOException {
        StructType schema = new StructType(IntStream.range(0, format.equals("text") ? 1 : 1 + random.nextInt(3))
                .mapToObj(column -> new StructField("c" + column, typeFor(format)))
                .toList());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            rows.add(schema.types().stream().<@Nullable Object>map(this::value).toList());
        }
        FormatOptions options = FormatOptions.of(given, ZoneId.of("Europe/Berlin"));
        Path file = folder.resolve("file" + files++);
        try {
            TestFiles.write(file, format, schema, rows, options.forTable(given));
        } catch (GraftException refusal) {
            assertTrue(REFUSALS.contains(refusal.condition()), refusal::toString);
            return false;
        }
        assertEquals(rows, TestFiles.rows(TestFiles.open(file, format, schema, options)), schema + " " + given);
        return true;
    }

    private DataType typeFor(String format) {
        if (format.equals("text")) {
            return AtomicType.STRING;
        }
        return !format.equals("csv") && random.nextInt(5) == 0 ? new ArrayType(pick(ATOMS)) : pick(ATOMS);
    }

    private @Nullable Object value(DataType type) {
        if (random.nextInt(5) == 0) {
            return null;
        }
        return switch (type) {
            case ArrayType array ->
                IntStream.range(0, random.nextInt(3))
                        .<@Nullable Object>mapToObj(_ -> value(array.elementType()))
                        .toList();
            case DecimalType _ -> BigDecimal.valueOf(pick(List.of(0L, 1L, Long.MIN_VALUE)), 10);
            case AtomicType.INT -> (long) random.nextInt();
            case AtomicType.DOUBLE -> pick(List.of(-0.0, 0.1, 1e-320, Double.NaN, Double.NEGATIVE_INFINITY));
            case AtomicType.DATE -> pick(List.of(0L, 20_000L, -719_162L, -800_000L, 3_000_000L));
            // The second is in an hour that Berlin repeats, and the third has its local mean time.
            case AtomicType.TIMESTAMP, AtomicType.TIMESTAMP_NTZ ->
                pick(List.of(86_400_000_000L, 1_729_992_600_000_000L, -3_000_000_000_000_001L, 1L, 1000L));
            default ->
                Bytes.of(Stream.generate(() -> pick(PIECES))
                        .limit(random.nextInt(4))
                        .collect(Collectors.joining()));
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
