package dev.graftsql.connector.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.extension.StorageProvider;
import dev.graftsql.setting.Settings;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.RangeReader;
import dev.graftsql.storage.Storage;
import dev.graftsql.testkit.TestSession;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Tables in a store that has no folders and no rename, and whose answers to a commit get lost. */
class ObjectStoreTest {
    private static final String TABLE = "delta.`memory://bucket/t`";

    private final Store store = new Store();
    private final TestSession session = Platforms.shared()
            .sessionWith(store)
            .execute("CREATE TABLE " + TABLE
                    + " USING delta TBLPROPERTIES ('delta.checkpointInterval' = '2') AS SELECT 0 AS id");

    private enum Fault {
        NONE,
        /** The client has repeated a request that had got through. */
        SAYS_TAKEN,
        FAILS_AFTERWARDS,
        /** The request is still on its way. */
        ARRIVES_LATE
    }

    private static final class Store implements StorageProvider, Storage {
        private final Map<Location, byte[]> objects = new ConcurrentHashMap<>();
        private final Map<Location, byte[]> late = new ConcurrentHashMap<>();
        private volatile Fault fault = Fault.NONE;

        @Override
        public Set<String> schemes() {
            return Set.of("memory");
        }

        @Override
        public Storage storage(Location location, Settings settings) {
            return this;
        }

        @Override
        public Optional<FileStatus> status(Location location) {
            return Optional.ofNullable(objects.get(location))
                    .map(bytes -> FileStatus.file(
                            location, bytes.length, Instant.EPOCH.plusSeconds(Arrays.hashCode(bytes) & 0xFFFFFF)))
                    .or(() -> list(location).stream().findAny().map(_ -> FileStatus.folder(location)));
        }

        @Override
        public List<FileStatus> list(Location folder) {
            return objects.keySet().stream()
                    .filter(key -> key.startsWith(folder) && !key.equals(folder))
                    .map(key -> folder.resolve(key.names().get(folder.names().size())))
                    .distinct()
                    .flatMap(child -> status(child).stream())
                    .toList();
        }

        @Override
        public RangeReader open(Location file) throws IOException {
            byte[] bytes =
                    Optional.ofNullable(objects.get(file)).orElseThrow(() -> new NoSuchFileException(file.toString()));
            return new RangeReader() {
                @Override
                public long size() {
                    return bytes.length;
                }

                @Override
                public int read(long position, byte[] into, int offset, int length) {
                    return new ByteArrayInputStream(bytes, (int) position, bytes.length).read(into, offset, length);
                }
            };
        }

        @Override
        public OutputStream create(Location file) {
            return new ByteArrayOutputStream() {
                @Override
                public void close() {
                    objects.put(file, toByteArray());
                }
            };
        }

        @Override
        public boolean createIfAbsent(Location file, byte[] content) throws IOException {
            Fault now = file.name().endsWith(".json") ? fault : Fault.NONE;
            boolean made = (now == Fault.ARRIVES_LATE ? late : objects).putIfAbsent(file, content) == null;
            return switch (now) {
                case NONE -> made;
                case SAYS_TAKEN -> false;
                case FAILS_AFTERWARDS, ARRIVES_LATE -> throw new IOException("The connection was reset.");
            };
        }

        @Override
        public void delete(Location location) {
            objects.remove(location);
        }
    }

    @AfterEach
    void closeSession() {
        session.close();
    }

    @Test
    void aCommitThatGotThroughCountsOnce() {
        store.fault = Fault.SAYS_TAKEN;
        session.execute("INSERT INTO " + TABLE + " VALUES (1)");
        store.fault = Fault.FAILS_AFTERWARDS;
        session.execute("UPDATE " + TABLE + " SET id = id + 10").assertRows("FROM 'memory://bucket/t'", "10", "11");
        assertThat(store.objects.keySet())
                .map(Location::name)
                .contains("00000000000000000002.checkpoint.parquet", "_last_checkpoint");
    }

    @Test
    void aCommitThatMayStillArriveKeepsItsFiles() {
        store.fault = Fault.ARRIVES_LATE;
        session.assertFails("COMMIT_OUTCOME_UNKNOWN", "INSERT INTO " + TABLE + " VALUES (1)");
        session.assertRows("FROM " + TABLE, "0");
        store.objects.putAll(store.late);
        session.assertRows("FROM " + TABLE, "0", "1");
    }

    @Test
    void aFailedWriteLeavesNothing() {
        Set<Location> before = Set.copyOf(store.objects.keySet());
        String failing = " SELECT 1 DIV (id - 25000) AS id FROM range(30000)";
        session.assertFails("DIVIDE_BY_ZERO", "INSERT INTO " + TABLE + failing);
        session.assertFails("DIVIDE_BY_ZERO", "CREATE TABLE delta.`memory://bucket/other` USING delta AS" + failing);
        assertThat(store.objects.keySet()).isEqualTo(before);
    }
}
