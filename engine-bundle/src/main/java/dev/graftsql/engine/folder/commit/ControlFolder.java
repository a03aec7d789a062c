package dev.graftsql.engine.folder.commit;

import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.internal.LockFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folder through which all readers and writers of one table's folder agree.
 *
 * <pre>
 * lock       the table's lock. Its counter is the number of finished commits; a query pins the count that it reads
 * commit-N   the journal of commit N: unfinished if N is past the counter
 * stage-N/   a writer's staged files; the writer pins N
 * table      says whose folder this is; see {@link TableMarker}
 * abandoned  no table lives here, so the folder goes when it is empty
 * </pre>
 */
final class ControlFolder implements AutoCloseable {
    /** Numbers from here on are those of stages, and those below are counts of commits. */
    static final long FIRST_STAGE = 1L << 48;

    static final long LAST_STAGE = 1L << 61;

    private static final Pattern NUMBERED = Pattern.compile("(commit|stage)-([1-9]\\d{0,18})");
    private static final String LOCK = "lock";
    static final String ABANDONED = "abandoned";

    private final Path table;
    private final Path control;
    private final LockFile lock;

    private ControlFolder(Path table, LockFile lock) {
        this.table = table;
        this.control = table.resolve(TableFiles.CONTROL_FOLDER);
        this.lock = lock;
    }

    static boolean isPresent(Path table) {
        return Files.exists(table.resolve(TableFiles.CONTROL_FOLDER).resolve(LOCK));
    }

    /** Opens it if Graft has ever written to the table. */
    static @Nullable ControlFolder openIfPresent(Path table) throws IOException {
        Path file = table.resolve(TableFiles.CONTROL_FOLDER).resolve(LOCK);
        try {
            return Files.exists(file) ? new ControlFolder(table, LockFile.open(file)) : null;
        } catch (NoSuchFileException | FileNotFoundException e) {
            if (Files.exists(file)) {
                throw e;
            }
            return null;
        }
    }

    /** Opens or makes it, and takes the table's lock. */
    static ControlFolder createLocked(Path table) throws IOException {
        for (int attempt = 0; ; attempt++) {
            try {
                LockFile file =
                        LockFile.create(table.resolve(TableFiles.CONTROL_FOLDER).resolve(LOCK));
                try {
                    file.lock();
                    if (file.isCurrent()) {
                        return new ControlFolder(table, file);
                    }
                    file.unlock();
                } catch (IOException | RuntimeException e) {
                    file.close();
                    throw e;
                }
                file.close();
            } catch (NoSuchFileException | FileNotFoundException | java.nio.file.FileAlreadyExistsException e) {
                // The folder of a dropped table may be deleted just as it is made again.
                if (attempt > 10) {
                    throw e;
                }
            }
        }
    }

    Path table() {
        return table;
    }

    LockFile lock() {
        return lock;
    }

    Path journal(long commit) {
        return control.resolve("commit-" + commit);
    }

    Path stage(long number) {
        return control.resolve("stage-" + number);
    }

    /** The number of the last journal if it is past the counter, else 0. */
    long unfinishedCommit() throws IOException {
        NavigableMap<Long, Path> journals = numbered("commit");
        return journals.isEmpty() || journals.lastKey() <= lock.counter() ? 0 : journals.lastKey();
    }

    private NavigableMap<Long, Path> numbered(String kind) throws IOException {
        NavigableMap<Long, Path> found = new TreeMap<>();
        for (Path entry : LocalFiles.children(control)) {
            Matcher name = NUMBERED.matcher(entry.getFileName().toString());
            long number = name.matches() && name.group(1).equals(kind) ? Long.parseUnsignedLong(name.group(2)) : -1;
            if (number >= 0 && number <= LAST_STAGE) {
                found.put(number, entry);
            }
        }
        return found;
    }

