package dev.graftsql.engine.home;

import dev.graftsql.catalog.CatalogConfiguration;
import dev.graftsql.internal.EngineStartup;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What a backend's provider is told of a catalog. */
public record BackendConfiguration(CatalogDefinition definition, EngineStartup startup, boolean isNew)
        implements CatalogConfiguration {
    @Override
    public String catalogName() {
        return definition.name();
    }

    @Override
    public Map<String, String> options() {
        return definition.options();
    }

    @Override
    public Optional<Path> home() {
        return Optional.ofNullable(startup.home());
    }

    @Override
    public Optional<String> setting(String key) {
        return Optional.ofNullable(startup.startSettings().get(key));
    }

    /** No options or settings, since they may hold secrets. */
    @Override
    public String toString() {
        return definition.name();
    }
}
