package dev.graftsql.engine.catalog;

import dev.graftsql.catalog.Catalog;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.ViewDefinition;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Literal;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.plan.Relation;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.setting.Settings;
import dev.graftsql.source.StoredTable;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The catalogs as one statement sees them, and the one door from a name or a path to a thing. It keeps the backends that
 * the statement has read open, and the files that it has listed readable, until it is closed.
 */
public final class StatementCatalog implements AutoCloseable {
    private final SessionCatalog session;
    private final Catalogs shared;
    private final StatementEnvironment environment;
    private final NameScope scope;
    private final TableStorage storage;
    private final Map<String, Backend> backends = new HashMap<>();
    private final List<Backend> superseded = new ArrayList<>();
    private final References references = new References();

    StatementCatalog(SessionCatalog session, StatementEnvironment environment) {
        this.session = session;
        this.shared = session.shared;
        this.environment = environment;
        this.scope = new NameScope(session.current(), null, Map.of(), null);
        this.storage = new TableStorage(this);
    }

    /** The catalog behind a context that the engine made. */
    public static StatementCatalog of(SessionContext context) {
        return ((PluginCatalog) context.catalog()).statement();
    }

    public Catalog forPlugin(String pluginId) {
        return forPlugin(pluginId, scope);
    }

    /** The same, with names completed as they are inside a view. */
    public Catalog forPlugin(String pluginId, NameScope from) {
        return new PluginCatalog(this, pluginId, from);
    }

    public Catalogs shared() {
        return shared;
    }

    public SessionCatalog session() {
        return session;
    }

    public StatementEnvironment environment() {
        return environment;
    }

    public Settings settings() {
        return environment.settings();
    }

    public TableStorage storage() {
        return storage;
    }

    public TemporaryViews temporaryViews() {
        return new TemporaryViews(session);
    }

    /** What the statement has looked up so far. */
    public References references() {
        return references;
    }

    /** The scope of the statement's own text. */
    public NameScope scope() {
        return scope;
    }

    /** A temporary view, else a table or view, else files named as {@code format.`path`}. */
    public Optional<Resolved> relation(List<String> name, Map<String, String> options, NameScope from) {
        return find(name, options, from)
                .map(found -> found instanceof Resolved.Stored stored && !options.isEmpty()
                        ? new Resolved.Stored(stored.name(), stored.describer(), restricted ->
                                (Relation) stored.opener().apply(restricted).withTag(Resolved.OPTIONS, options))
                        : found);
    }

    private Optional<Resolved> find(List<String> name, Map<String, String> options, NameScope from) {
        List<String> normalized = TemporaryViews.normalize(name);
        if (from.views() == null || from.views().contains(normalized)) {
            TemporaryView view = Optional.ofNullable(from.pinned().get(normalized))
                    .or(() -> temporaryViews().find(name))
                    .orElse(null);
            if (view != null) {
                references.addTemporaryView(normalized, view, from.equals(scope));
                return Optional.of(temporary(normalized, view, options));
            }
        }
        TableName full = tableName(name, from);
        // A path is never a table's name, so reading one needs no backend.
        Optional<Table> table = Names.isValid(full.name()) ? findTable(full) : Optional.empty();
        if (table.isPresent()) {
            references.addTable(full);
            return Optional.of(permanent(full, table.get(), options));
        }
        if (name.size() == 2
                && settings().get(CatalogSettings.FILES_BY_NAME)
                && storage.formats().find(name.getFirst()).isPresent()) {
            return Optional.of(read(name.getFirst(), List.of(name.getLast()), null, options));
        }
        return Optional.empty();
    }

    /** Files read with Spark's defaults. */
    public Resolved.Stored read(
            String format, List<String> paths, @Nullable StructType schema, Map<String, String> options) {
        return new PathReads(this).open(List.of(), format, paths, schema, options);
    }

    /** Files read as people save them; without a format, in that of their extension. */
    public Resolved.Stored file(String path, @Nullable String format, Map<String, String> options) {
        return new PathReads(this).asSaved(path, format, null, options);
    }

