package dev.graftsql.engine.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.engine.format.cache.FileStamp;
import dev.graftsql.engine.format.parquet.column.ScannedFile;
import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
@Timeout(300)
class CachedPagesTest {
    /** Small and large dictionaries, plain values of each width, and the extremes, most of them with NULLs. */
    private static final String ROWS = """
            SELECT id, nullif(id % 7, 3) AS few, nullif(id * 7919 % 5003, 11) * 1000 AS many, CAST(id * 7919 % 6007 AS INT) AS whole,
            CAST(nullif(id % 5003, 0) / 100 AS DECIMAL(7, 2)) AS price, nullif(id * 31 % 256, 0) - 300 AS small,
            CASE id % 5 WHEN 0 THEN -9223372036854775808L WHEN 1 THEN 9223372036854775807L WHEN 2 THEN NULL ELSE id DIV 2 END AS extreme,
            if(id % 3 = 0, NULL, 9223372036854775807L - id) AS high, element_at(array('', 'é', NULL), CAST(id % 3 + 1 AS INT)) AS word,
            CASE id % 11 WHEN 0 THEN NULL WHEN 1 THEN '' ELSE 'ü' || id END AS text FROM range(150000)""";

    @TempDir
    Path folder;

    @Test
    void anyChoiceOfRowsReadsTheSameFromTheCache() throws Exception {
        try (TestSession session = TestPlatform.shared().session()) {
            Path file = folder.resolve("rows.parquet");
            session.execute("COPY (" + ROWS + ") TO '" + file + "'");
            settled(file);
            for (String filter : List.of(
                    "id % 997 = 0",
                    "id % 9 = 0",
                    "id % 4 > 0 AND id > 140000",
                    "many = 5000",
                    "few IS NULL AND price < 1",
                    "id < 9000",
                    "whole IN (0, 6006, 17)",
                    "price IS NULL OR price > 50",
                    "small = -45",
                    "word = 'é' AND whole < 99",
                    "high IS NULL AND few = 6")) {
                List<String> expected = session.rows("SELECT * FROM (" + ROWS + ") WHERE " + filter);
                for (int read = 0; read < 3; read++) {
                    assertThat(session.rows("SELECT * FROM '" + file + "' WHERE " + filter))
                            .as(filter)
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void aFileThatWasSetAsideIsStillRead() throws Exception {
        Path path = Files.writeString(folder.resolve("a"), "old");
        try (var file = new ScannedFile(LocalStorage.describe(path), settled(path))) {
            Files.move(path, LocalStorage.replaced(path));
            var bytes = new byte[3];
            file.readFully(0, bytes, 0, 3);
            assertThat(bytes).asString(StandardCharsets.UTF_8).isEqualTo("old");
        }
    }

    @Test
    void anotherFileOfTheSameSizeIsNotMixedWithCachedPages() throws Exception {
        Path path = Files.writeString(folder.resolve("a"), "old");
        try (var file = new ScannedFile(LocalStorage.describe(path), settled(path))) {
            Path other = Files.setLastModifiedTime(
                    Files.writeString(folder.resolve("b"), "new"), Files.getLastModifiedTime(path));
            Files.move(other, path, StandardCopyOption.REPLACE_EXISTING);
            assertThatThrownBy(() -> file.readFully(0, new byte[3], 0, 3))
                    .hasMessageContaining("changed while the statement ran");
        }
    }

    private static FileStamp settled(Path file) throws Exception {
        while (FileStamp.of(LocalStorage.describe(file)).isEmpty()) {
            Thread.sleep(10);
        }
        return FileStamp.of(LocalStorage.describe(file)).orElseThrow();
    }
}
