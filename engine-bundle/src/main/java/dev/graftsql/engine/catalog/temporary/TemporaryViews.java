package dev.graftsql.engine.catalog.temporary;

import dev.graftsql.error.GraftException;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The temporary views that a session sees: its own, named by one part, and the global ones, named by two. */
public final class TemporaryViews {
    private final Map<String, TemporaryView> ownViews;
    private final Map<String, TemporaryView> globalViews;
    private final String globalDatabase;

    /** Changes go through to the maps. */
    public TemporaryViews(
            Map<String, TemporaryView> ownViews, Map<String, TemporaryView> globalViews, String globalDatabase) {
        this.ownViews = ownViews;
        this.globalViews = globalViews;
        this.globalDatabase = globalDatabase;
    }

    /** A name in the form in which temporary views are compared. */
    public static List<String> normalize(List<String> name) {
        return name.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
    }

    /** Whether a name is in the database of the global temporary views. */
    public boolean isGlobal(List<String> name) {
        return name.size() == 2 && name.getFirst().equalsIgnoreCase(globalDatabase);
    }

    public Optional<TemporaryView> find(List<String> name) {
        return name.size() == 1 || isGlobal(name)
                ? Optional.ofNullable(holder(name).get(key(name)))
                : Optional.empty();
    }

    /** The sorted names of the global or the session's views. */
    public List<String> names(boolean global) {
        return (global ? globalViews : ownViews).keySet().stream().sorted().toList();
    }

    public void put(List<String> name, TemporaryView view, boolean replace) {
        if (replace) {
            holder(name).put(key(name), view);
        } else if (holder(name).putIfAbsent(key(name), view) != null) {
            throw alreadyExists(name);
        }
    }

    /** False if there is no such view. */
    public boolean drop(List<String> name) {
        return find(name).isPresent() && holder(name).remove(key(name)) != null;
    }

    public static GraftException alreadyExists(List<String> name) {
        return new GraftException(
                "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS",
                "The temporary view " + Identifiers.quote(name) + " already exists.");
    }

    private Map<String, TemporaryView> holder(List<String> name) {
        return isGlobal(name) ? globalViews : ownViews;
    }

    private static String key(List<String> name) {
        return name.getLast().toLowerCase(Locale.ROOT);
    }
}
