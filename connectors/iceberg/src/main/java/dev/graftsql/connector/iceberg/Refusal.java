package dev.graftsql.connector.iceberg;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.jspecify.annotations.Nullable;

/**
 * A request that was sent twice may be told that it has lost, to itself. The library believes that: it deletes the snapshot's
 * manifests, or sets the branch back to the snapshot over later commits. So it hears only of refusals that the table confirms.
 */
final class Refusal {
    private Refusal() {}

    /** Runs the commit from the base to the next metadata. {@code latest} is asked only if that is refused. */
    static void verified(
            Runnable commit,
            @Nullable TableMetadata base,
            TableMetadata next,
            Supplier<Optional<TableMetadata>> latest) {
        try {
            commit.run();
        } catch (CommitFailedException | AlreadyExistsException refusal) {
            if (!hasLanded(base, next, latest)) {
                throw refusal;
            }
        }
    }

    private static boolean hasLanded(
            @Nullable TableMetadata base, TableMetadata next, Supplier<Optional<TableMetadata>> latest) {
        if (base == null) {
            return ask(latest)
                    .filter(now -> Objects.equals(now.uuid(), next.uuid()))
                    .isPresent();
        }
        List<Long> added = next.snapshots().stream()
                .map(Snapshot::snapshotId)
                .filter(id -> base.snapshot(id) == null)
                .toList();
        return !added.isEmpty()
                && ask(latest)
                        .filter(now -> added.stream().anyMatch(id -> now.snapshot(id) != null))
                        .isPresent();
    }

    private static Optional<TableMetadata> ask(Supplier<Optional<TableMetadata>> latest) {
        try {
            return latest.get();
        } catch (NoSuchTableException _) {
            return Optional.empty();
        } catch (RuntimeException e) {
            throw new CommitStateUnknownException(e);
        }
    }
}
