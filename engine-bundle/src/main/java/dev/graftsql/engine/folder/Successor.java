package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * The record that is to replace a table's where a backend cannot alter one into the other, as with partitions. It is
 * created under a hidden name, the table is dropped, and it is renamed. The drop decides: whoever finds a successor
 * that was left behind renames it if the table is gone, and else drops it.
 */
record Successor(StatementFolders folders, TableName table) {
    private StatementCatalog catalog() {
        return folders.catalog();
    }

    /** Replaces the table. Call it as the decision of a commit in the new table's folder. */
    public void replace(Function<CatalogReader, Table> present, Table next) {
        catalog().edit(table.catalog(), editor -> editor.create(next.withName(table.database(), name().name())));
        try {
            catalog().edit(table.catalog(), editor -> editor.drop(present.apply(editor)));
        } catch (GraftException e) {
            if (!e.condition().equals("CATALOG_UNAVAILABLE")) {
                catalog().edit(table.catalog(), editor -> editor.drop(editor.table(name())));
            }
            throw e;
        }
        settleAt(Locations.path(next.location()));
    }

    /** Waits for a replacement that is under way, or settles one that was cut short. */
    public void await() {
        catalog()
                .reader(table.catalog())
                .findTable(name())
                .filter(next -> Locations.isFolder(next.location()))
                .map(next -> Locations.path(next.location()))
                .ifPresent(folder -> folders.reads().whileLocked(folder, () -> settleAt(folder)));
    }

    /** The caller holds the folder's lock, so no replacement is under way there. */
    void settleAt(Path folder) {
        catalog().edit(table.catalog(), editor -> {
            Optional<Table> found = editor.findTable(name()).filter(next -> CatalogRecords.isAt(next, folder));
            found.ifPresent(next -> {
                if (editor.findTable(table).isPresent()) {
                    editor.drop(next);
                } else {
                    editor.replace(next, next.withName(table.database(), table.name()));
                }
            });
        });
    }

    private TableName name() {
        return table.parent().child(table.name() + Names.SUCCESSOR_SUFFIX);
    }
}
