package dev.graftsql.engine.format.file;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lists the files that a location means: itself, a folder's files, or those that a glob matches. */
public final class FileListing {
    /** A file, with the folder or file that the path named or the glob matched. */
    public record Found(DataFile file, Location root) {}

    private final Folders folders;
    private final boolean everyFolder;
    private final List<Found> found = new ArrayList<>();
    private final Set<Location> openFolders = new HashSet<>();

    private FileListing(Storage storage, boolean everyFolder) {
        this.folders = new Folders(storage);
        this.everyFolder = everyFolder;
    }

    /** The files in order of name. Within a folder it enters partition folders, and all others if {@code everyFolder}. */
    public static List<Found> list(Storage storage, Location location, boolean everyFolder) {
        List<FileStatus> roots = Globs.expand(storage, location, _ -> {});
        if (roots.isEmpty()) {
            throw new GraftException("PATH_NOT_FOUND", "There is no file or folder " + location.display() + ".");
        }
        FileListing listing = new FileListing(storage, everyFolder);
        roots.forEach(root -> listing.visit(root, root.location()));
        return listing.found;
    }

    private void visit(FileStatus entry, Location root) {
        Location location = entry.location();
        switch (entry.kind()) {
            case FILE -> found.add(new Found(new DataFile(folders.storage(), entry), root));
            case FOLDER -> {
                if (everyFolder || location.equals(root) || location.name().contains("=")) {
                    enter(location, root);
                }
            }
            case OTHER -> {
                // This throws for an entry that could not be looked at.
                if (folders.status(location).isPresent() && location.equals(root)) {
                    throw FileErrors.unreadable(location, "it is a pipe or a device, not a file", null);
                }
            }
        }
    }

    private void enter(Location folder, Location root) {
        // A link may lead back to a folder that is being listed.
        Location real = folders.storage().real(folder);
        if (openFolders.add(real)) {
            Folders.visible(folders.entries(folder)).forEach(child -> visit(child, root));
            openFolders.remove(real);
        }
    }
}
