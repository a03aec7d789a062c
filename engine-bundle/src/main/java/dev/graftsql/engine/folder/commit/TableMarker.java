package dev.graftsql.engine.folder.commit;

import dev.graftsql.error.GraftException;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.slf4j.LoggerFactory;

/**
 * Says, in the control folder, that a folder is a managed table's.
 *
 * @param table its database and name, with a dot between
 * @param home the home whose own catalog has the table, if the folder is outside it; else empty. A copy of that home has
 *     the table too, and must leave its files alone
 */
public record TableMarker(String table, String home) {
    static final String FILE = "table";
    private static final String VERSION = "1";

    /** The marker of a folder, unless its table has been dropped. */
    public static Optional<TableMarker> of(Path folder) {
        Path control = folder.resolve(TableFiles.CONTROL_FOLDER);
        if (!Files.exists(control.resolve(FILE)) || Files.exists(control.resolve(ControlFolder.ABANDONED))) {
            return Optional.empty();
        }
        Properties fields = new Properties();
        try (Reader text = Files.newBufferedReader(control.resolve(FILE))) {
            fields.load(text);
        } catch (NoSuchFileException dropped) {
            return Optional.empty();
        } catch (IOException e) {
            throw new GraftException("FAILED_READ_FILE", "Cannot read " + control.resolve(FILE) + ": " + e, e);
        }
        if (!VERSION.equals(fields.getProperty("version"))) {
            throw new GraftException(
                    "INVALID_TABLE_JOURNAL", control.resolve(FILE) + " is not a marker of version " + VERSION + ".");
        }
        return Optional.of(new TableMarker(fields.getProperty("table", ""), fields.getProperty("home", "")));
    }

    /** Under the table's lock. */
    public void write(Path folder, Transaction transaction) {
        Properties fields = new Properties();
        fields.putAll(Map.of("version", VERSION, "table", table, "home", home));
        Path draft = transaction.newFile();
        try {
            try (Writer text = Files.newBufferedWriter(draft)) {
                fields.store(text, null);
            }
            transaction.sync(List.of(draft));
            Files.move(draft, fileOf(folder), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw TableFiles.failure(folder, e);
        }
    }

    /** For a folder that its table has left, and whose files stay. */
    public static void remove(Path folder) {
        try {
            Files.deleteIfExists(fileOf(folder));
        } catch (IOException e) {
            LoggerFactory.getLogger(TableMarker.class).warn("{} stays marked as a table's folder", folder, e);
        }
    }

    private static Path fileOf(Path folder) {
        return folder.resolve(TableFiles.CONTROL_FOLDER).resolve(FILE);
    }
}
