package dev.graftsql.engine.folder.commit;

import dev.graftsql.engine.storage.LocalFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Syncs many files or folders at once, so that the disk can serve them with few flushes. The threads only wait. */
final class ParallelSync {
    private static final int WORTH_THREADS = 4;
    private static final int MOST_THREADS = 16;

    private ParallelSync() {}

    static void all(List<Path> paths) throws IOException {
        if (paths.size() < WORTH_THREADS) {
            for (Path path : paths) {
                LocalFiles.sync(path);
            }
            return;
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(
                MOST_THREADS, Thread.ofPlatform().name("graft-sync").daemon().factory())) {
            CompletableFuture.allOf(paths.stream()
                            .map(path -> CompletableFuture.runAsync(() -> sync(path), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }

    private static void sync(Path path) {
        try {
            LocalFiles.sync(path);
        } catch (IOException e) {
            throw new CompletionException(e);
        }
    }
}
