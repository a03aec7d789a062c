package dev.graftsql.internal;

import dev.graftsql.GraftSession;
import dev.graftsql.internal.base.Platforms;
import dev.graftsql.internal.base.SessionRequest;

/** A running engine with its catalogs and plugins. Safe for any thread. */
public interface Platform extends Platforms.Sessions, AutoCloseable {
    @Override
    GraftSession openSession(SessionRequest request);

    /** Changes plugins without asking who the user is: sessions check that first. */
    PluginAdmin plugins();

    boolean isClosed();

    /** Stops the engine and every plugin. A later request for the same home starts a new platform. */
    @Override
    void close();
}
