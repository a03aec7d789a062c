package dev.graftsql.runtime.generation;

import dev.graftsql.internal.Extensions;
import dev.graftsql.internal.Generation;
import dev.graftsql.internal.Hold;
import dev.graftsql.internal.Lease;
import dev.graftsql.internal.Provided;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the current generation. A swap is one write of one field, and taking a lease takes no lock. */
public final class Registry implements Extensions {
    /** Ends the lease of a result that was dropped without being closed. */
    private static final Cleaner CLEANER = Cleaner.create();

    private final List<Consumer<Generation>> callbacks = new CopyOnWriteArrayList<>();
    private volatile ExtensionSet current;

    public Registry(List<String> requiredPlugins) {
        current = new ExtensionSet(0, Map.of(), List.of(), List.copyOf(requiredPlugins), Set.of());
    }

    /** Adds the shipped bundles, before any lease is taken. */
    public void ship(List<ShippedPlugin> bundles) {
        current = current.withShipped(bundles);
    }

    public ExtensionSet current() {
        return current;
    }

    /** Makes a successor of the current generation current. The caller lets only one change run at a time. */
    public void publish(ExtensionSet next) {
        next.retainPlugins();
        ExtensionSet previous = current;
        current = next;
        try {
            callbacks.forEach(callback -> callback.accept(next));
        } finally {
            previous.release();
        }
    }

    @Override
    public Lease lease() {
        while (true) {
            ExtensionSet generation = current;
            // This fails only if a swap has just ended that generation, and then there is a newer one.
            if (generation.tryRetain()) {
                return new CountedLease(generation);
            }
        }
    }

    @Override
    public void onPublish(Consumer<Generation> callback) {
        callbacks.add(callback);
    }

    /** Lets go of its generation when it is closed, so that a closed result that a user keeps pins nothing. */
    private static final class CountedLease implements Lease {
        private volatile @Nullable ExtensionSet leased;
        private Cleaner.@Nullable Cleanable release;

        CountedLease(ExtensionSet generation) {
            leased = generation;
            release = CLEANER.register(this, generation::release);
        }

        @Override
        public ExtensionSet generation() {
            ExtensionSet generation = leased;
            if (generation == null) {
                throw new IllegalStateException("The lease has ended.");
            }
            return generation;
        }

        @Override
        public synchronized Lease share() {
            ExtensionSet generation = generation();
            generation.tryRetain();
            return new CountedLease(generation);
        }

        @Override
        public synchronized Hold hold(Provided<?> extension, String user) {
            Optional<PluginVersion> version = generation().version(extension.pluginId());
            return version.isEmpty() ? () -> {} : version.get().hold(extension.name(), user);
        }

        @Override
        public synchronized void close() {
            leased = null;
            if (release != null) {
                release.clean();
                // It keeps its action, and so the generation.
                release = null;
            }
        }
    }
}
