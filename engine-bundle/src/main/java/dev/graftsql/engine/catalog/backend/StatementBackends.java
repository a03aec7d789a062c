package dev.graftsql.engine.catalog.backend;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.CatalogListener;
import dev.graftsql.engine.home.WriteGate;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Provided;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The backends as one statement reads and changes them. It keeps those that it has read open until it is closed. */
public final class StatementBackends implements AutoCloseable {
    private static final int ATTEMPTS = 200;

    final Backends backends;
    final Consumer<CatalogUpdate> announce;
    final String user;
    private final Supplier<List<Provided<CatalogListener>>> listeners;
    private final Map<String, Backend> held = new HashMap<>();
    private final List<Backend> superseded = new ArrayList<>();

    public StatementBackends(
            Backends backends,
            Consumer<CatalogUpdate> announce,
            String user,
            Supplier<List<Provided<CatalogListener>>> listeners) {
        this.backends = backends;
        this.announce = announce;
        this.user = user;
        this.listeners = listeners;
    }

    /** The backend that the catalog had when the statement first read it, or the one that has taken over its content. */
    public synchronized CatalogReader reader(String catalog) {
        Backend backend = held.get(catalog);
        if (backend != null) {
            backends.refresh();
        }
        if (backend == null || backend.hasSuccessor()) {
            Backend next = backends.acquire(catalog);
            Optional.ofNullable(held.put(catalog, next)).ifPresent(superseded::add);
            backend = next;
        }
        return new CatalogReader(backend);
    }

    /** Runs an edit, and runs it again whenever it loses a compare-and-set. */
    public <T> T edit(String catalog, Function<CatalogEditor, T> edit) {
        for (int attempt = 1; ; attempt++) {
            try (WriteGate.Pass _ = backends.gate().enter();
                    Backend backend = backends.acquire(catalog)) {
                return edit.apply(new CatalogEditor(this, catalog, backend, listeners.get()));
            } catch (IOException e) {
                throw backends.unavailable(e);
            } catch (GraftException e) {
                if (!e.condition().equals(CatalogChange.CONFLICT) || attempt == ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(attempt * 200_000L));
            }
        }
    }

    @Override
    public synchronized void close() {
        held.values().forEach(Backend::close);
        superseded.forEach(Backend::close);
        held.clear();
        superseded.clear();
    }
}
