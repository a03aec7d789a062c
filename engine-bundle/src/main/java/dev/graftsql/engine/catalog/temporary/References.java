package dev.graftsql.engine.catalog.temporary;

import dev.graftsql.engine.catalog.name.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The named objects that a statement has looked up, directly or through views: what a new view depends on. */
public final class References {
    private final Map<List<String>, TemporaryView> temporaryViews = new HashMap<>();
    private final Set<List<String>> indirect = new HashSet<>();
    private final Set<String> temporaryFunctions = new TreeSet<>();
    private final Set<TableName> tables = new HashSet<>();

    public synchronized void addTemporaryView(List<String> name, TemporaryView view, boolean direct) {
        if (direct) {
            temporaryViews.put(name, view);
        } else {
            indirect.add(name);
        }
    }

    public synchronized void addTemporaryFunction(String name) {
        temporaryFunctions.add(name);
    }

    public synchronized void addTable(TableName name) {
        tables.add(name);
    }

    /** Those that the statement's own text names. */
    public synchronized Map<List<String>, TemporaryView> temporaryViews() {
        return Map.copyOf(temporaryViews);
    }

    public synchronized Set<String> temporaryFunctions() {
        return Set.copyOf(temporaryFunctions);
    }

    public synchronized boolean hasTemporaryView(List<String> name) {
        return temporaryViews.containsKey(name) || indirect.contains(name);
    }

    public synchronized boolean hasTable(TableName name) {
        return tables.contains(name);
    }
}
