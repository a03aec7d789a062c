package dev.graftsql.engine.table;

import dev.graftsql.catalog.Catalog;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.catalog.temporary.NameScope;
import dev.graftsql.engine.folder.FolderProvider;
import dev.graftsql.engine.folder.SingleFile;
import dev.graftsql.engine.folder.StatementFolders;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.syntax.Options;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.Offer;
import dev.graftsql.internal.Provided;
import dev.graftsql.table.PartitionField;
import dev.graftsql.table.SelfDescribing;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableHandle;
import dev.graftsql.table.TableProvider;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Writable;
import dev.graftsql.type.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables as one statement sees them. It keeps the files that it has listed readable until it is closed. */
public final class Tables implements AutoCloseable {
    private final StatementCatalog catalog;
    private final StatementFolders folders;
    private final Map<TableContext, TableHandle> handles = new HashMap<>();

    private final OpenPaths openPaths;
    private final Function<List<String>, Optional<HeldRows>> uncommitted;
    private final Map<List<String>, Optional<HeldRows>> held = new HashMap<>();

    /** {@code uncommitted} gives the rows that the statement's transaction holds for a table. */
    public Tables(
            StatementCatalog catalog, OpenPaths openPaths, Function<List<String>, Optional<HeldRows>> uncommitted) {
        this.uncommitted = uncommitted;
        this.openPaths = openPaths;
        this.catalog = catalog;
        this.folders = new StatementFolders(catalog);
    }

    public StatementCatalog catalog() {
        return catalog;
    }

    public StatementFolders folders() {
        return folders;
    }

    /** The paths that the user may name. */
    public OpenPaths openPaths() {
        return openPaths;
    }

    public Relations relations() {
        return new Relations(this);
    }

    public Catalog forPlugin(String pluginId) {
        return forPlugin(pluginId, catalog.scope());
    }

    /** The same, with names completed as they are inside a view. */
    public Catalog forPlugin(String pluginId, NameScope from) {
        return new PluginCatalog(this, pluginId, from);
    }

    /** A permanent table or view. */
    public Optional<Table> find(TableName name) {
        return folders.find(name);
    }

    /** What {@code provider.`path`} names, if such tables describe themselves and so need no catalog. Nothing is read. */
    public Optional<Target> atPath(List<String> name) {
        if (name.size() != 2
                || Names.isValid(name.getLast())
                || !catalog.settings().get(CatalogSettings.FILES_BY_NAME)
                || !describesItself(List.of(), name.getFirst())) {
            return Optional.empty();
        }
        return Optional.of(atPath(name.getFirst(), name.getLast()));
    }

    public Target atPath(String provider, String path) {
        String location = Locations.ofUser(path);
        openPaths.require(location);
        return Target.unnamed(Table.of("", "", TableKind.EXTERNAL, StructType.of())
                .withProvider(provider)
                .withLocation(location));
    }

    /** The provider that a word after USING names, unless it names a file format or nothing. */
    public Optional<TableProvider> provider(String name) {
        return folders.formats().find(name).isPresent()
                ? Optional.empty()
                : catalog.environment().extensions(TableProvider.class).stream()
                        .map(Provided::extension)
                        .filter(provider -> provider.name().equalsIgnoreCase(name))
                        .findFirst()
                        .or(() -> catalog.environment()
                                .shipped()
                                .find(Offer.TABLE, name, TableProvider.class)
                                .map(Provided::extension));
    }

    /** The catalog's own provider, else that of the table's USING, else that of folders, which refuses what it lacks. */
    public TableProvider providerOf(TableContext context) {
        return ownProvider(context.name())
                .or(() -> provider(context.table().provider()))
                .orElseGet(() -> new FolderProvider(folders));
    }

    Optional<TableProvider> ownProvider(List<String> name) {
        return name.isEmpty()
                ? Optional.empty()
                : catalog.reader(name.getFirst()).tableProvider();
    }

    public boolean isFolderTable(Target target) {
        return providerOf(context(target)) instanceof FolderProvider;
    }

    public TableContext context(Target target) {
        return context(target, Map.of(), false);
    }

    /** With the options of a statement. */
    public TableContext context(Target target, Map<String, String> options, boolean restricted) {
        if (restricted && !options.isEmpty()) {
            // Another separator, for one, would move a masked value into a column that is not masked.
            throw new GraftException(
                    "INSUFFICIENT_PRIVILEGES",
                    "A policy restricts " + target.name() + ", so it cannot be read with options.");
        }
        return checked(
                new NamedTable(this, partsOf(target), target.table(), options, null, List.of(), restricted), options);
    }

    /** A table that the statement defines, perhaps in place of another. The name is empty for a path. */
    public TableContext define(List<String> name, Table table, @Nullable Table replaced) {
        return define(name, table, replaced, List.of());
    }

