package dev.graftsql.runtime.swap;

import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Engine;
import dev.graftsql.internal.PluginAdmin;
import dev.graftsql.internal.PluginContents;
import dev.graftsql.internal.PluginInfo;
import dev.graftsql.runtime.generation.PluginVersion;
import dev.graftsql.runtime.generation.Registry;
import dev.graftsql.runtime.generation.ShippedPlugin;
import dev.graftsql.runtime.home.StartSettings;
import dev.graftsql.runtime.loading.Descriptor;
import dev.graftsql.runtime.loading.PluginCode;
import dev.graftsql.runtime.loading.PluginLoader;
import dev.graftsql.runtime.loading.ShippedBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The plugins of one platform: the statements, the Java API and the watched folder all change them here. */
public final class PluginService implements PluginAdmin {
    private final Registry registry;
    private final PluginLoader loader;
    private final Duration timeout;
    private final Retirement retirement;
    private final Swapper swapper;
    private final @Nullable PluginFolder folder;
    private final ReentrantLock changing = new ReentrantLock(true);
    private final Map<String, String> lastErrors = new ConcurrentHashMap<>();
    private final List<ShippedPlugin> shipped = new ArrayList<>();
    private final CountDownLatch closing = new CountDownLatch(1);

    public PluginService(Registry registry, PluginLoader loader, Engine engine, StartSettings settings) {
        this.registry = registry;
        this.loader = loader;
        timeout = settings.startTimeout();
        retirement = new Retirement(loader::forgetEndedThreads);
        swapper = new Swapper(registry, engine, retirement, timeout);
        Path home = settings.home();
        folder = home == null ? null : new PluginFolder(home, new FolderChanges());
    }

    public void addShipped(List<ShippedBundle> bundles) {
        for (ShippedBundle bundle : bundles) {
            shipped.add(new ShippedPlugin(bundle, loader));
        }
        registry.ship(shipped);
    }

    /** Loads the plugins of the home, and watches for changes from then on. */
    public void openHome() {
        if (folder != null) {
            folder.open();
            Threads.start("graft-plugin-watcher", () -> watch(folder));
        }
    }

