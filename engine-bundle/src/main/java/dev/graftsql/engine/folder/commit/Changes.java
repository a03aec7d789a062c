package dev.graftsql.engine.folder.commit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a {@link Transaction} is to commit. It is filled in under the table's lock. */
public final class Changes {
    final List<Journal.Addition> added = new ArrayList<>();
    final Set<Path> removed = new LinkedHashSet<>();
    final List<PartitionFolder> put = new ArrayList<>();
    final List<PartitionFolder> dropped = new ArrayList<>();
    Runnable decision = () -> {};

    private final long earlierCommits;

    Changes(long earlierCommits) {
        this.earlierCommits = earlierCommits;
    }

    /** How many commits the folder has had, to compare with {@link Snapshot#commits}. */
    public long earlierCommits() {
        return earlierCommits;
    }

    public boolean removesFiles() {
        return !removed.isEmpty();
    }

    public boolean putsPartitions() {
        return !put.isEmpty();
    }

    /** Moves a file that was {@linkplain Transaction#newFile() staged} to its place. */
    public void add(Path staged, Path target) {
        added.add(new Journal.Addition(Integer.parseInt(staged.getFileName().toString()), target));
    }

    public void remove(Deletion deletion) {
        removed.addAll(deletion.files());
    }

    public void putPartition(PartitionFolder partition) {
        put.add(partition);
    }

    public void dropPartition(PartitionFolder partition) {
        dropped.add(partition);
    }

    /** Sets the change to the catalog that creates or drops the table. It runs once the journal is on disk. */
    public void decideBy(Runnable catalogChange) {
        decision = catalogChange;
    }
}
