package dev.graftsql.storage;

import dev.graftsql.Experimental;
import java.time.Instant;

/** What is at a location. Only a file's size and time mean anything. */
@Experimental
public record FileStatus(Location location, Kind kind, long size, Instant modified) {
    public enum Kind {
        FILE,
        FOLDER,
        /** A pipe or a device; in a listing, also an entry that could not be looked at. */
        OTHER
    }

    public static FileStatus file(Location location, long size, Instant modified) {
        return new FileStatus(location, Kind.FILE, size, modified);
    }

    public static FileStatus folder(Location location) {
        return new FileStatus(location, Kind.FOLDER, 0, Instant.EPOCH);
    }

    public boolean isFile() {
        return kind == Kind.FILE;
    }

    public boolean isFolder() {
        return kind == Kind.FOLDER;
    }
}
