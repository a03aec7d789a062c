package dev.graftsql.engine.storage;

import dev.graftsql.format.DataFile;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.RangeReader;
import dev.graftsql.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * This machine's files. A write that replaces a file renames it to {@code .NAME.replaced} until the queries that listed it
 * have ended, so a listed file that is gone is looked for under that name.
 */
public final class LocalStorage implements Storage {
    public static final LocalStorage INSTANCE = new LocalStorage();

    private static final String REPLACED_SUFFIX = ".replaced";
    private static final int LONGEST_NAME = 255;

    private LocalStorage() {}

    /** The hidden name under which a replaced file waits for the queries that still read it. */
    public static Path replaced(Path file) {
        return file.resolveSibling("." + file.getFileName() + REPLACED_SUFFIX);
    }

    public static boolean isReplaced(String name) {
        return name.startsWith(".") && name.endsWith(REPLACED_SUFFIX);
    }

    /** A file that was listed, and may have been replaced since. */
    public static DataFile describe(Path file) throws IOException {
        return new DataFile(INSTANCE, statusOfListed(file));
    }

    @Override
    public Optional<FileStatus> status(Location location) throws IOException {
        Path path = location.toPath();
        try {
            return Optional.of(statusOf(path, path));
        } catch (NoSuchFileException missing) {
            return Optional.empty();
        } catch (AccessDeniedException denied) {
            throw denied;
        } catch (FileSystemException e) {
            // No exception has a class for a name that is too long, as a glob may be, or for a path through a file.
            Optional<Location> parent = location.parent();
            if (location.name().length() > LONGEST_NAME
                    || (parent.isPresent()
                            && status(parent.get()).filter(FileStatus::isFolder).isEmpty())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public List<FileStatus> list(Location folder) throws IOException {
        List<FileStatus> entries = new ArrayList<>();
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder.toPath())) {
            for (Path child : children) {
                entry(child).ifPresent(entries::add);
            }
        } catch (NoSuchFileException | NotDirectoryException e) {
            return List.of();
        } catch (DirectoryIteratorException e) {
            throw new IOException(e.getMessage(), e);
        }
        return entries;
    }

    private static Optional<FileStatus> entry(Path child) {
        try {
            return Optional.of(statusOfListed(child));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (IOException toldToWhoeverAsksForItsStatus) {
            return Optional.of(new FileStatus(Location.of(child), FileStatus.Kind.OTHER, 0, Instant.EPOCH));
        }
    }

    private static FileStatus statusOfListed(Path path) throws IOException {
        try {
            return statusOf(path, path);
        } catch (NoSuchFileException gone) {
            return statusOf(path, replaced(path));
        }
    }

    private static FileStatus statusOf(Path path, Path now) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(now, BasicFileAttributes.class);
        FileStatus.Kind kind = attributes.isRegularFile()
                ? FileStatus.Kind.FILE
                : attributes.isDirectory() ? FileStatus.Kind.FOLDER : FileStatus.Kind.OTHER;
        return new FileStatus(
                Location.of(path),
                kind,
                attributes.size(),
                attributes.lastModifiedTime().toInstant());
    }

    @Override
    public RangeReader open(Location file) throws IOException {
        try {
            return new OpenChannel(FileChannel.open(file.toPath()));
        } catch (NoSuchFileException gone) {
            return new OpenChannel(FileChannel.open(replaced(file.toPath())));
        }
    }

    @Override
    public Path localPath(Location file) {
        Path path = file.toPath();
        return Files.notExists(path) && Files.exists(replaced(path)) ? replaced(path) : path;
    }

    @Override
    public OutputStream create(Location file) throws IOException {
        return Files.newOutputStream(withFolders(file));
    }

    /** A hard link to a finished file appears whole, and never takes another's place as a rename would. */
    @Override
    public boolean createIfAbsent(Location file, byte[] content) throws IOException {
        Path target = withFolders(file);
        Path staged = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            Files.write(
                    staged, content, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.createLink(target, staged);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    private static Path withFolders(Location file) throws IOException {
        Files.createDirectories(file.parent().orElse(file).toPath());
        return file.toPath();
    }

    @Override
    public void delete(Location location) throws IOException {
        Files.deleteIfExists(location.toPath());
    }

    @Override
    public boolean canRename() {
        return true;
    }

    @Override
    public void rename(Location from, Location to) throws IOException {
        Files.move(from.toPath(), withFolders(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public boolean canLock() {
        return true;
    }

    @Override
    public Location real(Location location) {
        try {
            return Location.of(location.toPath().toRealPath());
        } catch (IOException missing) {
            return location.parent()
                    .map(parent -> real(parent).resolve(location.name()))
                    .orElse(location);
        }
    }

    private record OpenChannel(FileChannel channel) implements RangeReader {
        /** The channel copies through a native buffer of the read's size, which at this size stays in the core's cache. */
        private static final int READ_BYTES = 128 << 10;

        @Override
        public long size() throws IOException {
            return channel.size();
        }

        @Override
        public int read(long position, byte[] into, int offset, int length) throws IOException {
            return channel.read(ByteBuffer.wrap(into, offset, Math.min(READ_BYTES, length)), position);
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