    /** The same, with columns that override what the content tells. */
    public Resolved.Stored file(
            String path, @Nullable String format, @Nullable StructType declared, Map<String, String> options) {
        return new PathReads(this).asSaved(path, format, declared, options);
    }

    public Optional<SqlFunction> temporaryFunction(String name, NameScope from) {
        String key = name.toLowerCase(Locale.ROOT);
        SqlFunction function = from.functions() == null || from.functions().contains(key)
                ? session.functions().get(key)
                : null;
        if (function != null) {
            references.addTemporaryFunction(key);
        }
        return Optional.ofNullable(function);
    }

    /** A variable's value. A view sees, and depends on, variables as it does temporary functions. */
    public Optional<Literal> variable(List<String> name, NameScope from) {
        return Variable.key(name)
                .filter(key -> from.functions() == null || from.functions().contains(key))
                .map(key -> {
                    Variable variable = session.variables().get(key);
                    if (variable != null) {
                        references.addTemporaryFunction(key);
                    }
                    return variable;
                })
                .map(Variable::value);
    }

    public Optional<SqlFunction> permanentFunction(List<String> name, NameScope from) {
        TableName full = tableName(name, from);
        return reader(full.catalog())
                .findFunction(full)
                .map(function -> loadFunction(full.name(), function.className(), function.jars()));
    }

    /** Loads a function's class from these jars, else from the session's. */
    public SqlFunction loadFunction(String name, String className, List<String> jars) {
        return shared.functionLoader.load(
                name,
                className,
                Stream.concat(jars.stream(), session.jars().stream()).distinct().toList());
    }

    private Resolved temporary(List<String> name, TemporaryView view, Map<String, String> options) {
        return switch (view) {
            case TemporaryView.OfQuery query ->
                new Resolved.View(
                        name,
                        query.text(),
                        query.plan(),
                        query.scope(),
                        query.settings(),
                        query.schema(),
                        query.queryColumns(),
                        "BINDING",
                        true);
            case TemporaryView.OfFiles files ->
                new PathReads(this)
                        .open(
                                name,
                                files.format(),
                                List.of(files.path()),
                                files.declared() ? files.schema() : null,
                                Options.merge(files.options(), options));
        };
    }

    private Resolved permanent(TableName name, Table table, Map<String, String> options) {
        ViewDefinition view = table.view();
        if (view == null) {
            environment.openPaths().requireNoWayOut(table.location());
            return new Resolved.Stored(
                    name.parts(),
                    () -> new RelationReference(
                            RelationReference.Kind.TABLE, name.parts(), storage.realLocations(name, table)),
                    restricted -> new Relation(name.parts(), storage.source(name, table, options, restricted)));
        }
        // A metastore that Spark shares is spark_catalog there, whatever it is called here.
        boolean ownCatalog = view.namespace().size() != 2
                || view.namespace().getFirst().equals(Catalogs.DEFAULT_CATALOG)
                        && !table.properties().containsKey(Names.VIEW_CATALOG_PROPERTY);
        DatabaseName current = new DatabaseName(
                ownCatalog ? name.catalog() : view.namespace().getFirst(),
                view.namespace().size() == 2 ? view.namespace().getLast() : name.database());
        return new Resolved.View(
                name.parts(),
                view.text(),
                null,
                NameScope.permanent(current),
                view.settings(),
                CharTypes.erase(table.schema()),
                view.queryColumns(),
                settings().get(CatalogSettings.VIEW_SCHEMA_MODES) ? view.schemaMode() : "BINDING",
                false);
    }

    /** Completes the name of a table, view or function. */
    public TableName tableName(List<String> name) {
        return tableName(name, scope);
    }

    TableName tableName(List<String> name, NameScope from) {
        DatabaseName parent = name.size() == 1 ? from.current() : databaseName(name.subList(0, name.size() - 1), from);
        return parent.child(name.getLast());
    }

