package dev.graftsql.setting;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** Keeps a file that can hold a {@linkplain Secrets secret} from other accounts, where the file system has POSIX permissions. */
public final class OwnerOnly {
    private OwnerOnly() {}

    /** Creates an empty file that nobody else can ever have opened, or {@linkplain #restrict restricts} the one that is there. */
    public static Path create(Path file) throws IOException {
        try {
            return isPosix(file)
                    ? Files.createFile(
                            file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                    : Files.createFile(file);
        } catch (FileAlreadyExistsException _) {
            restrict(file);
            return file;
        }
    }

    /** Takes all rights from group and others. A link, a file of another owner, and one on a read-only disk stay as they are. */
    public static void restrict(Path file) {
        try {
            if (isPosix(file) && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
                Set<PosixFilePermission> rights = Files.getPosixFilePermissions(file);
                if (rights.retainAll(PosixFilePermissions.fromString("rwx------"))) {
                    Files.setPosixFilePermissions(file, rights);
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(OwnerOnly.class).debug("Cannot restrict {}", file, e);
        }
    }

    private static boolean isPosix(Path file) {
        return file.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
