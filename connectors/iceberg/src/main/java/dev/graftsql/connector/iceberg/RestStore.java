package dev.graftsql.connector.iceberg;

import dev.graftsql.format.FileAccess;
import dev.graftsql.table.TableContext;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.jspecify.annotations.Nullable;

/** A table of a REST catalog. The catalog outlives the statement, so what it gives is bound here to the statement's storages. */
record RestStore(RESTSessionCatalog catalog, TableIdentifier name, TableContext context) implements Store {
    @Override
    public TableOperations open() {
        TableOperations operations = load();
        return bound(operations, operations.current());
    }

    private TableOperations load() {
        return ((HasTableOperations) catalog.loadTable(RestCatalog.SESSION, name)).operations();
    }

    @Override
    public boolean exists() {
        return catalog.tableExists(RestCatalog.SESSION, name);
    }

    @Override
    public Transaction create(Definition definition) {
        var staged = (BaseTransaction) builder(definition).createTransaction();
        TableMetadata table = staged.currentMetadata();
        return Transactions.createTableTransaction(
                name.toString(), bound(staged.underlyingOps(), table), table, _ -> {});
    }

    @Override
    public Transaction replace(Definition definition) {
        // The staged transaction's own operations would not have the server check the branch.
        TableOperations old = load();
        TableMetadata table = ((BaseTransaction) builder(definition).replaceTransaction()).currentMetadata();
        return Premise.ofNoCommit(name.toString(), bound(old, table), table);
    }

    private org.apache.iceberg.catalog.Catalog.TableBuilder builder(Definition definition) {
        String location = context.table().location();
        return catalog.buildTable(RestCatalog.SESSION, name, definition.schema())
                .withPartitionSpec(definition.spec())
                .withProperties(definition.properties())
                .withLocation(location.isEmpty() ? null : location);
    }

    private TableOperations bound(TableOperations operations, TableMetadata table) {
        Map<String, String> settings = ((VendedAccess) operations.io()).settingsFor(table.location());
        FileAccess files =
                settings.isEmpty() ? context.files() : context.files().withSettings(settings);
        return new Bound(this, operations, StorageIO.of(context, files, table.location()));
    }

    private record Bound(RestStore store, TableOperations remote, StorageIO io) implements TableOperations {
        @Override
        public TableMetadata current() {
            return remote.current();
        }

        @Override
        public TableMetadata refresh() {
            return remote.refresh();
        }

        @Override
        public void commit(@Nullable TableMetadata base, TableMetadata next) {
            Refusal.verified(
                    () -> remote.commit(base, next),
                    base,
                    next,
                    () -> Optional.of(store.load().current()));
        }

        @Override
        public String metadataFileLocation(String name) {
            return remote.metadataFileLocation(name);
        }

        @Override
        public LocationProvider locationProvider() {
            return Store.locations(current());
        }

        @Override
        public TableOperations temp(TableMetadata uncommitted) {
            return new Bound(store, remote.temp(uncommitted), io);
        }
    }
}
