package dev.graftsql.engine.format.file;

import dev.graftsql.storage.Location;
import java.nio.file.Path;

/** Paths as users write them. */
public final class FilePaths {
    private FilePaths() {}

    /** The absolute path of a local path or {@code file:} address. */
    public static Path of(String text) {
        return Location.parse(text).toPath();
    }
}
