package dev.graftsql.runtime;

import dev.graftsql.internal.GraftRuntime;
import dev.graftsql.internal.Platform;
import dev.graftsql.internal.base.PlatformRequest;
import dev.graftsql.runtime.container.Preloading;
import dev.graftsql.runtime.home.Home;
import dev.graftsql.runtime.loading.ShippedBundles;
import dev.graftsql.runtime.scaffold.PluginProject;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The runtime that hosts find: it keeps one platform for each home, by its real path, and one for no home. */
public final class FelixRuntime implements GraftRuntime {
    private static final Map<Optional<Path>, Slot> PLATFORMS = new ConcurrentHashMap<>();
    private static final AtomicReference<@Nullable FutureTask<Framework>> PREPARED = new AtomicReference<>();

    @Override
    public Platform platform(PlatformRequest request) {
        Path home = request.home() == null ? null : Home.open(request.home());
        return PLATFORMS
                .computeIfAbsent(Optional.ofNullable(home), _ -> new Slot())
                .platform(home, request);
    }

    @Override
    public Map<String, String> settings(Path home) {
        return Home.settings(Home.open(home));
    }

    @Override
    public void prepare() {
        FutureTask<Framework> task = new FutureTask<>(() -> Framework.start(ShippedBundles.find()));
        if (PREPARED.compareAndSet(null, task)) {
            Thread.ofPlatform().daemon().name("graft-prepare").start(task);
        }
    }

    /** The framework that was prepared, or else a new one, which also reports why the preparing failed. */
    private static Framework takeFramework() {
        FutureTask<Framework> prepared = PREPARED.getAndSet(null);
        try {
            if (prepared != null) {
                return prepared.get();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException _) {
            // Starting again meets the same failure, on the caller's thread.
        }
        Preloading.start();
        return Framework.start(ShippedBundles.find());
    }

    @Override
    public Path newPluginProject(Path folder, String kind, String template) {
        return PluginProject.write(folder, kind, template);
    }

    /** Makes requests for one home wait for its start, without holding up other homes. */
    private static final class Slot {
        private @Nullable RunningPlatform running;

        synchronized Platform platform(@Nullable Path home, PlatformRequest request) {
            if (running == null || running.isClosed()) {
                running = RunningPlatform.start(
                        new PlatformRequest(home, request.settings(), request.plugins()), takeFramework());
            } else {
                request.plugins().forEach(running::load);
            }
            return running;
        }
    }
}