    /** The journals, the stages and {@code abandoned}. */
    private long countPassingEntries() throws IOException {
        return LocalFiles.children(control).stream()
                .filter(entry -> !entry.endsWith(LOCK) && !entry.endsWith(TableMarker.FILE))
                .count();
    }

    boolean isWritable() {
        return Files.isWritable(control.resolve(LOCK));
    }

    boolean isAbandoned() {
        return Files.exists(control.resolve(ABANDONED));
    }

    void setAbandoned(boolean abandoned) throws IOException {
        if (abandoned) {
            Files.write(control.resolve(ABANDONED), new byte[0]);
        } else {
            Files.deleteIfExists(control.resolve(ABANDONED));
        }
    }

    /** Cleans up if there is anything to clean and nobody has the lock. */
    void tidyIfIdle() throws IOException {
        if (countPassingEntries() > 0 && isWritable() && lock.tryLock()) {
            try {
                tidy();
            } finally {
                lock.unlock();
            }
        }
    }

    /** Under the lock: deletes dead writers' stages and the replaced files that no query reads. */
    void tidy() throws IOException {
        if (!lock.isCurrent()) {
            return;
        }
        boolean unfinished = unfinishedCommit() > 0;
        for (Map.Entry<Long, Path> stage : numbered("stage").entrySet()) {
            if (!unfinished && !lock.isPinned(stage.getKey(), stage.getKey())) {
                LocalFiles.deleteTree(stage.getValue());
            }
        }
        purgeJournals();
        if (isAbandoned() && countPassingEntries() == 1 && !lock.isPinned(0, LAST_STAGE)) {
            deleteEmptyFolders(table);
            Files.deleteIfExists(control.resolve(TableMarker.FILE));
            LocalFiles.deleteTree(control.resolve(ABANDONED));
            Files.delete(control.resolve(LOCK));
            if (TableFiles.deleteIfEmpty(control)) {
                TableFiles.deleteIfEmpty(table);
            }
        }
    }

    /** A folder that one commit has dropped stays if a later one has given it to a partition again. */
    private void purgeJournals() throws IOException {
        NavigableMap<Long, Path> files = numbered("commit");
        if (files.isEmpty() || lock.isPinned(0, files.firstKey() - 1)) {
            return;
        }
        Map<Long, Journal> journals = new TreeMap<>();
        Map<Path, Long> lastPut = new HashMap<>();
        for (Map.Entry<Long, Path> file : files.entrySet()) {
            Journal journal = Journal.read(file.getValue(), table);
            journals.put(file.getKey(), journal);
            journal.put().forEach(partition -> lastPut.put(partition.folder(), file.getKey()));
        }
        long finished = lock.counter();
        for (Map.Entry<Long, Journal> commit : journals.entrySet()) {
            long number = commit.getKey();
            if (number <= finished && !lock.isPinned(0, number - 1)) {
                purge(commit.getValue(), folder -> lastPut.getOrDefault(folder, 0L) >= number);
                Files.delete(journal(number));
            }
        }
    }

    private void purge(Journal journal, Predicate<Path> inUse) throws IOException {
        for (Path file : journal.removed()) {
            Files.deleteIfExists(TableFiles.replaced(file));
        }
        for (PartitionFolder partition : journal.dropped()) {
            Path folder = partition.folder();
            while (folder != null
                    && folder.startsWith(table)
                    && !folder.equals(table)
                    && !inUse.test(folder)
                    && TableFiles.deleteIfEmpty(folder)) {
                folder = folder.getParent();
            }
        }
        if (journal.table().name().isEmpty()
                && !journal.removed().isEmpty()
                && TableMarker.of(table).isEmpty()) {
            deleteEmptyFolders(table);
        }
    }

    private void deleteEmptyFolders(Path parent) throws IOException {
        for (Path child : LocalFiles.children(parent)) {
            if (!child.equals(control) && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                deleteEmptyFolders(child);
                TableFiles.deleteIfEmpty(child);
            }
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
