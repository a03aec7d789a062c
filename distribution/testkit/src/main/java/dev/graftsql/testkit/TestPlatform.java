package dev.graftsql.testkit;

import static org.junit.jupiter.api.Assertions.fail;

import dev.graftsql.extension.Extension;
import dev.graftsql.internal.base.PlatformRequest;
import dev.graftsql.internal.base.SessionRequest;
import dev.graftsql.runtime.RunningPlatform;
import dev.graftsql.runtime.loading.ShippedBundles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A running platform for tests, which shares nothing with the platforms that JDBC or a session builder start. Safe for
 * any thread.
 */
public final class TestPlatform implements AutoCloseable {
    /** A method that waits to be compiled keeps its class loaded, and on a busy machine that wait is long. */
    private static final Duration UNLOAD_PATIENCE = Duration.ofSeconds(60);

    private static @Nullable TestPlatform shared;

    private final RunningPlatform platform;
    private final Map<String, String> settings;

    private TestPlatform(RunningPlatform platform, Map<String, String> settings) {
        this.platform = platform;
        this.settings = Map.copyOf(settings);
    }

    /**
     * One platform for all the tests of this JVM, which is much quicker than one each. It has no home, and has
     * {@linkplain #pluginUnderTest the plugin under test} if there is one. Tests must leave its plugins as they are.
     */
    public static synchronized TestPlatform shared() {
        if (shared == null || shared.platform.isClosed()) {
            Builder builder = builder();
            if (System.getProperty("graft.plugin") != null) {
                builder.plugin(pluginUnderTest());
            }
            shared = builder.start();
        }
        return shared;
    }

    /** The jar that the system property {@code graft.plugin} names, which a plugin's build sets to its own. */
    public static Path pluginUnderTest() {
        String jar = System.getProperty("graft.plugin");
        return jar == null ? fail("The system property graft.plugin must name the plugin's jar.") : Path.of(jar);
    }

    /** Describes a platform of a test's own. */
    public static Builder builder() {
        return new Builder();
    }

    /** Opens a session of the user that runs the tests. */
    public TestSession session() {
        return open(null);
    }

    /** Opens a session of a named user. */
    public TestSession session(String user) {
        return open(user);
    }

    /** Opens a session with extensions from plain code, as {@code withExtensions} does. */
    public TestSession sessionWith(Extension... extensions) {
        return new TestSession(platform.openSession(new SessionRequest(null, settings, List.of(extensions))));
    }

    private TestSession open(@Nullable String user) {
        return new TestSession(platform.openSession(new SessionRequest(user, settings, List.of())));
    }

    /** Installs or replaces a plugin, as an admin would, and returns its id. */
    public String install(Path plugin) {
        return platform.plugins().install(plugin).id();
    }

    /** Uninstalls a plugin, as an admin would. */
    public void uninstall(String id) {
        platform.plugins().uninstall(id);
    }

    /**
     * Installs a plugin, puts it to work, uninstalls it, and fails unless its class loader is then collected. The
     * session stays open meanwhile, as a user's would.
     */
    public void assertUnloads(Path plugin, Consumer<TestSession> work) {
        String id = install(plugin);
        try (TestSession session = session()) {
            work.accept(session);
            uninstall(id);
            assertCollected(id);
        }
    }

    /** Fails unless every version of a plugin that has been replaced or uninstalled has left the JVM. */
    public void assertCollected(String id) {
        long deadline = System.nanoTime() + UNLOAD_PATIENCE.toNanos();
        for (int round = 0; platform.uncollectedPlugins().contains(id); round++) {
            if (System.nanoTime() > deadline) {
                fail("Plugin " + id + " is still loaded. Look for a result that is still open, a thread that the plugin"
                        + " did not stop, a ThreadLocal, or something that it registered with the JDK." + notesOn(id));
            }
            pause(10L * round);
            if (round < 2) {
                System.gc();
            } else {
                clearSoftReferences();
            }
        }
    }

    private String notesOn(String id) {
        return platform.plugins().list().stream()
                .filter(plugin -> plugin.id().equals(id) && plugin.state().equals("draining"))
                .map(plugin -> " Version " + plugin.version() + " is "
                        + Objects.requireNonNullElse(plugin.lastError(), "in use") + ".")
                .collect(Collectors.joining());
    }

    /** The JDK caches method handles softly, which keeps a class loader until memory is short. This makes it short. */
    private static void clearSoftReferences() {
        long[][] filler = new long[(int) (Runtime.getRuntime().maxMemory() >> 34) + 1][];
        if (filler.length > 1) {
            // One array can fit in this heap, so asking for it would only waste memory.
            System.gc();
            return;
        }
        try {
            filler[0] = new long[Integer.MAX_VALUE - 8];
        } catch (OutOfMemoryError expected) {
            // The JVM clears soft references before it gives up.
        }
    }

    private static void pause(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            fail(interrupted);
        }
    }

    /** Stops the platform and closes its sessions. */
    @Override
    public void close() {
        platform.close();
    }

    /** Describes a platform. For use by one thread. */
    public static final class Builder {
        private final Map<String, String> settings = new HashMap<>(Map.of("graft.rules.check", "true"));
        private final List<Path> plugins = new ArrayList<>();
        private final List<Path> bundles = new ArrayList<>();
        private @Nullable Path home;

        private Builder() {}

        /** Gives the platform a home. */
        public Builder home(Path folder) {
            home = folder;
            return this;
        }

        /** Sets a setting for the start and for every session. */
        public Builder config(String key, Object value) {
            settings.put(key, value.toString());
            return this;
        }

        /** Loads a plugin at the start. */
        public Builder plugin(Path file) {
            plugins.add(file);
            return this;
        }

        /**
         * Names the engine and catalog bundles, as jars or folders of jars. By default they are those of the system
         * property {@code graft.bundles}, or else of graft-embedded on the class path.
         */
        public Builder bundles(Path... paths) {
            bundles.addAll(List.of(paths));
            return this;
        }

        /** Starts the platform, which the caller closes. */
        public TestPlatform start() {
            ShippedBundles shipped = bundles.isEmpty() ? ShippedBundles.find() : ShippedBundles.at(bundles);
            return new TestPlatform(
                    RunningPlatform.start(new PlatformRequest(home, settings, plugins), shipped), settings);
        }
    }
}
