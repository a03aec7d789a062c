package dev.graftsql.engine.syntax;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Maps of options, whose keys are compared without regard to case. */
public final class Options {
    public static final String PATH = "path";

    private Options() {}

    public static Optional<String> get(Map<String, String> options, String key) {
        return options.entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    public static Map<String, String> without(Map<String, String> options, String key) {
        Map<String, String> rest = new LinkedHashMap<>(options);
        rest.keySet().removeIf(key::equalsIgnoreCase);
        return rest;
    }

    public static Map<String, String> merge(Map<String, String> base, Map<String, String> overrides) {
        Map<String, String> merged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        merged.putAll(base);
        merged.putAll(overrides);
        return new LinkedHashMap<>(merged);
    }
}
