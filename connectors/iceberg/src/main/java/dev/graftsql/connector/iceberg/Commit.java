package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.setting.Secrets;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableWrite;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.jspecify.annotations.Nullable;

/** Commits a snapshot. Its new files are deleted only if it is certain that the commit has not happened, and will not. The properties are set with it. */
record Commit(TableOperations operations, NewFiles files, TableContext context, Map<String, String> properties) {
    /** In a snapshot's summary, by which it is found again. */
    private static final String WRITE_ID = "graft.write-id";

    /** The library tries several times itself in each. */
    private static final int ROUNDS = 10;

    /** For a transaction that cannot be begun again. */
    void once(Transaction transaction, Function<Transaction, SnapshotUpdate<?>> update) {
        Library.run(() -> attempt(transaction, update, operations.current()));
    }

    /** Tries again with the same files while it only loses races. */
    void repeatedly(IcebergTable table, Function<Transaction, SnapshotUpdate<?>> update) {
        Library.run(() -> {
            for (int round = 1; ; round++) {
                try {
                    attempt(Premise.ofSameColumns(table), update, table.state().metadata());
                    return;
                } catch (CommitFailedException lostRace) {
                    if (round == ROUNDS) {
                        throw TableWrite.conflict(context.name());
                    }
                }
            }
        });
    }

    private void attempt(
            Transaction transaction, Function<Transaction, SnapshotUpdate<?>> update, @Nullable TableMetadata read) {
        try {
            SnapshotUpdate<?> snapshot = update.apply(transaction);
            context.option("branch").ifPresent(snapshot::toBranch);
            snapshot.set(WRITE_ID, files.id());
            snapshot.commit();
            properties.forEach((key, value) ->
                    transaction.updateProperties().set(key, value).commit());
            publish(transaction);
        } catch (ValidationException e) {
            boolean changed = read != null
                    && !Objects.equals(
                            read.metadataFileLocation(), operations.refresh().metadataFileLocation());
            throw changed ? TableWrite.conflict(context.name()) : e;
        }
    }

    private void publish(Transaction transaction) {
        files.keep(true);
        try {
            transaction.commitTransaction();
        } catch (RuntimeException e) {
            if (hasLanded()) {
                return;
            }
            // These are certain, since every store verifies its refusals.
            if (e instanceof CleanableFailure || e instanceof AlreadyExistsException) {
                files.keep(false);
                throw e;
            }
            throw new GraftException(
                    "CATALOG_UNAVAILABLE",
                    "The commit to the Iceberg table may or may not have been made, so its files are kept. Look for a snapshot"
                            + " whose summary has the " + WRITE_ID + " " + files.id() + ". "
                            + Secrets.hide(String.valueOf(
                                    Objects.requireNonNullElse(e.getCause(), e).getMessage())),
                    e);
        }
    }

    private boolean hasLanded() {
        try {
            return operations.refresh().snapshots().stream()
                    .anyMatch(snapshot -> snapshot.summary() != null
                            && files.id().equals(snapshot.summary().get(WRITE_ID)));
        } catch (RuntimeException unknown) {
            return false;
        }
    }
}
