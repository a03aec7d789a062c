package dev.graftsql.runtime;

import dev.graftsql.GraftSession;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Engine;
import dev.graftsql.internal.EngineStartup;
import dev.graftsql.internal.Platform;
import dev.graftsql.internal.PluginAdmin;
import dev.graftsql.internal.PluginInfo;
import dev.graftsql.internal.base.PlatformRequest;
import dev.graftsql.internal.base.SessionRequest;
import dev.graftsql.runtime.generation.Registry;
import dev.graftsql.runtime.home.Home;
import dev.graftsql.runtime.home.StartSettings;
import dev.graftsql.runtime.loading.PluginLoader;
import dev.graftsql.runtime.loading.ShippedBundles;
import dev.graftsql.runtime.swap.PluginService;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One framework with its engine and plugins, from start to close. */
public final class RunningPlatform implements Platform {
    private final Framework framework;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile @Nullable Parts parts;

    private record Parts(Engine engine, PluginService plugins) {}

    private RunningPlatform(Framework framework) {
        this.framework = framework;
    }

    /** Starts a platform that no other request shares. */
    public static RunningPlatform start(PlatformRequest request, ShippedBundles bundles) {
        return start(request, Framework.start(bundles));
    }

    static RunningPlatform start(PlatformRequest request, Framework framework) {
        RunningPlatform platform = new RunningPlatform(framework);
        framework.beforeExit(platform::stop);
        try {
            platform.boot(request);
            return platform;
        } catch (RuntimeException | Error failure) {
            platform.close();
            throw failure;
        }
    }

    private void boot(PlatformRequest request) {
        Path home = request.home() == null ? null : Home.open(request.home());
        Map<String, String> defaults = Home.settings(home);
        Engine engine = framework.engine();
        Map<String, String> settings = new HashMap<>(defaults);
        settings.putAll(request.settings());
        StartSettings start = new StartSettings(home, settings);
        PluginLoader loader = new PluginLoader(framework.container(), framework.scratch(), start);
        Registry registry = new Registry(start.requiredPlugins());
        PluginService plugins = new PluginService(registry, loader, engine, start);
        plugins.addShipped(framework.bundles().onDemand());
        engine.start(new EngineStartup(home, defaults, request.settings(), registry, plugins, this::close));
        parts = new Parts(engine, plugins);
        plugins.openHome();
        request.plugins().forEach(plugins::load);
        framework.scratch().sweepLater();
    }

    /** Loads a plugin until the platform closes, without saving it in the home. */
    public PluginInfo load(Path plugin) {
        return parts().plugins().load(plugin);
    }

    /** The ids of the removed plugin versions whose class loaders have not been collected, one for each version. */
    public List<String> uncollectedPlugins() {
        return parts().plugins().uncollected();
    }

    @Override
    public GraftSession openSession(SessionRequest request) {
        return parts().engine().openSession(request);
    }

    @Override
    public PluginAdmin plugins() {
        return parts().plugins();
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    @Override
    public void close() {
        try {
            stop();
        } finally {
            framework.close();
        }
    }

    private synchronized void stop() {
        Parts stopping = parts;
        closed.set(true);
        parts = null;
        if (stopping != null) {
            stopping.plugins().refuseChanges();
            try {
                stopping.engine().close();
            } finally {
                stopping.plugins().stopAll();
            }
        }
    }

    private Parts parts() {
        Parts running = parts;
        if (running == null) {
            throw new GraftException("PLATFORM_CLOSED", "The platform has been closed.");
        }
        return running;
    }
}