    private void watch(PluginFolder watched) {
        try {
            while (!closing.await(PluginFolder.POLL.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    poll(watched);
                } catch (Error _) {
                    // Even the report failed, as it does while the heap is full. The next round tries again.
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void poll(PluginFolder watched) {
        changing.lock();
        try {
            if (closing.getCount() > 0) {
                watched.poll();
            }
        } catch (RuntimeException | Error failure) {
            LoggerFactory.getLogger(PluginService.class)
                    .warn("Cannot follow the plugins folder: {}", failure.toString());
        } finally {
            changing.unlock();
        }
    }

    /** Loads a plugin without saving it in the home. Loading the same bytes again changes nothing. */
    public PluginInfo load(Path file) {
        return change(() -> {
            PluginCode code = loader.open(file);
            String id = code.descriptor().id();
            if (!keepIfSame(code)) {
                replace(code, () -> {});
            }
            return describe(id);
        });
    }

    @Override
    public PluginInfo install(Path file) {
        return change(() -> {
            PluginCode code = loader.open(file);
            replace(code, () -> {
                if (folder != null) {
                    folder.save(code);
                }
            });
            if (folder != null) {
                folder.requireGuards();
            }
            return describe(code.descriptor().id());
        });
    }

    @Override
    public void uninstall(String id) {
        change(() -> {
            if (folder != null) {
                folder.refresh();
            }
            Runnable delete = () -> {
                if (folder != null) {
                    folder.delete(id);
                }
            };
            PluginVersion plugin = registry.current().plugins().get(id);
            if (plugin != null) {
                swapper.remove(plugin, delete);
            } else if (folder != null && folder.knows(id)) {
                delete.run();
            } else {
                throw notInstalled(id);
            }
            lastErrors.remove(id);
            return id;
        });
    }

    private GraftException notInstalled(String id) {
        if (registry.current().shipped(id).isPresent()) {
            return new GraftException("PLUGIN_NOT_FOUND", id + " comes with Graft, and cannot be uninstalled.");
        }
        Set<String> installed = registry.current().plugins().keySet();
        return new GraftException(
                "PLUGIN_NOT_FOUND",
                "No plugin has the id " + id + ". "
                        + (installed.isEmpty()
                                ? "None is installed."
                                : "Installed: " + String.join(", ", installed) + "."));
    }

    private void replace(PluginCode code, Runnable save) {
        String id = code.descriptor().id();
        try {
            swapper.replace(code, save);
            lastErrors.remove(id);
        } catch (GraftException failure) {
            if (registry.current().plugins().containsKey(id)) {
                lastErrors.put(id, failure.getMessage());
            }
            throw failure;
        }
    }

    private boolean keepIfSame(PluginCode code) {
        PluginVersion active =
                registry.current().plugins().get(code.descriptor().id());
        try {
            if (active == null || Files.mismatch(active.code().file(), code.file()) >= 0) {
                return false;
            }
        } catch (IOException _) {
            return false;
        }
        code.unload();
        return true;
    }

    private <T> T change(Supplier<T> change) {
        changing.lock();
        try {
            if (closing.getCount() == 0) {
                throw new GraftException("PLATFORM_CLOSED", "The platform has been closed.");
            }
            return change.get();
        } finally {
            changing.unlock();
        }
    }

    @Override
    public List<PluginInfo> list() {
        List<PluginInfo> rows = new ArrayList<>(retirement.list());
        Map<String, PluginVersion> active = registry.current().plugins();
        Map<String, String> errors = new HashMap<>(lastErrors);
        for (PluginInfo failed : folder == null ? List.<PluginInfo>of() : folder.failures()) {
            if (active.containsKey(failed.id())) {
                errors.put(failed.id(), String.valueOf(failed.lastError()));
            } else {
                rows.add(failed);
            }
        }
        for (String id : registry.current().guards()) {
            if (!active.containsKey(id)
                    && rows.stream()
                            .noneMatch(row -> row.id().equals(id) && row.state().equals("failed"))) {
                rows.add(new PluginInfo(
                        id,
                        "",
                        "",
                        "failed",
                        PluginContents.UNKNOWN,
                        "Its file is gone. Nothing runs until it is installed or uninstalled."));
            }
        }
        active.values().forEach(plugin -> rows.add(row(plugin.code(), errors.get(plugin.id()))));
        rows.sort(Comparator.comparing(PluginInfo::id).thenComparing(PluginInfo::state));
        return rows;
    }

    private PluginInfo describe(String id) {
        return row(Objects.requireNonNull(registry.current().plugins().get(id)).code(), null);
    }

    private static PluginInfo row(PluginCode code, @Nullable String lastError) {
        Descriptor descriptor = code.descriptor();
        return new PluginInfo(
                descriptor.id(), descriptor.version(), descriptor.kind(), "active", code.contents(), lastError);
    }

    /** The ids of the removed versions whose class loaders have not been collected. */
    public List<String> uncollected() {
        return retirement.uncollected();
    }

    public void refuseChanges() {
        closing.countDown();
    }

    /** Stops every plugin, after the engine has closed. One that hangs is left behind. */
    public void stopAll() {
        Set<PluginCode> running = new LinkedHashSet<>(retirement.inUse());
        registry.current().plugins().values().forEach(plugin -> running.add(plugin.code()));
        running.forEach(retirement::unload);
        try {
            retirement.awaitStops(timeout);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    /** What the folder asks for. It is only ever called under the lock, or before there is a second thread. */
    private final class FolderChanges implements PluginFolder.Changes {
        @Override
        public boolean load(Path file) {
            String id = PluginService.this.load(file).id();
            return Guards.isGuard(
                    Objects.requireNonNull(registry.current().plugins().get(id)).code());
        }

        @Override
        public void require(Set<String> ids) {
            registry.current().guardedBy(ids);
        }

        @Override
        public void release(String id) {
            Set<String> ids = new HashSet<>(registry.current().guards());
            ids.remove(id);
            require(ids);
        }

        @Override
        public void remove(String id) {
            PluginVersion plugin = registry.current().plugins().get(id);
            if (plugin != null) {
                swapper.remove(plugin, () -> {});
            }
            lastErrors.remove(id);
        }
    }
}
