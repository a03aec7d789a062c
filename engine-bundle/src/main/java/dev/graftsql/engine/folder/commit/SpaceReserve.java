package dev.graftsql.engine.folder.commit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A file that holds a little of the disk back, so that DROP and TRUNCATE can write their records when it is full. */
public record SpaceReserve(Path file) {
    private static final Logger LOG = LoggerFactory.getLogger(SpaceReserve.class);
    private static final int BYTES = 1 << 20;

    /** The reserve for the tables, or the catalogs, in a folder. */
    public static SpaceReserve in(Path folder) {
        return new SpaceReserve(folder.resolve(".graft-reserve"));
    }

    /** Makes the file, if it is not whole and there is room to spare. */
    public void fill() {
        if (file.toFile().length() < BYTES && free() >= 2L * BYTES) {
            takeBack();
        }
    }

    /** Takes as much of the reserve as there is room for. */
    public void takeBack() {
        // A file system that compresses would keep nothing back for zeros.
        byte[] noise = new byte[BYTES];
        ThreadLocalRandom.current().nextBytes(noise);
        try {
            Files.write(file, noise);
        } catch (IOException e) {
            LOG.debug("Cannot reserve all of the space in {}", file, e);
        }
    }

    public boolean isNeeded() {
        return free() < BYTES && Files.exists(file);
    }

    public void release() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            LOG.debug("Cannot release {}", file, e);
        }
    }

    private long free() {
        return file.resolveSibling("").toFile().getUsableSpace();
    }
}