    /** Completes the name of a database. A catalog's name alone, which wins over a database's, means its default database. */
    public DatabaseName databaseName(List<String> name) {
        return databaseName(name, scope);
    }

    DatabaseName databaseName(List<String> name, NameScope from) {
        if (name.isEmpty()) {
            return from.current();
        }
        String first = name.getFirst().toLowerCase(Locale.ROOT);
        boolean isCatalog = shared.names().contains(first);
        if (name.size() == 1) {
            return isCatalog
                    ? new DatabaseName(first, Catalogs.DEFAULT_DATABASE)
                    : new DatabaseName(from.current().catalog(), first);
        }
        if (name.size() > 2 || !isCatalog) {
            throw new GraftException(
                    "REQUIRES_SINGLE_PART_NAMESPACE",
                    Identifiers.quote(name) + " is neither a database nor a catalog and one of its databases.");
        }
        return new DatabaseName(first, name.getLast());
    }

    public Optional<Table> findTable(TableName name) {
        refuseReservedDatabase(name.parent());
        if (isReserved(name.parent()) || Successor.isHidden(name.name())) {
            return Optional.empty();
        }
        storage.sweep(name.parent());
        return reader(name.catalog()).findTable(name).or(() -> {
            new Successor(this, name).await();
            return reader(name.catalog()).findTable(name);
        });
    }

    /** Whether this is the database of the global temporary views. */
    public boolean isReserved(DatabaseName name) {
        return name.catalog().equals(Catalogs.DEFAULT_CATALOG)
                && name.database().equals(shared.globalDatabase());
    }

    /** Refuses to let the global temporary views silently hide a real database. */
    public void refuseReservedDatabase(DatabaseName name) {
        if (isReserved(name) && reader(name.catalog()).findDatabase(name).isPresent()) {
            throw new GraftException(
                    "RESERVED_DATABASE_NAME",
                    "The catalog has a database " + name
                            + ", but that name is reserved for global temporary views. Start Graft with another value of "
                            + CatalogSettings.GLOBAL_TEMPORARY_DATABASE.key() + " to reach it.");
        }
    }

    /** The backend that the catalog had when the statement first read it, or the one that has taken over its content. */
    public synchronized CatalogReader reader(String catalog) {
        Backend backend = backends.get(catalog);
        if (backend != null) {
            shared.backends.refresh();
        }
        if (backend == null || backend.hasSuccessor()) {
            Backend next = shared.backends.acquire(catalog);
            Optional.ofNullable(backends.put(catalog, next)).ifPresent(superseded::add);
            backend = next;
        }
        return new CatalogReader(backend);
    }

    /** A table as a strategy that has another engine read or write it sees it. */
    public synchronized StoredTable storedTable(TableName name, Table table, Map<String, String> options) {
        boolean readable = Locations.isLocal(table.location());
        try {
            storage().format(name, table, null);
        } catch (GraftException unknownFormat) {
            readable = false;
        }
        return new StoredTable(
                name.catalog(),
                ((Backend) reader(name.catalog()).store).definition().backend(),
                table,
                options,
                readable);
    }

    /** Changes a catalog. The edit must read what it changes, may run several times, and must not take a table's lock. */
    public void edit(String catalog, Consumer<CatalogEditor> edit) {
        compute(catalog, editor -> {
            edit.accept(editor);
            return true;
        });
    }

    /** Like {@link #edit}, with a result. */
    public <T> T compute(String catalog, Function<CatalogEditor, T> edit) {
        return CatalogEditor.run(shared, catalog, environment, edit);
    }

    /** Replaces a table or view by a function of its latest state. */
    public void alter(TableName name, UnaryOperator<Table> change) {
        edit(name.catalog(), editor -> {
            Table table = editor.table(name);
            editor.replace(table, change.apply(table));
        });
    }

    @Override
    public void close() {
        try {
            storage.close();
        } finally {
            synchronized (this) {
                backends.values().forEach(Backend::close);
                superseded.forEach(Backend::close);
                backends.clear();
                superseded.clear();
            }
        }
    }
}
