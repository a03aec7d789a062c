package dev.graftsql.engine.catalog;

import dev.graftsql.engine.format.FileSources;
import dev.graftsql.engine.format.file.FileListing;
import dev.graftsql.engine.format.file.FilePaths;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.plan.Relation;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.StructType;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
                () -> FileSources.open(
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
                        ? FileSources.asSaved(storage.formats(), path, storage.options(options))
                        : FileSources.asSaved(
                                storage.formats().named(format),
                                path,
                                declared,
                                storage.options(options),
                                UnaryOperator.identity()));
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
                    List<Path> folders = paths.stream().map(FilePaths::of).toList();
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
        Set<Path> locations = new LinkedHashSet<>();
        // That a glob finds nothing in a folder tells something about the folder, such as which partitions it lacks.
        List<Path> roots = FileListing.expand(text, miss -> locations.add(Locations.real(miss)));
        for (Path root : roots.isEmpty() ? List.of(FilePaths.of(text)) : roots) {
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
