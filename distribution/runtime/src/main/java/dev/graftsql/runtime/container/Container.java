package dev.graftsql.runtime.container;

import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Engine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import org.apache.felix.framework.Felix;
import org.apache.felix.scr.impl.Activator;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.slf4j.LoggerFactory;

/**
 * A platform's Felix framework. Declarative Services runs from the host's class path as part of the system bundle,
 * which saves installing and resolving four bundles at each start.
 */
public final class Container {
    private static final long STOP_MILLISECONDS = 2_000;

    private final Felix felix;
    private final Path engineFile;
    private final @Nullable ClassPathBundle connected;
    private final Isolation isolation = new Isolation();

    public Container(Path cache, Path engineFile) {
        this.engineFile = engineFile;
        this.connected = ClassPathBundle.of(engineFile).orElse(null);
        Map<String, Object> config = new HashMap<>();
        config.put(Constants.FRAMEWORK_STORAGE, cache.toString());
        config.put(Constants.FRAMEWORK_BSNVERSION, Constants.FRAMEWORK_BSNVERSION_MULTIPLE);
        config.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, hostPackages());
        config.put(
                Constants.FRAMEWORK_SYSTEMCAPABILITIES_EXTRA,
                "osgi.extender;osgi.extender=osgi.component;version:Version=1.5");
        config.put(Constants.FRAMEWORK_BOOTDELEGATION, "javax.*,jdk.*,sun.*,com.sun.*,org.xml.*,org.w3c.*,org.ietf.*");
        config.put(Constants.FRAMEWORK_BUNDLE_PARENT, Constants.FRAMEWORK_BUNDLE_PARENT_EXT);
        config.put("felix.bootdelegation.implicit", "false");
        config.put("felix.service.urlhandlers", "false");
        config.put("felix.cache.locking", "false");
        config.put("felix.resolver.parallelism", "1");
        // Felix and its extender log to standard output. What goes wrong is reported by whoever asked.
        config.put("felix.log.level", "0");
        config.put("ds.log.enabled", "false");
        config.put("felix.systembundle.activators", new ArrayList<>(List.of(new Activator())));
        felix = new Felix(config, connected);
    }

    private static String hostPackages() {
        StringJoiner packages = new StringJoiner(",");
        for (String name : HostApi.packages()) {
            packages.add(name + ";version=" + HostApi.VERSION);
        }
        // SLF4J 2 serves code that was compiled against 1.7.
        for (String version : List.of("1.7.36", "2.0.17")) {
            packages.add("org.slf4j;org.slf4j.spi;org.slf4j.event;org.slf4j.helpers;version=" + version);
        }
        packages.add("org.jspecify.annotations;version=1.0.0");
        packages.add("org.osgi.service.component;version=1.5.1");
        packages.add("org.osgi.util.function;version=1.2.0");
        packages.add("org.osgi.util.promise;version=1.3.0");
        return packages.toString();
    }

    /** Starts the framework from a daemon thread, since its threads inherit that, and must not keep the JVM alive. */
    public void start() {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        Thread.ofPlatform().daemon().name("graft-start").start(() -> {
            try {
                felix.start();
                started.complete(true);
            } catch (BundleException | RuntimeException | Error failure) {
                started.completeExceptionally(failure);
            }
        });
        Throwable failure = started.handle((_, thrown) -> thrown).join();
        if (failure != null) {
            throw new GraftException("PLATFORM_START_FAILED", "Felix did not start: " + failure, failure);
        }
        felix.getBundleContext().registerService(ResolverHookFactory.class, isolation, null);
    }

    /** Starts the engine bundle and returns the service that it publishes. */
    public Engine startEngine() {
        try {
            Bundle bundle = installBundle(connected != null ? ClassPathBundle.LOCATION : locationOf(engineFile));
            isolation.trust(bundle);
            RunningBundle running = new RunningBundle(felix.getBundleContext(), bundle);
            for (Object service : running.start()) {
                if (service instanceof Engine engine) {
                    return engine;
                }
            }
            throw new GraftException("PLATFORM_START_FAILED", engineFile + " publishes no engine.");
        } catch (Refusal refusal) {
            throw new GraftException(
                    "PLATFORM_START_FAILED",
                    "The engine bundle " + engineFile + " did not start: " + refusal.getMessage());
        }
    }

    /** Installs a jar, or a folder laid out as one, where it lies. It must not change until it is uninstalled. */
    public RunningBundle install(Path file) {
        return new RunningBundle(felix.getBundleContext(), installBundle(locationOf(file)));
    }

    /** Felix decodes it as it would a URL. */
    private static String locationOf(Path file) {
        return "reference:file:" + file.toAbsolutePath().toString().replace("%", "%25");
    }

    private Bundle installBundle(String location) {
        try {
            return felix.getBundleContext().installBundle(location);
        } catch (BundleException | IllegalArgumentException failure) {
            throw Refusal.invalid("its OSGi manifest is not valid: " + Refusal.describe(failure));
        }
    }

    /** Makes Felix let go of the threads that have ended, which may hold a plugin's objects. */
    public void forgetEndedThreads() {
        try {
            BundleContext context = felix.getBundleContext();
            if (context != null) {
                Arrays.stream(context.getBundles()).forEach(ClassLocks::dropEndedOwners);
            }
        } catch (IllegalStateException _) {
            // The framework has stopped, and holds nothing.
        }
    }

    /** Stops the framework, but does not wait long for a bundle that hangs. */
    public void stop() {
        if (felix.getState() != Bundle.ACTIVE) {
            return;
        }
        Thread stopper = Thread.ofPlatform().daemon().name("graft-stop").start(() -> {
            try {
                felix.stop();
                felix.waitForStop(0);
            } catch (BundleException | InterruptedException failure) {
                LoggerFactory.getLogger(Container.class).warn("Felix did not stop", failure);
            }
        });
        try {
            stopper.join(STOP_MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
