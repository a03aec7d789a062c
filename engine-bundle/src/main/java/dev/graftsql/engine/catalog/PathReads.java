package dev.graftsql.engine.catalog;

import dev.graftsql.engine.format.file.Globs;
import dev.graftsql.engine.storage.LocalStorage;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.plan.Relation;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.source.TableSource;
import dev.graftsql.storage.Location;
import dev.graftsql.type.StructType;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Files that are named by their paths. */
record PathReads(StatementCatalog catalog) {

    Resolved.Stored open(
            List<String> name,
            String format,
            List<String> paths,
            @Nullable StructType schema,
            Map<String, String> options) {
        TableStorage storage = catalog.storage();
        StructType declared = schema == null ? null : CharTypes.erase(schema);
        return stored(
                name,
                paths,
                options,
                () -> storage.fileSources()
                        .open(
                                storage.formats().named(format),
                                paths,
                                declared,
                                storage.options(Options.without(options, Options.PATH))));
    }

    Resolved.Stored asSaved(
            String path, @Nullable String format, @Nullable StructType declared, Map<String, String> options) {
        TableStorage storage = catalog.storage();
        return stored(
                List.of(),
                List.of(path),
                options,
                () -> format == null
                        ? storage.fileSources().asSaved(storage.formats(), path, storage.options(options))
                        : storage.fileSources()
                                .asSaved(storage.formats().named(format), path, declared, storage.options(options)));
    }

    private Resolved.Stored stored(
            List<String> name, List<String> paths, Map<String, String> options, Supplier<TableSource> opener) {
        OpenPaths open = catalog.environment().openPaths();
        paths.forEach(open::require);
        Options.get(options, "basePath").ifPresent(open::requireItself);
        return new Resolved.Stored(
                name,
                () -> new RelationReference(
                        RelationReference.Kind.PATH,
                        List.of(),
                        paths.stream()
                                .flatMap(path -> realLocations(path).stream())
                                .distinct()
                                .toList()),
                _ -> {
                    List<Path> folders = paths.stream()
                            .map(Location::parse)
                            .filter(Location::isLocal)
                            .map(Location::toPath)
                            .toList();
                    folders.forEach(catalog.storage()::snapshot);
                    return (Relation) new Relation(
                                    name,
                                    folders.size() == 1
                                            ? catalog.storage().listWhileStill(folders.getFirst(), opener)
                                            : opener.get())
                            .withTag(Resolved.PATHS, String.join(", ", paths));
                });
    }

    /** The files and folders that a path or glob names, and the files elsewhere that links in them lead to. */
    static List<String> realLocations(String text) {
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
