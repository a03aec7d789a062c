package dev.graftsql.runtime.swap;

import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Engine;
import dev.graftsql.internal.Offer;
import dev.graftsql.runtime.container.Refusal;
import dev.graftsql.runtime.generation.ExtensionSet;
import dev.graftsql.runtime.generation.PluginVersion;
import dev.graftsql.runtime.generation.Registry;
import dev.graftsql.runtime.home.StartSettings;
import dev.graftsql.runtime.loading.PluginCode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Takes the steps of a swap: start beside the old version, validate, publish. Its caller runs one at a time. */
final class Swapper {
    private final Registry registry;
    private final Engine engine;
    private final Retirement retirement;
    private final Duration timeout;

    Swapper(Registry registry, Engine engine, Retirement retirement, Duration timeout) {
        this.registry = registry;
        this.engine = engine;
        this.retirement = retirement;
        this.timeout = timeout;
    }

    /**
     * Makes the code the active version of its plugin, or unloads it and throws.
     *
     * @param save runs when the version is known to be good, just before it is published
     */
    void replace(PluginCode code, Runnable save) {
        ExtensionSet next = prepare(code);
        try {
            checkUsesAreServed(code);
            save.run();
        } catch (RuntimeException failure) {
            retirement.unload(code);
            throw failure;
        }
        publish(code.descriptor().id(), next);
    }

    /**
     * Removes an installed plugin.
     *
     * @param save runs when the plugin is known to be free, just before the change is published
     */
    void remove(PluginVersion plugin, Runnable save) {
        // A plugin that shadows a shipped bundle hands its catalogs back to it.
        List<String> remaining = registry.current()
                .shipped(plugin.id())
                .map(bundle -> bundle.names(Offer.BACKEND))
                .orElse(List.of());
        for (PluginVersion.Use use : plugin.uses()) {
            if (!remaining.contains(use.extension())) {
                throw new GraftException(
                        "PLUGIN_IN_USE",
                        "Plugin " + plugin.id() + " cannot be uninstalled while " + use.user() + " uses it.");
            }
        }
        save.run();
        publish(plugin.id(), registry.current().without(plugin.id()));
    }

    private void publish(String id, ExtensionSet next) {
        PluginVersion old = registry.current().plugins().get(id);
        if (old != null) {
            retirement.drain(old.code());
        }
        registry.publish(next);
    }

    private void checkUsesAreServed(PluginCode code) {
        String id = code.descriptor().id();
        for (PluginVersion.Use use :
                registry.current().version(id).map(PluginVersion::uses).orElse(List.of())) {
            if (code.extensions().stream()
                    .noneMatch(each -> each.provided().name().equals(use.extension()))) {
                throw new Refusal(
                                "PLUGIN_IN_USE",
                                "it no longer provides " + use.extension() + ", which " + use.user() + " uses")
                        .about(id);
            }
        }
    }

    /** Runs all of the new version's code that an install runs, on a thread that can be left behind. */
    private ExtensionSet prepare(PluginCode code) {
        String id = code.descriptor().id();
        CompletableFuture<ExtensionSet> outcome = new CompletableFuture<>();
        Thread starter = Threads.start("graft-start-" + id, () -> startAndValidate(code, outcome));
        Refusal refusal;
        try {
            return outcome.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException failure) {
            throw Refusal.of(failure).about(id);
        } catch (TimeoutException _) {
            refusal = Refusal.startFailed(
                    "it did not start within " + timeout.toMillis() + " ms (" + StartSettings.START_TIMEOUT + ")");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            refusal = Refusal.startFailed("the install was interrupted");
        }
        synchronized (outcome) {
            if (outcome.cancel(false)) {
                retirement.abandon(code);
                starter.interrupt();
            } else if (!outcome.isCompletedExceptionally()) {
                retirement.unload(code);
            }
        }
        throw refusal.about(id);
    }

    private void startAndValidate(PluginCode code, CompletableFuture<ExtensionSet> outcome) {
        Refusal refusal;
        try {
            code.start();
            Thread.currentThread().setContextClassLoader(Swapper.class.getClassLoader());
            ExtensionSet next =
                    registry.current().with(new PluginVersion(code, unused -> retirement.unload(unused.code())));
            refusal = validate(next);
            synchronized (outcome) {
                if (refusal == null && outcome.complete(next)) {
                    return;
                }
            }
        } catch (Throwable failure) {
            refusal = Refusal.of(failure);
        }
        synchronized (outcome) {
            retirement.unload(code);
            if (refusal != null) {
                outcome.completeExceptionally(refusal);
            }
        }
    }

    private @Nullable Refusal validate(ExtensionSet candidate) {
        try {
            candidate.validate();
            engine.validate(candidate);
            return null;
        } catch (GraftException failure) {
            return new Refusal(failure.condition(), failure.detail());
        }
    }
}
