package dev.graftsql.engine.folder.commit;

import dev.graftsql.engine.format.file.Folders;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Walks, hides and deletes the files of tables. */
public final class TableFiles {
    /** The folder, in a table's, that holds the lock, the journals and the staged files. */
    public static final String CONTROL_FOLDER = Locations.CONTROL_FOLDER;

    private TableFiles() {}

    /** The hidden name under which a replaced file waits for the queries that still read it. */
    public static Path replaced(Path file) {
        return LocalStorage.replaced(file);
    }

    /** Whether readers skip a file or folder of this name. */
    public static boolean isHidden(String name) {
        return Folders.isHidden(name);
    }

    /** The files that hold rows, at any depth; none if the folder does not exist. */
    public static List<Path> visible(Path folder) {
        return walk(folder, name -> !isHidden(name), true);
    }

    /** What an overwrite replaces: the visible files, and Hadoop's checksums of them. */
    public static List<Path> overwritten(Path folder) {
        return walk(folder, name -> !isHidden(name) || name.endsWith(".crc"), false);
    }

    /** All files but Graft's own. */
    public static List<Path> all(Path folder) {
        return walk(folder, name -> !name.equals(CONTROL_FOLDER) && !LocalStorage.isReplaced(name), false);
    }

    /** The size and time of a file that a snapshot has listed. */
    public static DataFile describe(Path file) {
        try {
            return LocalStorage.describe(file);
        } catch (IOException e) {
            throw new GraftException("FAILED_READ_FILE.FILE_NOT_EXIST", "Cannot read " + file + ": " + e, e);
        }
    }

    /** The error for a file operation that failed. */
    public static GraftException failure(Path path, IOException cause) {
        return new GraftException("TASK_WRITE_FAILED", "Cannot write to " + path + ": " + cause, cause);
    }

    /** Deletes a folder if it is empty, and says whether it is gone. */
    public static boolean deleteIfEmpty(Path folder) throws IOException {
        try {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                Files.deleteIfExists(folder);
            }
            return Files.notExists(folder);
        } catch (DirectoryNotEmptyException e) {
            return false;
        }
    }

    /** Unlike {@link Files#isDirectory}, this throws where it cannot tell. */
    public static boolean isFolder(Path path) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).isDirectory();
        } catch (NoSuchFileException | NotDirectoryException e) {
            return false;
        }
    }

    public static void createFolder(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /** Two disks of exactly one size are taken for one, which spares a look at the system's table of mounts. */
    public static boolean isOnSameDisk(Path one, Path other) {
        return one.toFile().getTotalSpace() == other.toFile().getTotalSpace();
    }

    /** What is removed is never reached through a link: the link itself goes. */
    private static List<Path> walk(Path root, Predicate<String> wanted, boolean followLinks) {
        List<Path> files = new ArrayList<>();
        try {
            if (!isFolder(root)) {
                return Files.exists(root) || Files.exists(replaced(root)) ? List.of(root) : List.of();
            }
            for (Path child : LocalFiles.children(root)) {
                Files.walkFileTree(
                        child,
                        followLinks ? Set.of(FileVisitOption.FOLLOW_LINKS) : Set.of(),
                        Integer.MAX_VALUE,
                        new SimpleFileVisitor<>() {
                            @Override
                            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                                return wanted.test(folder.getFileName().toString())
                                        ? FileVisitResult.CONTINUE
                                        : FileVisitResult.SKIP_SUBTREE;
                            }

                            @Override
                            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                                if (wanted.test(file.getFileName().toString())) {
                                    files.add(file);
                                }
                                return FileVisitResult.CONTINUE;
                            }

                            @Override
                            public FileVisitResult visitFileFailed(Path file, IOException cause) throws IOException {
                                if (cause instanceof NoSuchFileException
                                        || !wanted.test(file.getFileName().toString())) {
                                    return FileVisitResult.CONTINUE;
                                }
                                throw cause;
                            }
                        });
            }
        } catch (IOException e) {
            throw new GraftException("FAILED_READ_FILE", "Cannot list " + root + ": " + e, e);
        }
        files.sort(null);
        return files;
    }
}
