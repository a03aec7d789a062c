package dev.graftsql.engine.folder.commit;

import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.error.GraftException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One atomic change to the files of a table: stage any number of files, then commit at most once. */
public final class Transaction implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transaction.class);

    private final ControlFolder control;
    private final TableRecords records;
    private final boolean durable;
    private final long stage =
            ThreadLocalRandom.current().nextLong(ControlFolder.FIRST_STAGE, ControlFolder.LAST_STAGE);
    private final AtomicInteger stagedFiles = new AtomicInteger();

    private Transaction(ControlFolder control, TableRecords records, boolean durable) {
        this.control = control;
        this.records = records;
        this.durable = durable;
    }

    /**
     * Begins, after settling whatever an earlier writer left behind.
     *
     * @param durable whether the commit must outlast a loss of power
     */
    public static Transaction begin(Path folder, TableRecords records, boolean durable) {
        try {
            boolean fresh = Files.notExists(folder);
            Transaction transaction = new Transaction(ControlFolder.createLocked(folder), records, durable);
            transaction.start(fresh);
            return transaction;
        } catch (IOException e) {
            throw TableFiles.failure(folder, e);
        }
    }

    private void start(boolean fresh) throws IOException {
        boolean started = false;
        try {
            Commit.recover(control, records, true);
            if (fresh && control.lock().counter() == 0) {
                control.setAbandoned(true);
            }
            Files.createDirectory(control.stage(stage));
            control.lock().pin(stage);
            started = true;
        } finally {
            control.lock().unlock();
            if (!started) {
                control.close();
            }
        }
    }

    /** A path at which to write a file that no reader sees yet. Safe for any thread. */
    public Path newFile() {
        return control.stage(stage).resolve(String.valueOf(stagedFiles.getAndIncrement()));
    }

    /** Stages an existing file, as a second link to it where the file system allows. */
    public Path link(Path existing) {
        Path staged = newFile();
        try {
            try {
                return Files.createLink(staged, existing);
            } catch (FileSystemException | UnsupportedOperationException e) {
                return Files.copy(existing, staged);
            }
        } catch (IOException e) {
            throw TableFiles.failure(staged, e);
        }
    }

    /** Takes the table's lock, asks for the changes, and makes them. */
    public void commit(Journal.Intent intent, Journal.TableIdentity table, Consumer<Changes> plan) {
        try {
            if (durable) {
                sync(LocalFiles.children(control.stage(stage)));
            }
            control.lock().lock();
            try {
                if (!control.lock().isCurrent()) {
                    throw new GraftException(
                            "CONCURRENT_WRITE", "Another program deleted " + control.table() + " during the write.");
                }
                Commit.recover(control, records, true);
                Changes changes = new Changes(control.lock().counter());
                plan.accept(changes);
                carryOut(
                        new Journal(
                                intent,
                                table,
                                stage,
                                changes.added,
                                List.copyOf(changes.removed),
                                changes.put,
                                changes.dropped),
                        changes.decision);
            } finally {
                control.lock().unlock();
            }
        } catch (IOException e) {
            throw TableFiles.failure(control.table(), e);
        }
    }

    private void carryOut(Journal journal, Runnable decision) throws IOException {
        Commit commit = new Commit(control, control.lock().counter() + 1, journal, records);
        for (Journal.Addition addition : journal.added()) {
            // Fails now, while nothing has changed, for a name that the file system cannot take.
            Files.createDirectories(addition.target().getParent());
        }
        Path draft = Files.write(control.stage(stage).resolve("journal"), journal.toBytes(control.table()));
        sync(List.of(draft, control.stage(stage)));
        Files.move(draft, control.journal(commit.number()), StandardCopyOption.ATOMIC_MOVE);
        sync(List.of(control.journal(commit.number()).getParent()));
        if (journal.intent() == Journal.Intent.WRITE) {
            try {
                decision.run();
                commit.putPartitions();
                commit.moveFiles();
            } catch (IOException | RuntimeException e) {
                commit.undo();
                throw e;
            }
        } else {
            moveAndDecide(commit, decision);
            commit.putPartitions();
        }
        sync(Stream.concat(journal.removed().stream(), journal.added().stream().map(Journal.Addition::target))
                .map(Path::getParent)
                .distinct()
                .toList());
        commit.finish();
        if (durable) {
            // Before the journal can be deleted, or the disk could hold neither.
            control.lock().sync();
        }
    }

    /** The files move first, since a move that fails can be taken back and a change of the catalog cannot. */
    private static void moveAndDecide(Commit commit, Runnable decision) throws IOException {
        try {
            commit.moveFiles();
            decision.run();
        } catch (IOException | RuntimeException e) {
            if (e instanceof GraftException failure && failure.condition().equals("CATALOG_UNAVAILABLE")) {
                // A catalog that did not answer may have made the change: the journal stays, for whoever can ask it.
                commit.moveFilesBack();
            } else {
                commit.undo();
            }
            throw e;
        }
    }

    void sync(List<Path> paths) throws IOException {
        if (durable) {
            ParallelSync.all(paths);
        }
    }

    /** Deletes what was staged and not committed, and the replaced files that no query reads. */
    @Override
    public void close() {
        try (control) {
            control.lock().unpin(stage);
            control.tidyIfIdle();
        } catch (IOException e) {
            LOG.warn("Cannot clean up in {}; the next use of the table tries again", control.table(), e);
        }
    }
}
