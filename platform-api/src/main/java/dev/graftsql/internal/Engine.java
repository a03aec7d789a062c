package dev.graftsql.internal;

import dev.graftsql.GraftSession;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.SessionRequest;

/** The service that the engine bundle publishes. One instance serves one platform. */
public interface Engine extends AutoCloseable {
    /** Called once, before anything else, while the current generation holds only the shipped catalog bundles. */
    void start(EngineStartup startup);

    /**
     * Refuses, by throwing a {@link GraftException}, a generation that the engine could not run: one that takes a
     * built-in name, or whose order has a cycle through built-in rules. Called before a generation is published, and
     * must keep no reference to it.
     */
    void validate(Generation candidate);

    /** Called on any thread, and only after the plugins of the home have been loaded. */
    GraftSession openSession(SessionRequest request);

    /** Closes the sessions and catalogs, and deletes what the engine wrote for itself. */
    @Override
    void close();
}
