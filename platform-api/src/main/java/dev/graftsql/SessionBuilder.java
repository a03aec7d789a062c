package dev.graftsql;

import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.PlatformRequest;
import dev.graftsql.internal.base.Platforms;
import dev.graftsql.internal.base.SessionRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Describes a session, then opens it, starting its platform if need be. For use by one thread. */
public final class SessionBuilder {
    private static final Map<Platforms.Sessions, GraftSession> DEFAULT_SESSIONS = new HashMap<>();

    private final Map<String, String> settings = new LinkedHashMap<>();
    private final List<Path> pluginJars = new ArrayList<>();
    private final SessionExtensions extensions = new SessionExtensions();
    private @Nullable Path home;
    private @Nullable String user;

    SessionBuilder() {}

    /** Names the folder that holds the settings, plugins, catalog and warehouse. Without one nothing outlasts the process. */
    public SessionBuilder home(Path folder) {
        home = folder;
        return this;
    }

    /** Sets a setting. One that is fixed at start is refused if the platform already runs with another value. */
    public SessionBuilder config(String key, Object value) {
        settings.put(key, value.toString());
        return this;
    }

    /** Names the session's user. The default is the user of this process. */
    public SessionBuilder user(String name) {
        user = name;
        return this;
    }

    /** Loads a plugin until the platform closes, without installing it in the home. */
    public SessionBuilder plugin(Path jar) {
        pluginJars.add(jar);
        return this;
    }

    /** Gives the session extensions written as plain code. The consumer is called at once. */
    public SessionBuilder withExtensions(Consumer<SessionExtensions> injections) {
        injections.accept(extensions);
        return this;
    }

    /** Opens a new session. */
    public GraftSession create() {
        return open(platform());
    }

    /**
     * Returns the open session that this method last made for the same home, or else a new one. A session that is found
     * takes the settings that can change; extensions, fixed settings or a user that it cannot take are refused, and then
     * it is left as it was.
     */
    public GraftSession getOrCreate() {
        Platforms.Sessions platform = platform();
        synchronized (DEFAULT_SESSIONS) {
            DEFAULT_SESSIONS.values().removeIf(GraftSession::isClosed);
            GraftSession found = DEFAULT_SESSIONS.get(platform);
            if (found == null) {
                GraftSession session = open(platform);
                DEFAULT_SESSIONS.put(platform, session);
                return session;
            }
            if (!extensions.all().isEmpty()) {
                throw alreadyOpen("cannot be given extensions by a builder");
            }
            if (user != null && !user.equals(found.user())) {
                throw alreadyOpen("belongs to '" + found.user() + "', not to '" + user + "'");
            }
            try (GraftSession trial = found.cloneSession()) {
                applySettings(trial.conf());
            }
            applySettings(found.conf());
            return found;
        }
    }

    private void applySettings(RuntimeConfig conf) {
        settings.forEach((key, value) -> {
            if (!conf.getOption(key).equals(Optional.of(value))) {
                conf.set(key, value);
            }
        });
    }

    private Platforms.Sessions platform() {
        return Platforms.find().platform(new PlatformRequest(home, settings, pluginJars));
    }

    private GraftSession open(Platforms.Sessions platform) {
        return (GraftSession) platform.openSession(new SessionRequest(user, settings, extensions.all()));
    }

    private static GraftException alreadyOpen(String problem) {
        return new GraftException(
                "SESSION_ALREADY_EXISTS",
                "A session is already open, and it " + problem + ". Call create() for a new one.");
    }
}
