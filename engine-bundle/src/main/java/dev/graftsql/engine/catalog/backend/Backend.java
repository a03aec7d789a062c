package dev.graftsql.engine.catalog.backend;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.CatalogObject;
import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.ExternalCatalogProvider;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.home.BackendConfiguration;
import dev.graftsql.engine.home.CatalogDefinition;
import dev.graftsql.engine.home.Workspace;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.EngineStartup;
import dev.graftsql.internal.Generation;
import dev.graftsql.internal.Hold;
import dev.graftsql.internal.Lease;
import dev.graftsql.internal.Provided;
import dev.graftsql.table.TableProvider;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One instance of a catalog's backend, which is opened on first use and closed when its last user lets go. Whatever
 * the plugin throws comes out as an error that names it.
 */
final class Backend implements ExternalCatalog {
    private static final Logger LOG = LoggerFactory.getLogger(Backend.class);

    private final CatalogDefinition definition;
    private final Provided<ExternalCatalogProvider> provider;
    private final Hold hold;
    private final BackendConfiguration configuration;
    private final Workspace workspace;
    private final AtomicInteger users = new AtomicInteger(1);
    private volatile @Nullable ExternalCatalog store;
    private volatile boolean succeeded;
    private volatile @Nullable Backend lender;
    private volatile Set<String> borrowed = Set.of();

    /** The caller is its first user. {@code isNew} says that a statement has just asked for it. */
    Backend(CatalogDefinition definition, EngineStartup startup, Workspace workspace, boolean isNew) {
        this.definition = definition;
        this.workspace = workspace;
        this.configuration = new BackendConfiguration(definition, startup, isNew);
        try (Lease lease = startup.extensions().lease()) {
            provider = lease.generation()
                    .backend(definition.backend())
                    .orElseThrow(() -> new GraftException(
                            "CATALOG_BACKEND_NOT_FOUND",
                            "The catalog `" + definition.name() + "` needs the backend `" + definition.backend()
                                    + "`, which no plugin provides. The backends are: "
                                    + String.join(", ", lease.generation().backendNames()) + "."));
            hold = lease.hold(provider, "catalog " + definition.name());
        }
    }

    CatalogDefinition definition() {
        return definition;
    }

    boolean isOpen() {
        return store != null;
    }

    /** Whether a generation has another version of this backend's plugin. */
    @SuppressWarnings("ReferenceEquality")
    boolean isOutdatedIn(Generation generation) {
        return generation
                .backend(definition.backend())
                .filter(now -> now.extension() != provider.extension())
                .isPresent();
    }

    /** Whether another backend has taken over this one's content, so that this one is out of date. */
    boolean hasSuccessor() {
        return succeeded;
    }

    void markSucceeded() {
        succeeded = true;
    }

    /** Notes that the managed tables at these locations are still another backend's, which stays open with this one. */
    void borrow(Backend from, Set<String> locations) {
        lender = from.retain();
        borrowed = Set.copyOf(locations);
    }

    Optional<Backend> lender() {
        return Optional.ofNullable(lender);
    }

    Set<String> borrowed() {
        return borrowed;
    }

    boolean isBorrowed(String location) {
        return borrowed.contains(location);
    }

    @Override
    public Optional<TableProvider> tableProvider() {
        return guarded(() -> open().tableProvider().map(TableProvider.class::cast));
    }

    /** Adds a user, who must call {@link #close()}. */
    Backend retain() {
        users.incrementAndGet();
        return this;
    }

    /** Opens the backend now, and makes sure that it has the database {@code default}. */
    ExternalCatalog open() {
        ExternalCatalog known = store;
        if (known != null) {
            return known;
        }
        // Not under a lock, so that statements do not queue up behind a store that does not answer.
        ExternalCatalog opened =
                guarded(() -> Objects.requireNonNull(provider.extension().open(configuration), "open returned null"));
        try {
            if (guarded(opened::tableProvider).isEmpty()) {
                guarded(() -> ensureDefaultDatabase(opened));
            }
            synchronized (this) {
                if (store == null) {
                    store = opened;
                }
                known = store;
                return known;
            }
        } finally {
            if (!opened.equals(known)) {
                closeQuietly(opened);
            }
        }
    }

    private Database ensureDefaultDatabase(ExternalCatalog opened) {
        return opened.database(Names.DEFAULT_DATABASE).orElseGet(() -> {
            Database created = Database.of(Names.DEFAULT_DATABASE, workspace.warehouse(definition.name()))
                    .withComment("default database");
            try {
                opened.apply(List.of(CatalogChange.create(created)));
                return created;
            } catch (GraftException e) {
                return opened.database(Names.DEFAULT_DATABASE).orElseThrow(() -> e);
            }
        });
    }

    @Override
    public List<ObjectKey> list(ObjectKind kind, @Nullable ObjectKey parent) {
        return guarded(() -> List.copyOf(open().list(kind, parent)));
    }

    @Override
    public List<CatalogObject> read(List<ObjectKey> keys) {
        return keys.isEmpty() ? List.of() : guarded(() -> List.copyOf(open().read(keys)));
    }

    @Override
    public void apply(List<CatalogChange> changes) {
        if (changes.isEmpty()) {
            return;
        }
        guarded(() -> {
            if (isPersistent()) {
                changes.forEach(change -> workspace.keepFor(change.object()));
            }
            open().apply(changes);
            return changes;
        });
    }

    @Override
    public boolean isPersistent() {
        return guarded(() -> open().isPersistent());
    }

    @Override
    public void close() {
        if (users.decrementAndGet() == 0) {
            ExternalCatalog opened = store;
            if (opened != null) {
                closeQuietly(opened);
            }
            lender().ifPresent(Backend::close);
            hold.close();
        }
    }

    private void closeQuietly(ExternalCatalog opened) {
        try {
            opened.close();
        } catch (RuntimeException | LinkageError e) {
            LOG.warn("The backend of the catalog {} failed to close", definition.name(), e);
        }
    }

    private <T> T guarded(Supplier<T> call) {
        try {
            return call.get();
        } catch (GraftException e) {
            throw e;
        } catch (RuntimeException | LinkageError | AssertionError e) {
            throw new GraftException(
                    "CATALOG_BACKEND_FAILED",
                    "The backend `" + definition.backend() + "` of the plugin " + provider.pluginId()
                            + " failed in the catalog `" + definition.name() + "`: " + e,
                    e);
        }
    }
}