    /** The same for a table that {@linkplain #describesItself describes itself}. */
    public TableContext define(
            List<String> name, Table table, @Nullable Table replaced, List<PartitionField> partitioning) {

        return checked(new NamedTable(this, name, table, Map.of(), replaced, partitioning, false), table.options());
    }

    /** Whether the table's own metadata has its columns, partitioning and properties. */
    public boolean describesItself(Target target) {
        return target.table().view() == null
                && describesItself(partsOf(target), target.table().provider());
    }

    private static List<String> partsOf(Target target) {
        return target.isNamed() ? target.name().parts() : List.of();
    }

    /** The same of a table that is yet to be made, under a name or at a path. */
    public boolean describesItself(List<String> name, String provider) {
        return ownProvider(name)
                .or(() -> provider(provider))
                .filter(TableProvider::describesItsTables)
                .isPresent();
    }

    public Optional<SelfDescribing> ownDescription(Target target) {
        return describesItself(target) ? Optional.of((SelfDescribing) open(context(target))) : Optional.empty();
    }

    /** The table with the columns, comment and properties that it has, whatever the catalog remembers. */
    public Target described(Target target) {
        return ownDescription(target)
                .map(own -> new Target(
                        target.name(),
                        target.table()
                                .withSchema(own instanceof Writable writable ? writable.declaredSchema() : own.schema())
                                .withPartitionColumns(List.of())
                                .withComment(own.properties().get("comment"))
                                .withProperties(Options.without(own.properties(), "comment"))))
                .orElse(target);
    }

    /** Refuses options that a user has given, if they could lead past the policies. */
    public TableContext checked(TableContext context, Map<String, String> options) {
        if (!options.isEmpty()
                && !context.session().isAdmin()
                && !providerOf(context).takesOptionsFromAnyUser()) {
            throw new GraftException(
                    "INSUFFICIENT_PRIVILEGES",
                    "Only an admin may give options to a table of the kind "
                            + providerOf(context).name() + ".");
        }
        return context;
    }

    /** Equal references within a statement get the same handle, so that they see one version and their plans are equal. */
    public synchronized TableHandle open(TableContext context) {
        TableHandle handle = handles.get(context);
        if (handle == null) {
            handle = providerOf(context).open(context);
            handles.put(context, handle);
        }
        return handle;
    }

    /** The same rows for every reference of the statement. */
    synchronized Optional<HeldRows> heldFor(List<String> table) {
        return held.computeIfAbsent(table, uncommitted);
    }

    /**
     * Throws a conflict if the statement has read a table that it is about to overwrite, and a commit has come since. The write's
     * own handle may have been opened later, and then knows nothing of that commit.
     */
    public synchronized void requireReadsUnchanged(TableHandle written) {
        handles.forEach((context, read) -> {
            if (!read.equals(written)
                    && isSameTable(context, written.context())
                    && !(providerOf(context) instanceof FolderProvider)
                    && read.version().isPresent()
                    && !read.version().equals(latestVersion(context))) {
                throw TableWrite.conflict(written.context().name());
            }
        });
    }

    private static boolean isSameTable(TableContext read, TableContext written) {
        String location = written.replaced().orElse(written.table()).location();
        return (!read.name().isEmpty() && read.name().equals(written.name()))
                || (!location.isEmpty() && location.equals(read.table().location()));
    }

    private Optional<String> latestVersion(TableContext read) {
        Optional<Table> record = read.name().isEmpty() ? Optional.of(read.table()) : find(TableName.of(read.name()));
        if (record.isEmpty()) {
            return Optional.empty();
        }
        var context =
                new NamedTable(this, read.name(), record.get(), read.options(), null, List.of(), read.isRestricted());
        TableHandle latest = providerOf(context).open(context);
        try {
            return latest.version();
        } finally {
            latest.release();
        }
    }

    /** Tells the caches of a write that a version may not show. A folder table's always does. */
    public void noteWrite(TableHandle table) {
        if (table instanceof SingleFile || !(providerOf(table.context()) instanceof FolderProvider)) {
            catalog.shared().changeWriteStamp();
        }
    }

    /** All that a scan of a table may read, with links resolved. */
    public List<String> locations(TableContext context) {
        TableProvider provider = providerOf(context);
        List<String> locations = provider.locations(context);
        return provider instanceof FolderProvider
                ? locations
                : locations.stream().map(Locations::real).toList();
    }

    /** The same without looking into folders. */
    public List<String> folderLocations(Target target) {
        return isFolderTable(target) ? folders.reads().realFolders(target) : locations(context(target));
    }

    @Override
    public void close() {
        try (catalog;
                folders) {
            closeHandles();
        }
    }

    private synchronized void closeHandles() {
        handles.values().forEach(TableHandle::release);
    }
}
