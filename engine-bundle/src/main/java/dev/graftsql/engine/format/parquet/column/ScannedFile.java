package dev.graftsql.engine.format.parquet.column;

import dev.graftsql.engine.format.cache.FileStamp;
import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.format.DataFile;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.RangeReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file as one split reads it. With a stamp, it is opened only when something is read that no cache has. Without one, a page is also
 * known by its checksum, and must be read to be found.
 */
public final class ScannedFile implements RangeReader {
    private final DataFile file;
    private final @Nullable FileStamp stamp;
    private @Nullable RangeReader input;
    private boolean fitsStamp = true;

    public ScannedFile(DataFile file, @Nullable FileStamp stamp) throws IOException {
        this.file = file;
        this.stamp = stamp != null && stamp.size() == file.size() ? stamp : null;
        if (this.stamp == null) {
            input = open();
        }
    }

    Location location() {
        return file.location();
    }

    @Nullable
    FileStamp stamp() {
        return stamp;
    }

    /** Whether what has been read may be kept under the stamp. */
    boolean fitsStamp() {
        return fitsStamp;
    }

    @Override
    public long size() {
        return file.size();
    }

    @Override
    public void prefetch(List<Range> ranges) {
        if (input != null) {
            input.prefetch(ranges);
        }
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) throws IOException {
        if (input == null) {
            input = open();
        }
        return input.read(position, into, offset, length);
    }

    private RangeReader open() throws IOException {
        RangeReader opened = file.open();
        boolean same;
        if (stamp == null) {
            same = opened.size() == file.size();
        } else {
            Optional<FileStamp> now = FileStamp.current(file);
            fitsStamp = now.filter(stamp::equals).isPresent();
            same = now.filter(stamp::isOfSameFile).isPresent();
        }
        if (!same) {
            opened.close();
            throw FileErrors.unreadable(file.location(), "it has changed while the statement ran", null);
        }
        return opened;
    }

    @Override
    public void close() throws IOException {
        if (input != null) {
            input.close();
        }
    }
}
