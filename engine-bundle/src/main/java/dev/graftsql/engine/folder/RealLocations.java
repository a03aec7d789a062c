package dev.graftsql.engine.folder;

import dev.graftsql.engine.folder.commit.TableFiles;
import dev.graftsql.engine.format.file.Globs;
import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.storage.Location;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a path leads to. */
public final class RealLocations {
    private RealLocations() {}

    /** The files and folders that a path or glob names, and the files elsewhere that links in them lead to. */
    public static List<String> of(String text) {
        Location location = Location.parse(text);
        if (!location.isLocal()) {
            return List.of(location.toString());
        }
        Set<Path> locations = new LinkedHashSet<>();
        // That a glob finds nothing in a folder tells something about the folder, such as which partitions it lacks.
        List<Path> roots =
                Globs.expand(LocalStorage.INSTANCE, location, miss -> locations.add(Locations.real(miss.toPath())))
                        .stream()
                        .map(root -> root.location().toPath())
                        .toList();
        for (Path root : roots.isEmpty() ? List.of(location.toPath()) : roots) {
            Path real = Locations.real(root);
            locations.add(real);
            TableFiles.visible(root).stream()
                    .map(Locations::real)
                    .filter(file -> !file.startsWith(real))
                    .forEach(locations::add);
        }
        return locations.stream().map(Path::toString).toList();
    }
}
