package dev.graftsql.engine.table;

import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.folder.RealLocations;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import dev.graftsql.setting.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The paths that a user may name, to read or to write. Links are resolved at each use, since they can change. */
public final class OpenPaths {
    /** An admin's. */
    public static final OpenPaths ALL = new OpenPaths(null, null);

    private static final Pattern STEP_UP = Pattern.compile("(?i)(?:\\.|%2e){2}");

    private final @Nullable List<String> entries;
    private final @Nullable Path home;

    private OpenPaths(@Nullable List<String> entries, @Nullable Path home) {
        this.entries = entries;
        this.home = home;
    }

    /** Those of the setting {@code graft.paths.open}. A relative folder starts at the home. */
    public static OpenPaths of(String setting, @Nullable Path home) {
        String base = Locations.of(home == null ? Path.of("") : home);
        return new OpenPaths(
                Stream.of(setting.split(","))
                        .map(String::strip)
                        .filter(entry -> !entry.isEmpty())
                        .map(entry -> Locations.resolve(base, entry))
                        .toList(),
                home);
    }

    /** Refuses a location that is not open, or that leads out of what is by a glob or a link. */
    public void require(String location) {
        if (entries == null) {
            return;
        }
        // First as it is written, so that no closed folder is listed, and no error tells what is in one.
        requireItself(location);
        if (Locations.isLocal(location) && !RealLocations.of(location).stream().allMatch(this::isOpen)) {
            throw refusal(location);
        }
    }

    /** Refuses a location that is not open, and does not look into it. */
    void requireItself(String location) {
        if (!isOpen(location)) {
            throw refusal(location);
        }
    }

    /** A table's folder is not named by who reads the table. But in an open folder anyone may have put a link since. */
    void requireNoWayOut(String tableLocation) {
        if (entries != null && !tableLocation.isEmpty() && Locations.isLocal(tableLocation)) {
            Path folder = Locations.path(tableLocation);
            if (Stream.iterate(folder, path -> path != null, Path::getParent).anyMatch(path -> isOpen(path.toString()))
                    && (home == null || !folder.startsWith(home) || isOpen(tableLocation))) {
                require(tableLocation);
            }
        }
    }

    private boolean isOpen(String location) {
        if (entries == null) {
            return true;
        }
        if (!Locations.isLocal(location)) {
            return !STEP_UP.matcher(location).find()
                    && entries.stream().anyMatch(entry -> asFolder(location).startsWith(asFolder(entry)));
        }
        Path real = Locations.real(Locations.path(location));
        return entries.stream()
                        .filter(Locations::isLocal)
                        .anyMatch(entry -> opens(Locations.real(Locations.path(entry)), real))
                // What is still a link leads to nothing yet, and a write would create its target.
                && Stream.iterate(real, path -> path != null, Path::getParent).noneMatch(Files::isSymbolicLink);
    }

    /** The home has the catalog, the plugins and the history, so only a folder inside it opens a part of it. */
    private boolean opens(Path folder, Path path) {
        return path.startsWith(folder)
                && (home == null || !home.startsWith(folder) || !(path.startsWith(home) || home.startsWith(path)));
    }

    private static String asFolder(String address) {
        return address.replaceFirst("^s3a:", "s3:") + (address.endsWith("/") ? "" : "/");
    }

    private static GraftException refusal(String location) {
        return new GraftException(
                "INSUFFICIENT_PRIVILEGES",
                "Only an admin may use " + Secrets.hide(location) + ": it is, or leads to, a place outside "
                        + CatalogSettings.OPEN_PATHS.key() + ".");
    }
}
