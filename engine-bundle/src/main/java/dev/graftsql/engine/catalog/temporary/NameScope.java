package dev.graftsql.engine.catalog.temporary;

import dev.graftsql.engine.catalog.name.DatabaseName;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where names are looked up: in a statement's own text, or inside a view, which keeps the meaning that its names had
 * when it was made.
 *
 * @param views the temporary views that can be seen, or null for all
 * @param pinned those among them that stay as they were, even if they are replaced or dropped
 * @param functions the temporary functions that can be seen, or null for all
 */
public record NameScope(
        DatabaseName current,
        @Nullable Set<List<String>> views,
        Map<List<String>, TemporaryView> pinned,
        @Nullable Set<String> functions) {
    /** A scope without temporary objects. */
    public static NameScope permanent(DatabaseName current) {
        return new NameScope(current, Set.of(), Map.of(), Set.of());
    }
}
