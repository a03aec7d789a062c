package dev.graftsql.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.format.DataFile;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest {
    private final Storage storage = LocalStorage.INSTANCE;

    @TempDir
    Path folder;

    @Test
    void aListedFileOutlivesItsReplacement() throws IOException {
        Path path = Files.writeString(folder.resolve("a"), "abc");
        DataFile file = new DataFile(storage, storage.list(Location.of(folder)).getFirst());

        Files.move(path, LocalStorage.replaced(path));

        assertThat(storage.status(file.location())).isEmpty();
        assertThat(file.path()).hasContent("abc");
        try (InputStream rest = file.newStream(1)) {
            assertThat(rest).hasContent("bc");
        }
    }

    @Test
    void createIfAbsentKeepsTheFirstAndLeavesNothingElse() throws IOException {
        Location file = Location.of(folder).resolve("log/0");

        assertThat(storage.createIfAbsent(file, "first".getBytes(StandardCharsets.UTF_8)))
                .isTrue();
        assertThat(storage.createIfAbsent(file, new byte[1])).isFalse();

        assertThat(file.toPath()).hasContent("first");
        assertThat(storage.list(file.parent().orElseThrow()))
                .map(FileStatus::location)
                .containsExactly(file);
    }

    @Test
    void aFileIsCreatedRenamedAndDeleted() throws IOException {
        Location first = Location.of(folder).resolve("a/b");
        Location second = Location.of(folder).resolve("c/d");
        try (OutputStream out = storage.create(first)) {
            out.write(new byte[3]);
        }
        assertThat(storage.status(first.resolve("beneath a file"))).isEmpty();

        storage.rename(first, second);
        assertThat(storage.status(second).map(FileStatus::size)).contains(3L);

        storage.delete(second);
        storage.delete(second);
        assertThat(storage.status(second)).isEmpty();
    }
}
