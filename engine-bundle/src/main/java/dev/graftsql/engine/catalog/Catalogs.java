package dev.graftsql.engine.catalog;

import dev.graftsql.engine.catalog.backend.Backends;
import dev.graftsql.engine.catalog.backend.CatalogUpdate;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.catalog.temporary.TemporaryView;
import dev.graftsql.engine.function.jar.FunctionLoader;
import dev.graftsql.engine.home.CatalogDefinition;
import dev.graftsql.engine.home.Workspace;
import dev.graftsql.internal.EngineStartup;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** What all sessions of a platform share: the catalogs, the warehouse and the global temporary views. */
public final class Catalogs implements AutoCloseable {
    public static final String DEFAULT_CATALOG = Workspace.DEFAULT_CATALOG;
    public static final String DEFAULT_DATABASE = Names.DEFAULT_DATABASE;

    private final EngineStartup startup;
    private final Workspace workspace;
    final Backends backends;
    final Map<String, TemporaryView> globalViews = new ConcurrentHashMap<>();
    final FunctionLoader functionLoader = new FunctionLoader();
    private final Set<DatabaseName> sweptDatabases = ConcurrentHashMap.newKeySet();
    private final AtomicLong unversionedWrites = new AtomicLong();
    private final String globalDatabase;
    private final List<Consumer<CatalogUpdate>> observers = new CopyOnWriteArrayList<>();

    /** Opens nothing yet. */
    public Catalogs(EngineStartup startup) {
        this.startup = startup;
        Map<String, String> settings = startup.startSettings();
        workspace = new Workspace(startup.home(), settings);
        backends = new Backends(startup, workspace);
        globalDatabase = settings.getOrDefault(
                        CatalogSettings.GLOBAL_TEMPORARY_DATABASE.key(),
                        CatalogSettings.GLOBAL_TEMPORARY_DATABASE.defaultText())
                .toLowerCase(Locale.ROOT);
        startup.extensions().onPublish(backends::upgrade);
    }

    /** Registers what is told, on the statement's thread, after each write, change of a definition and REFRESH. */
    public void onChange(Consumer<CatalogUpdate> observer) {
        observers.add(observer);
    }

    public void announce(CatalogUpdate update) {
        observers.forEach(observer -> observer.accept(update));
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Differs after each write, by any process of the home, to what has no version of its own. */
    public String writeStamp() {
        return unversionedWrites.get() + " " + backends.writeStamp();
    }

    public void changeWriteStamp() {
        unversionedWrites.incrementAndGet();
        backends.changeWriteStamp();
    }

    /** The databases in which this platform has cleaned up after killed statements. */
    public Set<DatabaseName> sweptDatabases() {
        return sweptDatabases;
    }

    /** Equal in all processes that use the same store for a catalog; empty if there is no such catalog. */
    public String store(String name) {
        CatalogDefinition definition = backends.definitions().get(name);
        if (definition == null) {
            return "";
        }
        boolean inHome = definition.options().isEmpty() && !definition.backend().equals("hive");
        return definition.store() + (inHome ? " " + startup.home() : "");
    }

    public boolean isMetastore(String name) {
        CatalogDefinition definition = backends.definitions().get(name);
        return definition != null && definition.backend().equals("hive");
    }

    /** Whether a catalog is stored in the home, so that a copy of the home has a catalog of its own. */
    public boolean isPrivateToHome(String name) {
        CatalogDefinition definition = backends.definitions().get(name);
        return definition != null
                && !definition.backend().equals("hive")
                && (definition.options().isEmpty()
                        || (definition.backend().equals("file")
                                && workspace.isInHome(definition.options().getOrDefault("path", ""))));
    }

    /** The reserved database of the global temporary views. */
    public String globalDatabase() {
        return globalDatabase;
    }

    /** The location of {@code spark_catalog}'s managed tables. */
    public String warehouse() {
        return workspace.warehouse(DEFAULT_CATALOG);
    }

    public Set<String> names() {
        return backends.definitions().keySet();
    }

    /** In the order of their names. */
    public List<CatalogDefinition> definitions() {
        return List.copyOf(backends.definitions().values());
    }

    /** Adds a catalog once its backend has opened; false if the name is taken. */
    public boolean create(String name, String backend, Map<String, String> options) {
        return backends.create(CatalogDefinition.of(name, backend, options));
    }

    /** Forgets a catalog and leaves its content; false if there is none. */
    public boolean drop(String name) {
        boolean dropped = backends.drop(name);
        announce(new CatalogUpdate(List.of(name)));
        return dropped;
    }

    public void switchBackend(String name, String backend, Map<String, String> options, boolean copyMetadata) {
        backends.switchTo(CatalogDefinition.of(name, backend, options), copyMetadata);
        announce(new CatalogUpdate(List.of(name)));
    }

    @Override
    public void close() {
        backends.close();
        functionLoader.close();
        workspace.close();
    }
}
