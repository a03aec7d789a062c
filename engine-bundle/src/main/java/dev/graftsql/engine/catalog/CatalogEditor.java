package dev.graftsql.engine.catalog;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.CatalogEvent;
import dev.graftsql.catalog.CatalogListener;
import dev.graftsql.catalog.CatalogObject;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Partition;
import dev.graftsql.engine.home.WriteGate;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Provided;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A catalog's current backend, while the write gate is held open. Every change of a catalog goes through here. */
public final class CatalogEditor extends CatalogReader {
    private static final Logger LOG = LoggerFactory.getLogger(CatalogEditor.class);
    private static final int ATTEMPTS = 200;

    private record Event(String catalog, String user, CatalogChange change) implements CatalogEvent {}

    private final Catalogs shared;
    private final String catalog;
    private final @Nullable StatementEnvironment environment;

    private CatalogEditor(
            Catalogs shared, String catalog, ExternalCatalog store, @Nullable StatementEnvironment environment) {
        super(store);
        this.shared = shared;
        this.catalog = catalog;
        this.environment = environment;
    }

    /** Runs an edit, and runs it again whenever it loses a compare-and-set. */
    static <T> T run(
            Catalogs shared, String catalog, StatementEnvironment environment, Function<CatalogEditor, T> edit) {
        for (int attempt = 1; ; attempt++) {
            try (WriteGate.Pass _ = shared.backends.gate().enter();
                    Backend backend = shared.backends.acquire(catalog)) {
                return edit.apply(new CatalogEditor(shared, catalog, backend, environment));
            } catch (IOException e) {
                throw shared.backends.unavailable(e);
            } catch (GraftException e) {
                if (!e.condition().equals(CatalogChange.CONFLICT) || attempt == ATTEMPTS) {
                    throw e;
                }
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(attempt * 200_000L));
            }
        }
    }

    /** The backend from which this one has borrowed a table, if it has. No listener hears of its changes. */
    Optional<CatalogEditor> lenderOf(TableName name) {
        Backend backend = (Backend) store;
        return backend.lender()
                .filter(_ -> backend.isBorrowed(table(name).location()))
                .map(lender -> new CatalogEditor(shared, catalog, lender, null))
                .filter(lender -> lender.findTable(name)
                        .filter(own -> own.location().equals(table(name).location()))
                        .isPresent());
    }

    public void forgetStatistics(List<Partition> partitions) {
        apply(partitions.stream()
                .filter(partition -> partition.statistics() != null)
                .map(partition -> CatalogChange.replace(partition, partition.withStatistics(null)))
                .toList());
    }

    public void create(CatalogObject object) {
        apply(List.of(CatalogChange.create(object)));
    }

    /** Does nothing if the two are equal. */
    public void replace(CatalogObject before, CatalogObject after) {
        if (!before.equals(after)) {
            apply(List.of(CatalogChange.replace(before, after)));
        }
    }

    public void drop(CatalogObject object) {
        apply(List.of(CatalogChange.drop(object)));
    }

    /** One change, or any number with the same action on one table's partitions. */
    public void apply(List<CatalogChange> changes) {
        if (changes.isEmpty()) {
            return;
        }
        tell(changes, CatalogListener::beforeChange);
        try {
            shared.backends.gate().note(changes.getFirst());
        } catch (IOException e) {
            throw shared.backends.unavailable(e);
        }
        try {
            store.apply(changes);
        } finally {
            ObjectKey key = changes.getFirst().before().key();
            if (key.kind() == ObjectKind.TABLE || key.kind() == ObjectKind.PARTITION) {
                shared.announce(new CatalogUpdate(
                        List.of(catalog, key.database(), key.path().get(1))));
            }
        }
        tell(changes, CatalogListener::afterChange);
    }

    private void tell(List<CatalogChange> changes, BiConsumer<CatalogListener, CatalogEvent> call) {
        if (environment == null) {
            return;
        }
        for (Provided<CatalogListener> listener : environment.extensions(CatalogListener.class)) {
            for (CatalogChange change : changes) {
                try {
                    call.accept(listener.extension(), new Event(catalog, environment.user(), change));
                } catch (Throwable thrown) {
                    LOG.warn(
                            "The catalog listener {} of the plugin {} failed",
                            listener.name(),
                            listener.pluginId(),
                            thrown);
                }
            }
        }
    }
}
