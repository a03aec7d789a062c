package dev.graftsql.engine.catalog.backend;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which backend may delete a managed table's files, once COPY METADATA has given two of them the table. */
final class Custody {
    private Custody() {}

    /**
     * A backend that lasts only as long as the process borrows the tables, since the home goes back to the one that it
     * remembers. Called before the new backend is used.
     */
    static void lend(Backend old, Backend next) {
        if (next.isPersistent()) {
            return;
        }
        if (old.isPersistent()) {
            next.borrow(old, locations(old));
        } else {
            old.lender().ifPresent(lender -> next.borrow(lender, old.borrowed()));
        }
    }

    /** A lasting backend takes the tables over: where they came from they become external, for Spark and Hive too. */
    static void handOver(Backend old, Backend next) {
        Optional<Backend> former = old.isPersistent() ? Optional.of(old) : old.lender();
        if (former.isEmpty() || !next.isPersistent()) {
            return;
        }
        Set<String> taken = locations(next);
        for (Table table : managedTables(former.get())) {
            if (taken.contains(table.location())) {
                former.get().apply(List.of(CatalogChange.replace(table, table.withKind(TableKind.EXTERNAL))));
            }
        }
    }

    private static Set<String> locations(Backend backend) {
        return managedTables(backend).stream().map(Table::location).collect(Collectors.toSet());
    }

    private static List<Table> managedTables(Backend backend) {
        return backend.list(ObjectKind.DATABASE, null).stream()
                .flatMap(database -> backend.read(backend.list(ObjectKind.TABLE, database)).stream())
                .map(Table.class::cast)
                .filter(table -> table.kind() == TableKind.MANAGED)
                .toList();
    }
}
