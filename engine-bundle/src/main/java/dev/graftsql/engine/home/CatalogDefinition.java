package dev.graftsql.engine.home;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Which backend a catalog has, as the home remembers it.
 *
 * @param id differs for each CREATE CATALOG and ALTER CATALOG
 * @param previous the {@link #store()} that it was switched from, or the empty string
 * @param copied whether the switch copied the metadata
 */
public record CatalogDefinition(
        String name, String backend, Map<String, String> options, String id, String previous, boolean copied) {
    public static CatalogDefinition of(String name, String backend, Map<String, String> options) {
        return new CatalogDefinition(
                name,
                backend,
                Map.copyOf(options),
                Long.toHexString(ThreadLocalRandom.current().nextLong()),
                "",
                false);
    }

    public CatalogDefinition following(CatalogDefinition old, boolean copy) {
        return new CatalogDefinition(name, backend, options, id, old.store(), copy);
    }

    /** Identifies backend and options, without giving away a password among them. */
    public String store() {
        return backend + "-"
                + Integer.toHexString(new TreeMap<>(options).toString().hashCode());
    }
}
