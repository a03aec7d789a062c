package dev.graftsql.engine.home;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.internal.LockFile;
import java.io.IOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What every change to a catalog passes through, in all processes of a home. Any number of changes pass at once, and a
 * switch of backends closes it for its last step. While a switch copies metadata, each change notes what it touches.
 */
public final class WriteGate implements AutoCloseable {
    private static final long CHANGING = 0;
    private static final long COPYING = 1;

    /** Ends what a method of the gate began. */
    public interface Pass extends AutoCloseable {
        @Override
        void close() throws IOException;
    }

    private final LockFile gate;
    private final LockFile switches;
    private final Path touched;

    public WriteGate(Path folder) throws IOException {
        gate = LockFile.create(file(folder));
        switches = LockFile.create(folder.resolve("switch.lock"));
        touched = folder.resolve("touched.txt");
    }

    public static boolean exists(Workspace workspace) {
        return !Files.notExists(file(workspace.catalogFolder()));
    }

    private static Path file(Path folder) {
        return folder.resolve("gate.lock");
    }

    /** Grows whenever a process changes the list of catalogs. */
    public long revision() throws IOException {
        return gate.counter();
    }

    /** While the gate is shut. */
    public void advanceRevision() throws IOException {
        gate.setCounter(gate.counter() + 1);
    }

    /** Changes with each write that no table's version shows. */
    public long writeStamp() throws IOException {
        return switches.counter();
    }

    /** A random number needs no lock. */
    public void changeWriteStamp() throws IOException {
        switches.setCounter(ThreadLocalRandom.current().nextLong());
    }

    /** Waits until the gate is open, and keeps it so. Not reentrant. */
    public Pass enter() throws IOException {
        gate.lock();
        try {
            gate.pin(CHANGING);
        } finally {
            gate.unlock();
        }
        return () -> gate.unpin(CHANGING);
    }

    /** Stops new changes, and waits for those under way. */
    public Pass shut() throws IOException {
        gate.lock();
        try {
            while (gate.isPinned(CHANGING, CHANGING)) {
                LockSupport.parkNanos(200_000);
            }
        } catch (IOException e) {
            gate.unlock();
            throw e;
        }
        return gate::unlock;
    }

    /** Waits for any other switch, creation or removal of a catalog. */
    public Pass takeTurn() throws IOException {
        switches.lock();
        return switches::unlock;
    }

    /** Makes every later change note what it touches. */
    public Pass trackChanges() throws IOException {
        try (Pass _ = shut()) {
            Files.write(touched, new byte[0]);
            gate.pin(COPYING);
        }
        return () -> gate.unpin(COPYING);
    }

    /** Called inside the gate, before a change is applied. */
    public void note(CatalogChange change) throws IOException {
        if (gate.isPinned(COPYING, COPYING)) {
            Files.writeString(
                    touched,
                    line(change.before().key()) + line(change.object().key()),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
    }

    /** While the gate is shut: the databases and tables, of any catalog, in which something changed since the last call. */
    public Set<ObjectKey> takeTouched() throws IOException {
        Set<ObjectKey> keys = new HashSet<>();
        for (String line : Files.readAllLines(touched)) {
            List<String> path = Stream.of(line.split("/", -1))
                    .map(part -> URLDecoder.decode(part, StandardCharsets.UTF_8))
                    .toList();
            keys.add(path.size() == 1 ? ObjectKey.database(path.get(0)) : ObjectKey.table(path.get(0), path.get(1)));
        }
        Files.write(touched, new byte[0]);
        return keys;
    }

    private static String line(ObjectKey key) {
        int length = key.kind() == ObjectKind.TABLE || key.kind() == ObjectKind.PARTITION ? 2 : 1;
        return key.path().stream()
                .limit(length)
                .map(part -> URLEncoder.encode(part, StandardCharsets.UTF_8))
                .collect(Collectors.joining("/", "", "\n"));
    }

    @Override
    public void close() throws IOException {
        try (switches) {
            gate.close();
        }
    }
}
