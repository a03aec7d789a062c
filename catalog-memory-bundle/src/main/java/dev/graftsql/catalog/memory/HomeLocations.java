package dev.graftsql.catalog.memory;

import dev.graftsql.catalog.CatalogObject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A catalog inside a home stores the locations inside that home relative to its own folder, so that a copy of the home
 * has its own tables and jars, and a home can be moved.
 *
 * @param home null if the catalog is in none
 */
record HomeLocations(Path folder, @Nullable Path home) {
    /** The fields that hold a location: an object's own, and those of a function's jars. */
    private static final Pattern FIELDS = Pattern.compile("location|jar\\.\\d+");

    private static final String ABSOLUTE = "file:";
    private static final String RELATIVE = "relative:";

    List<Edit> stored(List<Edit> edits) {
        return map(
                edits,
                location -> home != null && location.startsWith(ABSOLUTE + home + "/")
                        ? RELATIVE + folder.relativize(Path.of(location.substring(ABSOLUTE.length())))
                        : location);
    }

    List<Edit> restored(List<Edit> edits) {
        return map(
                edits,
                location -> location.startsWith(RELATIVE)
                        ? ABSOLUTE
                                + folder.resolve(location.substring(RELATIVE.length()))
                                        .normalize()
                        : location);
    }

    private static List<Edit> map(List<Edit> edits, UnaryOperator<String> change) {
        return edits.stream()
                .map(edit -> {
                    CatalogObject object = edit.to();
                    if (object == null) {
                        return edit;
                    }
                    Map<String, String> fields = new HashMap<>(object.fields());
                    fields.replaceAll((field, value) -> FIELDS.matcher(field).matches() ? change.apply(value) : value);
                    return new Edit(edit.from(), CatalogObject.of(object.key(), object.version(), fields));
                })
                .toList();
    }
}
