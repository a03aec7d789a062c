package dev.graftsql.internal.base;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a platform.
 *
 * @param home the home folder, which is created if missing, or null for the platform that has none
 * @param settings the settings of the asking session; those fixed at start count only if it starts the platform
 * @param plugins plugin files to load until the platform closes, without installing them in the home
 */
public record PlatformRequest(@Nullable Path home, Map<String, String> settings, List<Path> plugins) {
    public PlatformRequest {
        settings = Map.copyOf(settings);
        plugins = List.copyOf(plugins);
    }
}
