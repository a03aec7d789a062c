package dev.graftsql.engine.storage;

import dev.graftsql.storage.Location;
import java.nio.file.Path;

/** Paths as users write them. */
public final class FilePaths {
    private FilePaths() {}

    /** The absolute path of a local path or {@code file:} address. */
    public static Path of(String text) {
        return Location.parse(text).toPath();
    }

    /** The same as text. */
    public static String absolute(String text) {
        return of(text).toString();
    }
}
