package dev.graftsql.engine.format.file;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files that a location means: itself, a folder's files, or those that a glob matches. Only a file that is named by
 * itself is read whatever governs its folder.
 */
public final class FileListing {
    /** A file, with the folder or file that the path named or the glob matched. */
    public record Found(DataFile file, Location root) {}

    private final Folders folders;
    private final boolean everyFolder;
    private final List<Found> found = new ArrayList<>();
    private final Set<Location> openFolders = new HashSet<>();
    private final Map<Location, Optional<SinkLog>> inspected = new HashMap<>();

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
        FileStatus base =
                roots.getFirst().location().equals(location) ? roots.getFirst() : listing.folders.nearest(location);
        for (FileStatus root : roots) {
            listing.visit(root, root.location(), base.isFolder() ? listing.inspectAbove(root, base.location()) : null);
        }
        return listing.found;
    }

    /** Looks at the folders from a root up to where its glob begins, and at those that own that one. */
    private @Nullable SinkLog inspectAbove(FileStatus root, Location base) {
        List<Location> above = new ArrayList<>();
        for (Location at = root.location(); !at.equals(base); at = at.parent().orElseThrow()) {
            above.add(at);
        }
        above.addAll(GovernedFolders.withOwners(base));
        SinkLog log = null;
        for (Location folder : above.subList(1, above.size()).reversed()) {
            log = inspect(folder, name -> folders.has(folder, name)).orElse(log);
        }
        return log;
    }

    /** Refuses a table format's folder, and gives the log of a stream's. */
    private Optional<SinkLog> inspect(Location folder, Predicate<String> hasFolder) {
        return inspected.computeIfAbsent(folder, _ -> {
            GovernedFolders.refuseItself(folders, folder, hasFolder);
            return hasFolder.test(SinkLog.FOLDER) ? Optional.of(new SinkLog(folders, folder)) : Optional.empty();
        });
    }

    private void visit(FileStatus entry, Location root, @Nullable SinkLog log) {
        Location location = entry.location();
        switch (entry.kind()) {
            case FILE -> {
                if (log == null || log.names(location)) {
                    add(entry, root);
                }
            }
            case FOLDER -> {
                if (everyFolder || location.equals(root) || location.name().contains("=")) {
                    enter(location, root, log);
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

    private void add(FileStatus file, Location root) {
        found.add(new Found(new DataFile(folders.storage(), file), root));
    }

    private void enter(Location folder, Location root, @Nullable SinkLog outer) {
        // A link may lead back to a folder that is being listed.
        Location real = folders.storage().real(folder);
        if (!openFolders.add(real)) {
            return;
        }
        List<FileStatus> entries = folders.entries(folder);
        Set<String> subfolders = entries.stream()
                .filter(entry -> !entry.isFile())
                .map(entry -> entry.location().name())
                .collect(Collectors.toSet());
        Optional<SinkLog> own = inspect(folder, subfolders::contains);
        int first = found.size();
        Folders.visible(entries).forEach(child -> visit(child, root, own.orElse(outer)));
        own.ifPresent(log -> addUnseen(log, first, root));
        openFolders.remove(real);
    }

    /** A logged file that is gone is listed all the same, so that reading it fails. */
    private void addUnseen(SinkLog log, int first, Location root) {
        Set<String> seen = found.subList(first, found.size()).stream()
                .map(each -> each.file().location().name())
                .collect(Collectors.toSet());
        log.files().stream()
                .filter(file -> !seen.contains(file.location().name()))
                .forEach(file -> add(file, root));
    }
}
