package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Table;
import dev.graftsql.source.TableSource;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableHandle;
import java.util.Map;
import java.util.Optional;

/**
 * A catalog's table, which Spark may be asked to read or write by its name.
 *
 * @param backend the kind of its catalog
 * @param options those that the statement adds to the table's own
 */
record StoredTable(String catalog, String backend, Table table, Map<String, String> options) {
    static Optional<StoredTable> of(TableSource source) {
        if (!(source instanceof TableHandle handle) || handle.context().name().isEmpty()) {
            return Optional.empty();
        }
        TableContext context = handle.context();
        String catalog = context.name().getFirst();
        return Optional.of(new StoredTable(
                catalog, context.session().catalog().backend(catalog), context.table(), context.options()));
    }
}
