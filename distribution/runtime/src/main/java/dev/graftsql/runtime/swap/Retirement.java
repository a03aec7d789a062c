package dev.graftsql.runtime.swap;

import dev.graftsql.internal.PluginContents;
import dev.graftsql.internal.PluginInfo;
import dev.graftsql.runtime.loading.Descriptor;
import dev.graftsql.runtime.loading.PluginCode;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Follows the plugin versions that are no longer active, until their class loaders are collected. */
final class Retirement {
    /** How long a removed version may take to go before it is called pinned. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private static final Duration LONG_USE = Duration.ofSeconds(10);

    private final Set<Retired> retired = ConcurrentHashMap.newKeySet();
    private final Runnable forgetEndedThreads;

    private enum Stage {
        STARTING,
        IN_USE,
        STOPPING,
        UNLOADED,
        PINNED
    }

    private static final class Retired {
        final Descriptor descriptor;
        final PluginContents contents;
        volatile @Nullable PluginCode code;
        volatile WeakReference<@Nullable ClassLoader> loader = new WeakReference<>(null);
        final CountDownLatch stopped = new CountDownLatch(1);
        volatile Stage stage;
        volatile long since = System.nanoTime();

        Retired(PluginCode code, Stage stage) {
            this.code = code;
            this.descriptor = code.descriptor();
            this.contents = code.contents();
            this.stage = stage;
        }

        void enter(Stage next) {
            since = System.nanoTime();
            stage = next;
        }

        boolean isOlderThan(Duration age) {
            return System.nanoTime() - since > age.toNanos();
        }

        boolean isGone() {
            return (stage == Stage.UNLOADED || stage == Stage.PINNED) && loader.refersTo(null);
        }
    }

    Retirement(Runnable forgetEndedThreads) {
        this.forgetEndedThreads = forgetEndedThreads;
    }

    /** Notes a version that is about to leave the current generation. */
    void drain(PluginCode code) {
        retired.removeIf(Retired::isGone);
        retired.add(new Retired(code, Stage.IN_USE));
    }

    /** Notes a version whose start did not end in time. */
    void abandon(PluginCode code) {
        retired.add(new Retired(code, Stage.STARTING));
    }

    /** Unloads on a new thread: not that of the statement that was last to use it, since a plugin's stop may hang. */
    void unload(PluginCode code) {
        Retired entry = retired.stream()
                .filter(each -> each.code == code)
                .findFirst()
                .orElseGet(() -> new Retired(code, Stage.STOPPING));
        entry.code = null;
        entry.enter(Stage.STOPPING);
        retired.add(entry);
        Threads.start("graft-unload-" + code.descriptor().id(), () -> {
            entry.loader = new WeakReference<>(code.classLoader());
            code.unload();
            forgetEndedThreads.run();
            entry.enter(Stage.UNLOADED);
            entry.stopped.countDown();
        });
    }

    /** Waits for the versions that are stopping, also those that were replaced a moment ago, until each has had its time. */
    void awaitStops(Duration timeout) throws InterruptedException {
        for (Retired entry : retired) {
            if (entry.stage == Stage.STOPPING) {
                var _ = entry.stopped.await(
                        timeout.toNanos() - (System.nanoTime() - entry.since), TimeUnit.NANOSECONDS);
            }
        }
    }

    /** The versions that statements or holds still use. */
    List<PluginCode> inUse() {
        List<PluginCode> codes = new ArrayList<>();
        for (Retired entry : retired) {
            PluginCode code = entry.code;
            if (code != null && entry.stage == Stage.IN_USE) {
                codes.add(code);
            }
        }
        return codes;
    }

    List<String> uncollected() {
        forgetEndedThreads.run();
        retired.removeIf(Retired::isGone);
        return retired.stream().map(entry -> entry.descriptor.id()).sorted().toList();
    }

    /** Rows for the versions that drain or are pinned. */
    List<PluginInfo> list() {
        findPinned();
        List<PluginInfo> rows = new ArrayList<>();
        for (Retired entry : retired) {
            String note = note(entry);
            if (note != null || entry.stage == Stage.IN_USE) {
                Descriptor descriptor = entry.descriptor;
                rows.add(new PluginInfo(
                        descriptor.id(), descriptor.version(), descriptor.kind(), "draining", entry.contents, note));
            }
        }
        return rows;
    }

    private static @Nullable String note(Retired entry) {
        return switch (entry.stage) {
            case STARTING -> "pinned: its start has not returned";
            case IN_USE ->
                entry.isOlderThan(LONG_USE) ? "pinned: a statement, open result or catalog still uses it" : null;
            case STOPPING -> entry.isOlderThan(GRACE) ? "pinned: its stop has not returned" : null;
            case UNLOADED -> null;
            case PINNED -> "pinned: it has stopped, but something such as a thread or a ThreadLocal holds its classes";
        };
    }

    /** Only a collection tells a pinned loader from one that waits for the collector. Each version costs at most one. */
    private void findPinned() {
        retired.removeIf(Retired::isGone);
        List<Retired> suspects = retired.stream()
                .filter(entry -> entry.stage == Stage.UNLOADED && entry.isOlderThan(GRACE))
                .toList();
        if (suspects.isEmpty()) {
            return;
        }
        forgetEndedThreads.run();
        WeakReference<Object> witness = new WeakReference<>(new Object());
        System.gc();
        if (witness.refersTo(null)) {
            suspects.forEach(entry -> entry.enter(Stage.PINNED));
            retired.removeIf(Retired::isGone);
        }
    }
}
