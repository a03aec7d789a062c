package dev.graftsql.engine.table;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.ViewDefinition;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.cast.DefaultCollations;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.catalog.temporary.NameScope;
import dev.graftsql.engine.catalog.temporary.TemporaryView;
import dev.graftsql.engine.catalog.temporary.TemporaryViews;
import dev.graftsql.engine.syntax.Options;
import dev.graftsql.engine.syntax.statement.SchemaModeSettings;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.Relation;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.Collation;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The one door from a name in FROM to a view, a table or files. */
public record Relations(Tables tables) {
    /** A temporary view, else a table or view, else what {@code format.`path`} names. */
    public Optional<Resolved> find(List<String> name, Map<String, String> options, NameScope from) {
        return lookUp(name, options, from)
                .map(found -> found instanceof Resolved.Stored stored && !options.isEmpty()
                        ? new Resolved.Stored(stored.name(), stored.describer(), restricted ->
                                (Relation) stored.opener().apply(restricted).withTag(Resolved.OPTIONS, options))
                        : found);
    }

    public PathReads paths() {
        return new PathReads(tables);
    }

    /** The path that a name is likely to mean, as far as that is known without asking a backend. */
    public Optional<String> pathOf(List<String> name, NameScope from) {
        Optional<TemporaryView> view = temporaryView(name, from);
        if (view.isPresent()) {
            return view.get() instanceof TemporaryView.OfFiles files && isFormat(files.format())
                    ? Optional.of(files.path())
                    : Optional.empty();
        }
        return name.size() == 2
                        && !Names.isValid(name.getLast())
                        && tables.catalog().settings().get(CatalogSettings.FILES_BY_NAME)
                        && isFormat(name.getFirst())
                ? Optional.of(name.getLast())
                : Optional.empty();
    }

    public Optional<TemporaryView> temporaryView(List<String> name, NameScope from) {
        List<String> normalized = TemporaryViews.normalize(name);
        return from.views() == null || from.views().contains(normalized)
                ? Optional.ofNullable(from.pinned().get(normalized))
                        .or(() -> tables.catalog().temporaryViews().find(name))
                : Optional.empty();
    }

    private Optional<Resolved> lookUp(List<String> name, Map<String, String> options, NameScope from) {
        StatementCatalog catalog = tables.catalog();
        TemporaryView temporary = temporaryView(name, from).orElse(null);
        if (temporary != null) {
            List<String> normalized = TemporaryViews.normalize(name);
            History.requirePresent(options, "the view " + Identifiers.quote(name));
            catalog.references().addTemporaryView(normalized, temporary, from.equals(catalog.scope()));
            return Optional.of(temporary(normalized, temporary, options));
        }
        Optional<Resolved> metadata = metadataTable(name, options, from);
        if (metadata.isPresent() || !catalog.canNameTable(name)) {
            return metadata;
        }
        TableName full = catalog.tableName(name, from);
        // A path is never a table's name, so reading one needs no backend of Graft's.
        boolean mayBeTable = Names.isValid(full.name()) || name.size() != 2 || !isSource(name.getFirst());
        Optional<Table> table = mayBeTable ? tables.find(full) : Optional.empty();
        if (table.isPresent()) {
            catalog.references().addTable(full);
            ViewDefinition view = table.get().view();
            Target target = new Target(full, table.get());
            if (view != null) {
                History.requirePresent(options, "the view " + full);
            }
            return Optional.of(view == null ? withHeldRows(table(target, options), options) : view(target, view));
        }
        if (name.size() == 2 && catalog.settings().get(CatalogSettings.FILES_BY_NAME) && isSource(name.getFirst())) {
            return Optional.of(paths().open(List.of(), name.getFirst(), name.getLast(), null, options));
        }
        return Optional.empty();
    }

    /** A transaction's own rows are in the table of now, beneath its policies. */
    private Resolved withHeldRows(Resolved.Stored table, Map<String, String> options) {
        return new Resolved.Stored(table.name(), table.describer(), restricted -> {
            Relation committed = table.opener().apply(restricted);
            Optional<HeldRows> held = tables.heldFor(table.name());
            if (held.isEmpty() || History.askedBy(options, tables).isPresent()) {
                return committed;
            }
            if (!options.isEmpty()) {
                throw GraftException.unsupported("options for reading a table that the transaction holds rows for");
            }
            return held.get().after(committed);
        });
    }

    /** {@code catalog.database.table.name}, or the same without a catalog. */
    private Optional<Resolved> metadataTable(List<String> name, Map<String, String> options, NameScope from) {
        StatementCatalog catalog = tables.catalog();
        if (name.size() < 3 || name.size() != (catalog.isCatalog(name.getFirst()) ? 4 : 3)) {
            return Optional.empty();
        }
        TableName full = catalog.tableName(name.subList(0, name.size() - 1), from);
        return tables.find(full)
                .map(table -> new Target(full, table))
                .filter(tables::describesItself)
                .map(target -> {
                    History.requirePresent(options, "a metadata table");
                    catalog.references().addTable(full);
                    List<String> parts = Stream.concat(full.parts().stream(), Stream.of(name.getLast()))
                            .toList();
                    return new Resolved.Stored(
                            parts,
                            table(target, Map.of()).describer(),
                            restricted -> relation(
                                    parts,
                                    History.metadataTable(
                                            tables.open(tables.context(target, options, false)),
                                            name.getLast(),
                                            restricted)));
                });
    }

    private boolean isSource(String name) {
        return isFormat(name) || tables.provider(name).isPresent();
    }

    private boolean isFormat(String name) {
        return tables.folders().formats().find(name).isPresent();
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
                paths().open(
                                name,
                                files.format(),
                                files.path(),
                                files.declared() ? files.schema() : null,
                                Options.merge(files.options(), options));
        };
    }

    /** A table of a catalog, or {@linkplain Tables#atPath at a path}. */
    public Resolved.Stored table(Target target, Map<String, String> options) {
        if (!target.isNamed()) {
            return paths().open(
                            List.of(), target.table().provider(), target.table().location(), null, options);
        }
        List<String> name = target.name().parts();
        new RequiredPolicy(tables).check(target.name(), target.table());
        tables.openPaths().requireNoWayOut(target.table().location());
        return new Resolved.Stored(
                name,
                () -> new RelationReference(
                        RelationReference.Kind.TABLE, name, tables.locations(tables.context(target))),
                restricted -> relation(
                        name,
                        History.asOf(
                                tables.open(tables.context(target, History.otherOptions(options), restricted)),
                                History.askedBy(options, tables),
                                restricted)));
    }

    /** Queries see CHAR and VARCHAR as strings. */
    static Relation relation(List<String> name, TableSource handle) {
        return new Relation(name, handle, Attribute.of(CharTypes.erase(handle.schema())));
    }

    private Resolved view(Target target, ViewDefinition view) {
        TableName name = target.name();
        Table table = target.table();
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
                DefaultCollations.in(table.properties())
                        .map(collation -> Options.merge(view.settings(), Map.of(Collation.PROPERTY, collation.name())))
                        .orElse(view.settings()),
                CharTypes.erase(table.schema()),
                view.queryColumns(),
                SchemaModeSettings.inEffect(view.schemaMode(), tables.catalog().settings()),
                false);
    }
}
