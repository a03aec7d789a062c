package dev.graftsql.engine.folder.commit;

import dev.graftsql.engine.storage.LocalFiles;
import java.io.IOException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Carries out or undoes a journal, under the table's lock. Each step can be repeated after a crash. */
record Commit(ControlFolder control, long number, Journal journal, TableRecords records) {
    /**
     * Finishes or undoes the commit that a dead or failed writer left behind, if there is one.
     *
     * @param mustSettle whether to do so even for a table of an unknown catalog. A reader leaves that to its owner
     */
    static void recover(ControlFolder control, TableRecords records, boolean mustSettle) throws IOException {
        long number = control.unfinishedCommit();
        if (number == 0) {
            return;
        }
        // After a loss of power the counter can be further behind. A commit is begun only when those before it have
        // ended.
        control.lock().setCounter(number - 1);
        Journal journal = Journal.read(control.journal(number), control.table());
        TableRecords.Presence presence = journal.table().name().isEmpty()
                ? TableRecords.Presence.ABSENT
                : records.presence(journal.table(), control.table());
        if (presence == TableRecords.Presence.UNKNOWN && !mustSettle) {
            return;
        }
        boolean present = presence == TableRecords.Presence.PRESENT;
        Commit commit = new Commit(control, number, confine(journal, control.table(), present, records), records);
        boolean finish = switch (journal.intent()) {
            case WRITE -> true;
            case CREATE -> present;
            case DROP -> presence == TableRecords.Presence.ABSENT;
        };
        if (finish) {
            commit.putPartitions();
            commit.moveFiles();
            commit.finish();
        } else {
            commit.undo();
        }
    }

    /** A journal found on disk is not trusted with files outside the table's folders. */
    private static Journal confine(Journal journal, Path table, boolean present, TableRecords records) {
        List<Path> folders = new ArrayList<>(List.of(table));
        if (present
                && Stream.concat(
                                journal.removed().stream(),
                                journal.added().stream().map(Journal.Addition::target))
                        .anyMatch(file -> !file.startsWith(table))) {
            records.partitionFolders(journal.table()).stream()
                    .filter(folder -> !folder.startsWith(table))
                    .forEach(folders::add);
        }
        Predicate<Path> inside = file -> folders.stream().anyMatch(file::startsWith);
        return new Journal(
                journal.intent(),
                journal.table(),
                journal.stage(),
                journal.added().stream()
                        .filter(addition -> inside.test(addition.target()))
                        .toList(),
                journal.removed().stream().filter(inside).toList(),
                present
                        ? journal.put().stream()
                                .filter(partition -> inside.test(partition.folder()))
                                .toList()
                        : List.of(),
                present ? journal.dropped() : List.of());
    }

    void putPartitions() {
        if (!journal.put().isEmpty()) {
            journal.put().forEach(partition -> TableFiles.createFolder(partition.folder()));
            records.putPartitions(journal.table(), journal.put());
        }
    }

    void moveFiles() throws IOException {
        for (Path file : journal.removed()) {
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                Files.move(file, TableFiles.replaced(file), StandardCopyOption.ATOMIC_MOVE);
            }
        }
        for (Journal.Addition addition : journal.added()) {
            if (Files.exists(staged(addition), LinkOption.NOFOLLOW_LINKS)) {
                Files.createDirectories(addition.target().getParent());
                move(staged(addition), addition.target());
            }
        }
    }

    void finish() throws IOException {
        if (journal.intent() != Journal.Intent.DROP && !journal.dropped().isEmpty()) {
            records.dropPartitions(journal.table(), journal.dropped());
        }
        // A folder that is no table keeps its files, and loses only the control folder.
        control.setAbandoned(journal.intent() == Journal.Intent.DROP
                || (journal.table().name().isEmpty() && control.isAbandoned()));
        control.lock().setCounter(number);
    }

    void undo() throws IOException {
        moveFilesBack();
        Files.delete(control.journal(number));
    }

    void moveFilesBack() throws IOException {
        for (Journal.Addition addition : journal.added()) {
            if (Files.notExists(staged(addition), LinkOption.NOFOLLOW_LINKS) && Files.exists(addition.target())) {
                Files.createDirectories(control.stage(journal.stage()));
                move(addition.target(), staged(addition));
            }
        }
        for (Path file : journal.removed()) {
            if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)
                    && Files.exists(TableFiles.replaced(file), LinkOption.NOFOLLOW_LINKS)) {
                Files.move(TableFiles.replaced(file), file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private Path staged(Journal.Addition addition) {
        return control.stage(journal.stage()).resolve(String.valueOf(addition.staged()));
    }

    private static void move(Path from, Path to) throws IOException {
        try {
            Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        } catch (AtomicMoveNotSupportedException e) {
            // A partition on another file system.
            Path copy = to.resolveSibling("." + to.getFileName() + ".copy");
            Files.copy(from, copy, StandardCopyOption.REPLACE_EXISTING);
            LocalFiles.sync(copy);
            Files.move(copy, to, StandardCopyOption.ATOMIC_MOVE);
            Files.delete(from);
        }
    }
}
