package dev.graftsql.engine.folder.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.graftsql.internal.LockFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of a table's folder, taken in the middle of a commit, is what a process killed at that moment leaves. */
class TransactionTest {
    private static final Journal.TableIdentity TABLE = new Journal.TableIdentity("owner", List.of("c", "d", "t"), "");

    /** A catalog that gives one answer, and runs an action where partitions are dropped: after the files have moved. */
    private record Records(Presence answer, Runnable afterMoves) implements TableRecords {
        Records(Presence answer) {
            this(answer, () -> {});
        }

        @Override
        public Presence presence(Journal.TableIdentity table, Path folder) {
            return answer;
        }

        @Override
        public List<Path> partitionFolders(Journal.TableIdentity table) {
            return List.of();
        }

        @Override
        public void putPartitions(Journal.TableIdentity table, List<PartitionFolder> partitions) {}

        @Override
        public void dropPartitions(Journal.TableIdentity table, List<PartitionFolder> partitions) {
            afterMoves.run();
        }
    }

    private static final Records PRESENT = new Records(TableRecords.Presence.PRESENT);

    @TempDir
    Path root;

    @Test
    void aJournalIsFinishedOrUndoneAsTheCatalogSays() {
        for (Journal.Intent intent : Journal.Intent.values()) {
            for (TableRecords.Presence presence : TableRecords.Presence.values()) {
                Path table = root.resolve(intent + "-" + presence);
                Path killed = root.resolve("killed-" + table.getFileName());
                replaceAll(table, "old", Journal.Intent.WRITE, PRESENT, () -> {});
                replaceAll(table, "new", intent, PRESENT, () -> copy(table, killed));
                boolean finished = presence != TableRecords.Presence.UNKNOWN
                        && (intent == Journal.Intent.WRITE
                                || (intent == Journal.Intent.CREATE) == (presence == TableRecords.Presence.PRESENT));
                assertThat(read(killed, new Records(presence)))
                        .as("%s, %s", intent, presence)
                        .containsExactly(finished ? "new" : "old");
            }
        }
    }

    @Test
    void aCommitKilledAfterItsMovesIsFinishedAndCleanedUp() throws IOException {
        Path table = root.resolve("t");
        Path killed = root.resolve("killed");
        replaceAll(table, "old", Journal.Intent.WRITE, PRESENT, () -> {});
        replaceAll(
                table,
                "new",
                Journal.Intent.WRITE,
                new Records(TableRecords.Presence.PRESENT, () -> copy(table, killed)),
                () -> {});
        assertThat(read(killed, new Records(TableRecords.Presence.UNKNOWN))).containsExactly("old");
        assertThat(read(killed, PRESENT)).containsExactly("new");
        assertThat(namesUnder(killed)).containsExactlyInAnyOrder("new", "lock");
    }

    @Test
    void aJournalIsFinishedThoughTheCounterLostSeveralCommits() throws IOException {
        Path table = root.resolve("t");
        Path killed = root.resolve("killed");
        for (String name : List.of("first", "second", "third")) {
            replaceAll(table, name, Journal.Intent.WRITE, PRESENT, () -> {});
        }
        replaceAll(table, "new", Journal.Intent.WRITE, PRESENT, () -> copy(table, killed));
        try (LockFile lock = LockFile.open(killed.resolve(".graft/lock"))) {
            lock.setCounter(1);
        }

        assertThat(read(killed, PRESENT)).containsExactly("new");
        assertThat(namesUnder(killed)).containsExactlyInAnyOrder("new", "lock");
    }

    @Test
    void replacedFilesLastUntilTheirReaderEnds() throws IOException {
        Path table = root.resolve("t");
        replaceAll(table, "first", Journal.Intent.WRITE, PRESENT, () -> {});
        try (Snapshot snapshot = Snapshot.take(table, PRESENT)) {
            replaceAll(table, "second", Journal.Intent.WRITE, PRESENT, () -> {});
            replaceAll(table, "third", Journal.Intent.WRITE, PRESENT, () -> {});
            assertThat(snapshot.files(table)).containsExactly(table.resolve("first"));
            assertThat(TableFiles.replaced(table.resolve("first"))).hasContent("first");
            assertThat(read(table, PRESENT)).containsExactly("third");
        }
        assertThat(namesUnder(table)).containsExactlyInAnyOrder("third", "lock");
    }

    @Test
    void aJournalFoundOnDiskCannotRemoveFilesElsewhere() throws IOException {
        Path table = root.resolve("t");
        Path other = Files.writeString(root.resolve("other"), "kept");
        replaceAll(table, "old", Journal.Intent.WRITE, PRESENT, () -> {});
        Files.write(
                table.resolve(".graft/commit-2"),
                new Journal(Journal.Intent.WRITE, TABLE, 1, List.of(), List.of(other), List.of(), List.of())
                        .toBytes(table));
        assertThat(read(table, PRESENT)).containsExactly("old");
        assertThat(other).hasContent("kept");
    }

    @Test
    void aDamagedJournalIsNamed() throws IOException {
        Path table = root.resolve("t");
        replaceAll(table, "old", Journal.Intent.WRITE, PRESENT, () -> {});
        Files.writeString(table.resolve(".graft/commit-2"), "rubbish");
        assertThatThrownBy(() -> read(table, PRESENT))
                .hasMessageContaining("[INVALID_TABLE_JOURNAL]")
                .hasMessageContaining("commit-2");
    }

    private static void replaceAll(
            Path table, String name, Journal.Intent intent, TableRecords records, Runnable afterJournal) {
        try (Transaction transaction = Transaction.begin(table, records, false)) {
            Path staged = Files.writeString(transaction.newFile(), name);
            transaction.commit(intent, TABLE, changes -> {
                changes.remove(new Deletion(TableFiles.visible(table)));
                changes.add(staged, table.resolve(name));
                changes.dropPartition(new PartitionFolder(List.of("1"), table.resolve("p=1")));
                changes.decideBy(afterJournal);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> read(Path table, TableRecords records) {
        try (Snapshot snapshot = Snapshot.take(table, records)) {
            return snapshot.files(table).stream()
                    .map(file -> file.getFileName().toString())
                    .toList();
        }
    }

    private static List<String> namesUnder(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file.getFileName().toString())
                    .toList();
        }
    }

    private static void copy(Path from, Path to) {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
