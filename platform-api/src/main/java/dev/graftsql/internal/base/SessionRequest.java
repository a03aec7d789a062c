package dev.graftsql.internal.base;

import dev.graftsql.extension.Extension;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a session.
 *
 * @param user the session's user, or null for the user that runs the process
 * @param settings its settings; one that is fixed at start must agree with the platform's value
 * @param extensions extensions from plain code, for this session alone
 */
public record SessionRequest(@Nullable String user, Map<String, String> settings, List<Extension> extensions) {
    public SessionRequest {
        settings = Map.copyOf(settings);
        extensions = List.copyOf(extensions);
    }
}
