package dev.graftsql.engine.catalog.backend;

import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.home.CatalogDefinition;
import dev.graftsql.engine.home.SavedCatalogs;
import dev.graftsql.engine.home.Workspace;
import dev.graftsql.engine.home.WriteGate;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.EngineStartup;
import dev.graftsql.internal.Generation;
import dev.graftsql.internal.Lease;
import dev.graftsql.internal.Offer;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which backend each catalog has now. It follows what other processes of the home decide, and switches backends. */
public final class Backends implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Backends.class);
    private static final String IMPLEMENTATION = "spark.sql.catalogImplementation";
    private static final Set<String> SHIPPED = Set.of("in-memory", "file", "hive");

    private interface Publication {
        void run() throws IOException;
    }

    private final EngineStartup startup;
    private final Workspace workspace;
    private final @Nullable SavedCatalogs saved;

    /** The catalogs that this process has switched to a backend that ends with it. The home is not told. */
    private final Set<String> switchedHere = new HashSet<>();

    private final Map<String, CatalogDefinition> definitions = new TreeMap<>();
    private final Map<String, Backend> current = new HashMap<>();
    private @Nullable WriteGate gate;
    private long revision = -1;

    /** The id of the remembered definition that a setting overrode at start. */
    private String overridden = "";

    public Backends(EngineStartup startup, Workspace workspace) {
        this.startup = startup;
        this.workspace = workspace;
        this.saved = startup.home() == null ? null : new SavedCatalogs(startup.home());
        String backend =
                startup.startSettings().getOrDefault(IMPLEMENTATION, startup.home() == null ? "in-memory" : "file");
        definitions.put(
                Workspace.DEFAULT_CATALOG,
                CatalogDefinition.of(Workspace.DEFAULT_CATALOG, backend.toLowerCase(Locale.ROOT), Map.of()));
    }

    public synchronized Map<String, CatalogDefinition> definitions() {
        refresh();
        return new TreeMap<>(definitions);
    }

    /** A catalog's present backend, which the caller closes. */
    synchronized Backend acquire(String name) {
        refresh();
        return backend(definition(name)).retain();
    }

    synchronized WriteGate gate() throws IOException {
        if (gate == null) {
            workspace.prepare();
            gate = new WriteGate(workspace.catalogFolder());
        }
        return gate;
    }

    /** Takes over what other processes have decided since the last call. */
    public synchronized void refresh() {
        if (saved == null) {
            return;
        }
        try {
            long now = gate == null && !WriteGate.exists(workspace) ? 0 : gate().revision();
            if (now != revision) {
                adopt(saved.read(), revision < 0);
                revision = now;
            }
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    private void adopt(Map<String, CatalogDefinition> saved, boolean atStart) {
        CatalogDefinition own = definition(Workspace.DEFAULT_CATALOG);
        CatalogDefinition remembered = saved.getOrDefault(Workspace.DEFAULT_CATALOG, own);
        // A backend that was asked for at this start wins over the home's, until that very backend is switched.
        if (startup.starterSettings().containsKey(IMPLEMENTATION)
                && own.previous().isEmpty()) {
            boolean follows = atStart
                    ? remembered.backend().equals(own.backend())
                    : remembered.previous().equals(own.store())
                            && !remembered.id().equals(overridden);
            overridden = atStart ? remembered.id() : overridden;
            remembered = follows ? remembered : own;
        }
        saved.put(Workspace.DEFAULT_CATALOG, remembered);
        for (String name : List.copyOf(definitions.keySet())) {
            CatalogDefinition next = saved.get(name);
            if (!switchedHere.contains(name)
                    && (next == null || !next.id().equals(definition(name).id()))) {
                replace(name, next, null, next != null && next.copied());
            }
        }
        saved.forEach(definitions::putIfAbsent);
        holdPlugins();
    }

    /** Keeps a plugin from being uninstalled even before its catalog is first used. */
    private void holdPlugins() {
        for (CatalogDefinition definition : definitions.values()) {
            try {
                if (!SHIPPED.contains(definition.backend()) && !isInUnshadowedBundle(definition.backend())) {
                    backend(definition);
                }
            } catch (GraftException e) {
                LOG.debug("The catalog {} has no backend yet", definition.name(), e);
            }
        }
    }

    private boolean isInUnshadowedBundle(String backend) {
        try (Lease lease = startup.extensions().lease()) {
            return lease.generation().shipped().names(Offer.BACKEND).contains(backend);
        }
    }

    /** False if there is a catalog of that name. */
    public boolean create(CatalogDefinition definition) {
        try (WriteGate.Pass _ = gate().takeTurn()) {
            if (definitions().containsKey(definition.name())) {
                return false;
            }
            try (Backend backend = new Backend(definition, startup, workspace, true)) {
                backend.open();
                try (WriteGate.Pass _ = gate().shut()) {
                    publish(definition.name(), definition, backend, false);
                }
            }
            return true;
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    /** False if there is no catalog of that name. */
    public boolean drop(String name) {
        try (WriteGate.Pass _ = gate().takeTurn();
                WriteGate.Pass _ = gate().shut()) {
            boolean exists = definitions().containsKey(name);
            if (exists) {
                publish(name, null, null, false);
            }
            return exists;
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    public void switchTo(CatalogDefinition wanted, boolean copyMetadata) {
        try (WriteGate.Pass _ = gate().takeTurn()) {
            refresh();
            CatalogDefinition definition = wanted.following(definition(wanted.name()), copyMetadata);
            try (Backend next = new Backend(definition, startup, workspace, true);
                    Backend old = copyMetadata ? acquire(definition.name()) : null) {
                next.open();
                if (old != null
                        && (old.tableProvider().isPresent()
                                || next.tableProvider().isPresent())) {
                    throw GraftException.unsupported("COPY METADATA from or to a catalog whose tables are its own");
                }
                handOver(definition.name(), next, copyMetadata, () -> {
                    if (next.isPersistent()) {
                        publish(definition.name(), definition, next, copyMetadata);
                    } else {
                        switchHere(definition, next, copyMetadata);
                    }
                });
                if (old != null) {
                    handOverTables(old, next);
                }
            }
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    private static void handOverTables(Backend old, Backend next) {
        try {
            Custody.handOver(old, next);
        } catch (GraftException e) {
            throw new GraftException(
                    e.condition(),
                    "The catalog has been switched, but the old backend still has some of the tables as managed ones. Do not drop them there. "
                            + e.detail(),
                    e);
        }
    }

    private synchronized void switchHere(CatalogDefinition definition, Backend backend, boolean copied) {
        switchedHere.add(definition.name());
        replace(definition.name(), definition, backend, copied);
    }

    /** Moves each catalog whose plugin has been replaced to the new version. One that fails keeps the old version. */
    public void upgrade(Generation generation) {
        for (String name : outdatedIn(generation)) {
            try (WriteGate.Pass _ = gate().takeTurn();
                    Backend old = acquire(name);
                    Backend next = new Backend(old.definition(), startup, workspace, false)) {
                boolean copy =
                        (old.isOpen() || SHIPPED.contains(old.definition().backend()))
                                && !(old.isPersistent() && next.isPersistent());
                handOver(name, next, copy, () -> replace(name, next.definition(), next, true));
            } catch (IOException | GraftException e) {
                LOG.warn("The catalog {} keeps the old version of its backend", name, e);
            }
        }
    }

    private synchronized List<String> outdatedIn(Generation generation) {
        holdPlugins();
        return current.entrySet().stream()
                .filter(entry -> entry.getValue().isOutdatedIn(generation))
                .map(Map.Entry::getKey)
                .toList();
    }

    private void handOver(String name, Backend next, boolean copyMetadata, Publication publication) throws IOException {
        WriteGate writeGate = gate();
        if (!copyMetadata) {
            try (WriteGate.Pass _ = writeGate.shut()) {
                publication.run();
            }
            return;
        }
        try (Backend old = acquire(name);
                WriteGate.Pass _ = writeGate.trackChanges()) {
            MetadataCopy copy = new MetadataCopy(old, next);
            try {
                copy.copyAll();
                // Catches up once with the gate open, so that it is shut only for what changed during the catching up.
                Set<ObjectKey> touched;
                try (WriteGate.Pass _ = writeGate.shut()) {
                    touched = writeGate.takeTouched();
                }
                copy.copyAgain(touched);
                try (WriteGate.Pass _ = writeGate.shut()) {
                    copy.copyAgain(writeGate.takeTouched());
                    Custody.lend(old, next);
                    publication.run();
                }
            } catch (IOException | RuntimeException e) {
                copy.undo();
                throw e;
            }
        }
    }

    private synchronized void publish(
            String name, @Nullable CatalogDefinition definition, @Nullable Backend backend, boolean copied)
            throws IOException {
        switchedHere.remove(name);
        if (saved != null) {
            Map<String, CatalogDefinition> all = saved.read();
            all.compute(name, (_, _) -> definition);
            // First, so that no process misses a switch whose author dies halfway.
            gate().advanceRevision();
            saved.write(all.values());
            gate().advanceRevision();
        }
        replace(name, definition, backend, copied);
    }

    private synchronized void replace(
            String name, @Nullable CatalogDefinition definition, @Nullable Backend backend, boolean copied) {
        definitions.compute(name, (_, _) -> definition);
        Backend old = backend == null ? current.remove(name) : current.put(name, backend.retain());
        if (old != null) {
            if (copied) {
                old.markSucceeded();
            }
            old.close();
        }
    }

    private synchronized CatalogDefinition definition(String name) {
        CatalogDefinition definition = definitions.get(name);
        if (definition == null) {
            throw Names.noSuchCatalog(name);
        }
        return definition;
    }

    private Backend backend(CatalogDefinition definition) {
        return current.computeIfAbsent(definition.name(), _ -> new Backend(definition, startup, workspace, false));
    }

    /** Differs after each write, by any process of the home, to what has no version of its own. */
    public synchronized long writeStamp() {
        try {
            return saved == null || (gate == null && !WriteGate.exists(workspace)) ? 0 : gate().writeStamp();
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    public synchronized void changeWriteStamp() {
        try {
            if (saved != null) {
                gate().changeWriteStamp();
            }
        } catch (IOException e) {
            LOG.debug("The home's other processes are not told of a write", e);
        }
    }

    GraftException unavailable(IOException cause) {
        return new GraftException(
                "CATALOG_UNAVAILABLE", "Cannot use " + workspace.catalogFolder() + ": " + cause, cause);
    }

    @Override
    public synchronized void close() {
        current.values().forEach(Backend::close);
        current.clear();
        try {
            if (gate != null) {
                gate.close();
                gate = null;
            }
        } catch (IOException e) {
            LOG.warn("Cannot close the catalogs' write gate", e);
        }
    }
}
