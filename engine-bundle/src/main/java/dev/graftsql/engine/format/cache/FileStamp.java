package dev.graftsql.engine.format.cache;

import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.format.DataFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;

/**
 * Tells one content of a local file from any other without reading it. Unlike the time of modification, which a copy can keep, the
 * time of an inode's last change cannot be set. Take it before and after opening the file: if the two are equal, it is the open one's.
 */
public record FileStamp(long device, long inode, long size, Instant modified, Instant changed) {
    /** File times move in ticks, and a second change within one would leave the stamp as it is. */
    private static final Duration TICK = Duration.ofMillis(50);

    private static final Duration TICK_OF_WHOLE_SECONDS = Duration.ofSeconds(3);

    /** Empty if the file is remote, has only just changed, or is on a system without inodes. */
    public static Optional<FileStamp> of(DataFile file) {
        Instant now = Instant.now();
        return current(file).filter(stamp -> stamp.isSettled(now));
    }

    /** The same, even if the file has only just changed. */
    public static Optional<FileStamp> current(DataFile file) {
        if (!file.location().isLocal()) {
            return Optional.empty();
        }
        Path path = file.location().toPath();
        return path.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? at(path).or(() -> at(LocalStorage.replaced(path)))
                : Optional.empty();
    }

    private static Optional<FileStamp> at(Path path) {
        try {
            Map<String, Object> attributes = Files.readAttributes(path, "unix:dev,ino,ctime,size,lastModifiedTime");
            return attributes.get("dev") instanceof Long device
                            && attributes.get("ino") instanceof Long inode
                            && attributes.get("size") instanceof Long size
                            && attributes.get("lastModifiedTime") instanceof FileTime modified
                            && attributes.get("ctime") instanceof FileTime changed
                    ? Optional.of(new FileStamp(device, inode, size, modified.toInstant(), changed.toInstant()))
                    : Optional.empty();
        } catch (IOException toldToWhoeverOpensIt) {
            return Optional.empty();
        }
    }

    private boolean isSettled(Instant now) {
        boolean whole = changed.equals(changed.truncatedTo(ChronoUnit.SECONDS));
        return changed.plus(whole ? TICK_OF_WHOLE_SECONDS : TICK).isBefore(now);
    }

    public boolean stillFits(DataFile file) {
        return current(file).filter(this::equals).isPresent();
    }

    /** Whether the two differ by no more than a rename makes them, as when a write sets a replaced file aside. */
    public boolean isOfSameFile(FileStamp other) {
        return device == other.device && inode == other.inode && size == other.size && modified.equals(other.modified);
    }
}
