package dev.graftsql.engine.folder.commit;

import dev.graftsql.error.GraftException;
import dev.graftsql.internal.LockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One state of a table's folder, which stays readable until it is closed. It takes no lock: it lists the folder as it
 * is, and takes back what the journals of later commits say was added and removed.
 */
public final class Snapshot implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Snapshot.class);

    private final Path folder;
    private final Set<Path> addedSince = new HashSet<>();
    private final NavigableMap<String, Path> removedSince = new TreeMap<>();
    private final Map<List<String>, PartitionFolder> droppedSince = new HashMap<>();
    private @Nullable ControlFolder control;
    private long commits;
    private long commitsRead;
    private boolean vacant;

    private Snapshot(Path folder) {
        this.folder = folder;
    }

    /** Takes the latest state, after finishing or undoing a commit that was left behind. */
    public static Snapshot take(Path folder, TableRecords records) {
        Snapshot snapshot = new Snapshot(folder);
        try {
            ControlFolder control = ControlFolder.openIfPresent(folder);
            if (control != null) {
                try {
                    snapshot.commits = pinLatest(control, records);
                } catch (IOException | RuntimeException e) {
                    control.close();
                    throw e;
                }
                snapshot.commitsRead = snapshot.commits;
                snapshot.control = control;
            }
            snapshot.vacant = (control != null && control.isAbandoned()) || Files.notExists(folder);
            return snapshot;
        } catch (IOException e) {
            throw snapshot.unreadable(e);
        }
    }

    /** Makes a listing that cannot be corrected afterwards, by holding off commits meanwhile. */
    public static <T> T whileStill(Path folder, TableRecords records, Supplier<T> listing) {
        try (ControlFolder control = ControlFolder.openIfPresent(folder)) {
            if (control == null || !control.isWritable()) {
                return listing.get();
            }
            control.lock().lock();
            try {
                Commit.recover(control, records, false);
                if (control.unfinishedCommit() > 0) {
                    throw new GraftException(
                            "CONCURRENT_WRITE",
                            "A write to " + folder
                                    + " was cut short. Reading its table, in the catalog that has it, finishes the write.");
                }
                return listing.get();
            } finally {
                control.lock().unlock();
            }
        } catch (IOException e) {
            throw new Snapshot(folder).unreadable(e);
        }
    }

    private static long pinLatest(ControlFolder control, TableRecords records) throws IOException {
        LockFile lock = control.lock();
        if (control.unfinishedCommit() > 0 && control.isWritable()) {
            lock.lock();
            try {
                if (lock.isCurrent()) {
                    Commit.recover(control, records, false);
                }
            } finally {
                lock.unlock();
            }
        }
        while (true) {
            long commits = lock.counter();
            lock.pin(commits);
            if (lock.counter() == commits) {
                return commits;
            }
            lock.unpin(commits);
        }
    }

    /** Whether Graft has committed files to a folder, and keeps its lock there. */
    public static boolean isControlled(Path folder) {
        return ControlFolder.isPresent(folder);
    }

    /** Whether no commit has begun since. */
    public synchronized boolean isLatest() {
        readLaterJournals();
        return addedSince.isEmpty() && removedSince.isEmpty();
    }

    /** How many commits the folder had had. */
    public long commits() {
        return commits;
    }

    /** Whether the folder was missing, or that of a dropped table, when the snapshot was taken. */
    public boolean wasVacant() {
        return vacant;
    }

    /** The files under a folder of the table, sorted. One that has been replaced since is at {@link TableFiles#replaced}. */
    public List<Path> files(Path under) {
        return correct(under, TableFiles.visible(under));
    }

    /** Turns a listing of a folder that was made just now into that of this state. */
    public synchronized List<Path> correct(Path under, List<Path> listed) {
        readLaterJournals();
        if (addedSince.isEmpty() && removedSince.isEmpty()) {
            return listed;
        }
        Set<Path> files = new TreeSet<>(listed);
        files.removeIf(addedSince::contains);
        String prefix = under + under.getFileSystem().getSeparator();
        for (Path file :
                removedSince.subMap(prefix, prefix + Character.MAX_VALUE).values()) {
            if (!TableFiles.isHidden(file.getFileName().toString())) {
                files.add(file);
            }
        }
        return List.copyOf(files);
    }

    /** The partitions of this state that the catalog may no longer have. Ask after reading the catalog. */
    public synchronized Collection<PartitionFolder> droppedPartitions() {
        readLaterJournals();
        return List.copyOf(droppedSince.values());
    }

    private void readLaterJournals() {
        try {
            if (control == null) {
                // The folder's first commit may have begun since.
                control = ControlFolder.openIfPresent(folder);
                if (control == null) {
                    return;
                }
                control.lock().pin(commits);
            }
            while (true) {
                boolean finished = control.lock().counter() > commitsRead;
                Path file = control.journal(commitsRead + 1);
                if (!finished && Files.notExists(file)) {
                    return;
                }
                try {
                    takeBack(Journal.read(file, folder));
                } catch (NoSuchFileException e) {
                    if (finished) {
                        throw new GraftException(
                                "CONCURRENT_WRITE",
                                folder + " was written to while the query began to read it. Run the query again.",
                                e);
                    }
                }
                if (!finished) {
                    return;
                }
                commitsRead++;
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void takeBack(Journal journal) {
        journal.removed().stream()
                .filter(file -> !addedSince.contains(file))
                .forEach(file -> removedSince.put(file.toString(), file));
        journal.added().forEach(addition -> addedSince.add(addition.target()));
        journal.dropped().forEach(partition -> droppedSince.putIfAbsent(partition.values(), partition));
    }

    private GraftException unreadable(IOException cause) {
        return new GraftException("FAILED_READ_FILE", "Cannot open " + folder + ": " + cause, cause);
    }

    @Override
    public synchronized void close() {
        ControlFolder open = control;
        control = null;
        if (open != null) {
            try (open) {
                open.lock().unpin(commits);
                open.tidyIfIdle();
            } catch (IOException e) {
                LOG.warn("Cannot clean up in {}; the next use of the table tries again", folder, e);
            }
        }
    }
}
