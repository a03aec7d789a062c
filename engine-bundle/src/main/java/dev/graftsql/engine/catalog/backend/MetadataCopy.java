package dev.graftsql.engine.catalog.backend;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.CatalogObject;
import dev.graftsql.catalog.Database;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.error.GraftException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies one backend's objects into another, and later copies again the parts that have changed. */
final class MetadataCopy {
    private static final Logger LOG = LoggerFactory.getLogger(MetadataCopy.class);
    private static final ObjectKey DEFAULT = ObjectKey.database(Names.DEFAULT_DATABASE);
    private static final List<ObjectKind> IN_DATABASE =
            List.of(ObjectKind.TABLE, ObjectKind.FUNCTION, ObjectKind.ENTRY);
    private static final int CLASHES_SHOWN = 10;

    private final ExternalCatalog source;
    private final ExternalCatalog target;

    /** What the target had in {@code default} beforehand, which is never altered. */
    private final Set<ObjectKey> targetsOwn = new HashSet<>();

    MetadataCopy(ExternalCatalog source, ExternalCatalog target) {
        this.source = source;
        this.target = target;
        targetsOwn.addAll(target.list(ObjectKind.DATABASE, null));
        IN_DATABASE.forEach(kind -> targetsOwn.addAll(target.list(kind, DEFAULT)));
        targetsOwn.remove(DEFAULT);
    }

    /** Copies everything, unless a name is taken in the target. */
    void copyAll() {
        List<ObjectKey> databases = source.list(ObjectKind.DATABASE, null);
        List<ObjectKey> keys = new ArrayList<>(databases);
        IN_DATABASE.forEach(kind -> keys.addAll(source.list(kind, DEFAULT)));
        refuseClashes(keys);
        for (ObjectKey database : databases) {
            copyDatabase(database);
            source.list(ObjectKind.TABLE, database).forEach(this::copyTable);
        }
    }

    /** Brings these databases, with their functions and entries, and these tables, with their partitions, up to date. */
    void copyAgain(Set<ObjectKey> touched) {
        touched.stream().filter(key -> key.kind() == ObjectKind.DATABASE).forEach(this::copyDatabase);
        touched.stream().filter(key -> key.kind() == ObjectKind.TABLE).forEach(this::copyTable);
    }

    /** Takes back what was copied, as far as the target still answers. */
    void undo() {
        try {
            target.list(ObjectKind.DATABASE, null).stream()
                    .filter(key -> !targetsOwn.contains(key))
                    .forEach(this::remove);
        } catch (GraftException e) {
            LOG.warn("A failed switch has left part of its copy in the new backend", e);
        }
    }

    private void copyDatabase(ObjectKey key) {
        Optional<CatalogObject> wanted = source.find(key);
        if (isLeftAlone(key, wanted)) {
            return;
        }
        if (wanted.isEmpty()) {
            remove(key);
            return;
        }
        store(key.equals(DEFAULT) ? mergedDefault((Database) wanted.get()) : wanted.get());
        copyChildren(ObjectKind.FUNCTION, key);
        copyChildren(ObjectKind.ENTRY, key);
    }

    /** The target's own default database only gains the properties. */
    private Database mergedDefault(Database copied) {
        Database own = target.database(DEFAULT.name()).orElseThrow();
        Map<String, String> properties = new HashMap<>(own.properties());
        properties.putAll(copied.properties());
        return own.withProperties(properties);
    }

    private void copyTable(ObjectKey key) {
        Optional<CatalogObject> wanted = source.find(key);
        if (isLeftAlone(key, wanted) || targetsOwn.contains(key.parent())) {
            return;
        }
        Optional<CatalogObject> present = target.find(key);
        if (present.isEmpty()
                && wanted.isPresent()
                && target.database(key.database()).isEmpty()) {
            copyDatabase(ObjectKey.database(key.database()));
        }
        if (!present.equals(wanted)) {
            // Made afresh, since a metastore cannot alter one table into just any other.
            present.ifPresent(table -> target.apply(List.of(CatalogChange.drop(table))));
            wanted.ifPresent(table -> target.apply(List.of(CatalogChange.create(table))));
        }
        if (wanted.orElse(null) instanceof Table table
                && !table.partitionColumns().isEmpty()) {
            copyChildren(ObjectKind.PARTITION, key);
        }
    }

    private void copyChildren(ObjectKind kind, ObjectKey parent) {
        Set<CatalogObject> wanted = new HashSet<>(source.read(source.list(kind, parent)));
        refuseClashes(wanted.stream().map(CatalogObject::key).toList());
        List<CatalogChange> drops = new ArrayList<>();
        for (CatalogObject present : target.read(target.list(kind, parent))) {
            if (!wanted.remove(present) && !targetsOwn.contains(present.key())) {
                drops.add(CatalogChange.drop(present));
            }
        }
        for (List<CatalogChange> changes :
                List.of(drops, wanted.stream().map(CatalogChange::create).toList())) {
            if (kind == ObjectKind.PARTITION) {
                target.apply(changes);
            } else {
                changes.forEach(change -> target.apply(List.of(change)));
            }
        }
    }

    private void store(CatalogObject object) {
        Optional<CatalogObject> present = target.find(object.key());
        if (!present.equals(Optional.of(object))) {
            target.apply(List.of(
                    present.map(old -> CatalogChange.replace(old, object)).orElse(CatalogChange.create(object))));
        }
    }

    private void remove(ObjectKey database) {
        for (ObjectKind kind : IN_DATABASE) {
            for (CatalogObject child : target.read(target.list(kind, database))) {
                if (!targetsOwn.contains(child.key())) {
                    target.apply(List.of(CatalogChange.drop(child)));
                }
            }
        }
        if (!database.equals(DEFAULT)) {
            target.find(database).ifPresent(found -> target.apply(List.of(CatalogChange.drop(found))));
        }
    }

    private boolean isLeftAlone(ObjectKey key, Optional<CatalogObject> wanted) {
        wanted.ifPresent(_ -> refuseClashes(List.of(key)));
        return targetsOwn.contains(key);
    }

    private void refuseClashes(List<ObjectKey> keys) {
        List<String> clashes = keys.stream()
                .filter(targetsOwn::contains)
                .map(ObjectKey::toString)
                .sorted()
                .toList();
        if (!clashes.isEmpty()) {
            throw new GraftException(
                    "CATALOG_NAME_CLASH",
                    "The new backend already has the "
                            + clashes.stream().limit(CLASHES_SHOWN).collect(Collectors.joining(", the "))
                            + (clashes.size() > CLASHES_SHOWN
                                    ? " and " + (clashes.size() - CLASHES_SHOWN) + " more"
                                    : "")
                            + ". The catalog was not switched.");
        }
    }
}
