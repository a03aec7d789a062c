package dev.graftsql.engine.format.file;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.storage.Location;
import dev.graftsql.type.StructField;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Errors that name a file. */
public final class FileErrors {
    private FileErrors() {}

    public static GraftException unreadable(Location file, IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ ->
                new GraftException(
                        "FAILED_READ_FILE.FILE_NOT_EXIST", "The file " + file.display() + " no longer exists.", cause);
            case AccessDeniedException _ -> unreadable(file, "permission is denied", cause);
            case EOFException _ -> unreadable(file, "it is cut short", cause);
            default -> unreadable(file, Objects.requireNonNullElse(cause.getMessage(), cause.toString()), cause);
        };
    }

    public static GraftException unreadable(Location file, String reason, @Nullable Throwable cause) {
        return new GraftException(
                "FAILED_READ_FILE.NO_HINT", "Cannot read " + file.display() + ": " + reason + ".", cause);
    }

    public static GraftException unwritable(Location file, IOException cause) {
        return new GraftException("TASK_WRITE_FAILED", "Cannot write to " + file.display() + ": " + cause, cause);
    }

    public static boolean ignoresCorruptFiles(FormatOptions options) {
        return options.getBoolean(
                "ignoreCorruptFiles",
                options.setting("spark.sql.files.ignoreCorruptFiles")
                        .map(Boolean::parseBoolean)
                        .orElse(false));
    }

    /** The same error, saying which file it is about. */
    public static GraftException naming(Location file, GraftException error) {
        return error.detail().contains(file.display())
                ? error
                : new GraftException(error.condition(), error.detail() + " The file is " + file.display() + ".", error);
    }

    public static GraftException unsupportedColumn(String format, StructField column) {
        return new GraftException(
                "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                "A " + format + " file cannot hold the column `" + column.name() + "` of type "
                        + column.type().sql() + ".");
    }
}
