package dev.graftsql.catalog.memory;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.CatalogObject;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.error.GraftException;
import dev.graftsql.setting.OwnerOnly;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A catalog saved as a log that several processes share. A change appends one frame under a file lock; a read first
 * replays what others have appended. When most of the log is obsolete, a compact one atomically replaces it.
 */
final class FileCatalog implements ExternalCatalog {
    private static final int OBSOLETE_EDITS_ALLOWED = 1000;

    private interface Locked {
        void run() throws IOException;
    }

    private final HomeLocations locations;
    private final Path log;
    private final Path lockFile;
    private ObjectTree tree = new ObjectTree();

    /** Kept open so that its file key cannot be given to another file. Not a channel, which an interrupt would close. */
    private @Nullable RandomAccessFile file;

    private @Nullable Object fileKey;
    private long position;
    private long editsInLog;

    FileCatalog(Path folder, Optional<Path> home, boolean mayCreate) {
        if (!mayCreate && Files.notExists(folder.resolve("catalog.log"))) {
            throw new GraftException(
                    "CATALOG_UNAVAILABLE",
                    "The catalog at " + folder
                            + " is missing. Restore it, or start an empty one with ALTER CATALOG ... USING file.");
        }
        try {
            Path real = Files.createDirectories(folder).toRealPath();
            locations = new HomeLocations(real, home.filter(real::startsWith).orElse(null));
            log = real.resolve("catalog.log");
            lockFile = real.resolve("catalog.lock");
            OwnerOnly.restrict(log);
            locked(() -> {
                if (Files.notExists(log)) {
                    writeCompactLog();
                }
                catchUp();
            });
        } catch (IOException e) {
            close();
            throw unavailable(folder, e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public synchronized List<ObjectKey> list(ObjectKind kind, @Nullable ObjectKey parent) {
        return current().list(kind, parent);
    }

    @Override
    public synchronized List<CatalogObject> read(List<ObjectKey> keys) {
        return current().read(keys);
    }

    @Override
    public synchronized void apply(List<CatalogChange> changes) {
        try {
            if (!Files.isWritable(log)) {
                throw new AccessDeniedException(log.toString());
            }
            locked(() -> {
                catchUp();
                List<Edit> edits = tree.check(changes);
                if (editsInLog > 2L * tree.size() + OBSOLETE_EDITS_ALLOWED) {
                    writeCompactLog();
                    catchUp();
                }
                append(edits);
            });
        } catch (IOException e) {
            throw unavailable(log, e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (file != null) {
                file.close();
                file = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ObjectTree current() {
        try {
            BasicFileAttributes now = Files.readAttributes(log, BasicFileAttributes.class);
            if (now.size() != position || !Objects.equals(identity(now), fileKey)) {
                locked(this::catchUp);
            }
            return tree;
        } catch (IOException e) {
            throw unavailable(log, e);
        }
    }

    private void catchUp() throws IOException {
        BasicFileAttributes now = Files.readAttributes(log, BasicFileAttributes.class);
        if (file == null || !Objects.equals(identity(now), fileKey) || now.size() < position) {
            close();
            file = new RandomAccessFile(log.toFile(), Files.isWritable(log) ? "rw" : "r");
            fileKey = identity(now);
            tree = new ObjectTree();
            position = 0;
            editsInLog = 0;
        }
        long start = position;
        byte[] tail = new byte[Math.toIntExact(now.size() - start)];
        file.seek(start);
        file.readFully(tail);
        ByteBuffer bytes = ByteBuffer.wrap(tail);
        if (start == 0) {
            // Until the header has been accepted, no read may take the log for up to date.
            fileKey = null;
            tree.skipVersionsTo(LogFormat.readHeader(bytes, log));
            fileKey = identity(now);
            position = LogFormat.HEADER_SIZE;
        }
        for (List<Edit> edits; (edits = LogFormat.readFrame(bytes, log)) != null; ) {
            replay(locations.restored(edits), start + bytes.position());
        }
        if (bytes.hasRemaining() && Files.isWritable(log)) {
            file.setLength(position);
        }
    }

    private void append(List<Edit> edits) throws IOException {
        RandomAccessFile out = Objects.requireNonNull(file);
        byte[] frame = LogFormat.frame(locations.stored(edits));
        try {
            out.seek(position);
            out.write(frame);
            out.getFD().sync();
        } catch (IOException e) {
            out.setLength(position);
            throw e;
        }
        replay(edits, position + frame.length);
    }

    private void replay(List<Edit> edits, long end) {
        edits.forEach(tree::apply);
        editsInLog += edits.size();
        position = end;
    }

    private void writeCompactLog() throws IOException {
        Path next = OwnerOnly.create(log.resolveSibling("catalog.log.new"));
        try (FileOutputStream out = new FileOutputStream(next.toFile())) {
            out.write(LogFormat.header(tree.lastVersion()));
            out.write(LogFormat.frame(locations.stored(
                    tree.all().stream().map(object -> new Edit(null, object)).toList())));
            out.getFD().sync();
        }
        Files.move(next, log, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(log.getParent())) {
            folder.force(true);
        } catch (AccessDeniedException e) {
            LoggerFactory.getLogger(FileCatalog.class).debug("This system cannot sync a folder", e);
        }
    }

    /**
     * A file lock belongs to the whole process, so its threads must take turns first. An interned string is a monitor
     * that two versions of this bundle share.
     */
    private void locked(Locked action) throws IOException {
        synchronized (lockFile.toString().intern()) {
            boolean readsOnly = Files.exists(lockFile) && !Files.isWritable(lockFile);
            try (FileChannel channel = readsOnly
                            ? FileChannel.open(lockFile)
                            : FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    FileLock _ = channel.lock(0, Long.MAX_VALUE, readsOnly)) {
                action.run();
            }
        }
    }

    private static Object identity(BasicFileAttributes attributes) {
        return Objects.requireNonNullElse(attributes.fileKey(), attributes.creationTime());
    }

    private static GraftException unavailable(Path path, IOException cause) {
        return new GraftException("CATALOG_UNAVAILABLE", "Cannot use the catalog at " + path + ": " + cause, cause);
    }
}
