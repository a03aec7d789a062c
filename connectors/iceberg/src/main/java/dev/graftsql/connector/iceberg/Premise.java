package dev.graftsql.connector.iceberg;

import java.util.Objects;
import java.util.function.Predicate;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** Lets a transaction commit only onto a table of which something still holds. The library would follow any other commit. */
record Premise(TableOperations table, Predicate<TableMetadata> holds) implements TableOperations {
    /** Unlike the library's own word for a lost race, it is not answered with another try. */
    static final class Broken extends RuntimeException implements CleanableFailure {
        private static final long serialVersionUID = 1L;

        Broken() {
            super("Another statement has changed the table meanwhile.");
        }
    }

    /** A replacement would drop the rows, tags and branches that were committed since the table was opened. */
    static Transaction ofNoCommit(String name, TableOperations table, TableMetadata replacement) {
        String found = table.current().metadataFileLocation();
        var premise = new Premise(table, now -> Objects.equals(now.metadataFileLocation(), found));
        return Transactions.replaceTableTransaction(name, premise, replacement, _ -> {});
    }

    /** A table that has been replaced may have other types under the ids that new files were written with. */
    static Transaction ofSameColumns(IcebergTable table) {
        int found = table.state().metadata().currentSchemaId();
        var premise = new Premise(table.operations(), now -> now.currentSchemaId() == found);
        Transaction transaction =
                new BaseTable(premise, table.state().io().folder().name(), _ -> {}).newTransaction();
        premise.require(premise.current());
        return transaction;
    }

    private void require(TableMetadata now) {
        if (!holds.test(now)) {
            throw new Broken();
        }
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        require(base);
        table.commit(base, next);
    }

    @Override
    public TableMetadata current() {
        return table.current();
    }

    @Override
    public TableMetadata refresh() {
        return table.refresh();
    }

    @Override
    public FileIO io() {
        return table.io();
    }

    @Override
    public String metadataFileLocation(String name) {
        return table.metadataFileLocation(name);
    }

    @Override
    public LocationProvider locationProvider() {
        return table.locationProvider();
    }

    @Override
    public TableOperations temp(TableMetadata uncommitted) {
        return table.temp(uncommitted);
    }
}
