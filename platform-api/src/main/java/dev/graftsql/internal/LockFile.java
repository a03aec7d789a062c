package dev.graftsql.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A file through which threads and processes coordinate: one exclusive lock, shared pins on numbers, and a counter.
 * The system releases a dead process's locks and pins.
 *
 * <p>File locks belong to a process, and closing any descriptor of a file releases them all. So a JVM opens each file
 * once, which is why this class is loaded by the host rather than with each platform's engine. It only ever tries a
 * lock, since an interrupt during a blocking call would close the channel.
 */
public final class LockFile implements AutoCloseable {
    private static final long EXCLUSIVE_POSITION = Long.BYTES;
    private static final long FIRST_PIN_POSITION = EXCLUSIVE_POSITION + 1;
    private static final Map<Object, LockFile> OPEN = new HashMap<>();

    private record Pin(FileLock lock, int count) {}

    private final Path path;
    private final Object identity;
    private final RandomAccessFile file;
    private final Semaphore turn = new Semaphore(1, true);
    private final NavigableMap<Long, Pin> pins = new TreeMap<>();
    private @Nullable FileLock exclusive;
    private int users;

    private LockFile(Path path, Object identity, RandomAccessFile file) {
        this.path = path;
        this.identity = identity;
        this.file = file;
    }

    /** Opens an existing file, for reading only if it is not writable. Each call needs its own {@link #close()}. */
    public static LockFile open(Path path) throws IOException {
        synchronized (OPEN) {
            while (true) {
                Object identity = identity(path);
                LockFile known = OPEN.get(identity);
                if (known == null) {
                    RandomAccessFile file = new RandomAccessFile(path.toFile(), Files.isWritable(path) ? "rw" : "r");
                    known = new LockFile(path, identity, file);
                    if (!known.isCurrent()) {
                        file.close();
                        continue;
                    }
                    OPEN.put(identity, known);
                }
                known.users++;
                return known;
            }
        }
    }

    /** Opens a file, creating it and its folder if need be. */
    public static LockFile create(Path path) throws IOException {
        synchronized (OPEN) {
            if (Files.notExists(path)) {
                Files.createDirectories(path.getParent());
                Files.newOutputStream(path, StandardOpenOption.CREATE).close();
            }
            return open(path);
        }
    }

    /** Whether the path still leads to this file. Someone who held the lock may have deleted it. */
    public boolean isCurrent() throws IOException {
        try {
            return identity.equals(identity(path));
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Waits for the exclusive lock, which is not reentrant. */
    public void lock() throws IOException {
        try {
            turn.acquire();
            try {
                while (!tryFileLock()) {
                    Thread.sleep(1);
                }
            } catch (IOException | InterruptedException | RuntimeException e) {
                turn.release();
                throw e;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for " + path);
        }
    }

    /** Takes the exclusive lock if it is free. */
    public boolean tryLock() throws IOException {
        if (!turn.tryAcquire()) {
            return false;
        }
        boolean locked = false;
        try {
            locked = tryFileLock();
            return locked;
        } finally {
            if (!locked) {
                turn.release();
            }
        }
    }

    /** Releases the exclusive lock. */
    public synchronized void unlock() throws IOException {
        try {
            Objects.requireNonNull(exclusive).release();
        } finally {
            exclusive = null;
            turn.release();
        }
    }

    /** Pins a number from 0 to 2<sup>62</sup>. Pins are counted. */
    public synchronized void pin(long number) throws IOException {
        Pin pin = pins.get(number);
        FileLock lock = pin == null ? null : pin.lock();
        while (lock == null) {
            // Fails only for the instant in which another process asks isPinned.
            lock = file.getChannel().tryLock(FIRST_PIN_POSITION + number, 1, true);
            Thread.onSpinWait();
        }
        pins.put(number, new Pin(lock, pin == null ? 1 : pin.count() + 1));
    }

    /** Takes back one {@link #pin}. */
    public synchronized void unpin(long number) throws IOException {
        Pin pin = Objects.requireNonNull(pins.remove(number));
        if (pin.count() == 1) {
            pin.lock().release();
        } else {
            pins.put(number, new Pin(pin.lock(), pin.count() - 1));
        }
    }

    /** Whether any thread or process has pinned a number from {@code first} to {@code last}. */
    public synchronized boolean isPinned(long first, long last) throws IOException {
        if (!pins.subMap(first, true, last, true).isEmpty()) {
            return true;
        }
        try (FileLock probe = file.getChannel().tryLock(FIRST_PIN_POSITION + first, last - first + 1, false)) {
            return probe == null;
        }
    }

    /** The counter, which starts at 0. */
    public synchronized long counter() throws IOException {
        byte[] bytes = new byte[Long.BYTES];
        file.seek(0);
        return file.read(bytes) == bytes.length ? ByteBuffer.wrap(bytes).getLong() : 0;
    }

    /** Sets the counter; for the holder of the exclusive lock. */
    public synchronized void setCounter(long value) throws IOException {
        file.seek(0);
        file.write(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    }

    /** Makes the counter outlast a loss of power. */
    public void sync() throws IOException {
        file.getFD().sync();
    }

    @Override
    public void close() throws IOException {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(identity);
                file.close();
            }
        }
    }

    private synchronized boolean tryFileLock() throws IOException {
        try {
            exclusive = file.getChannel().tryLock(EXCLUSIVE_POSITION, 1, false);
            return exclusive != null;
        } catch (NonWritableChannelException e) {
            throw new AccessDeniedException(path.toString());
        }
    }

    private static Object identity(Path path) throws IOException {
        Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        return key != null ? key : path.toRealPath();
    }
}
