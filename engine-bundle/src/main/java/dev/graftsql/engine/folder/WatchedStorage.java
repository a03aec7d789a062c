package dev.graftsql.engine.folder;

import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.RangeReader;
import dev.graftsql.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Local storage that tells of each folder just before it is listed, until the listing is over. */
final class WatchedStorage implements Storage {
    private volatile @Nullable Consumer<Path> watcher;

    WatchedStorage(Consumer<Path> watcher) {
        this.watcher = watcher;
    }

    /** The listed files keep their storage, and must not keep the statement. */
    void stopWatching() {
        watcher = null;
    }

    @Override
    public List<FileStatus> list(Location folder) throws IOException {
        Consumer<Path> told = watcher;
        if (told != null) {
            told.accept(folder.toPath());
        }
        return LocalStorage.INSTANCE.list(folder);
    }

    @Override
    public Optional<FileStatus> status(Location location) throws IOException {
        return LocalStorage.INSTANCE.status(location);
    }

    @Override
    public RangeReader open(Location file) throws IOException {
        return LocalStorage.INSTANCE.open(file);
    }

    @Override
    public InputStream newStream(Location file, long position) throws IOException {
        return LocalStorage.INSTANCE.newStream(file, position);
    }

    @Override
    public Location real(Location location) {
        return LocalStorage.INSTANCE.real(location);
    }

    @Override
    public Path localPath(Location file) {
        return LocalStorage.INSTANCE.localPath(file);
    }
}
