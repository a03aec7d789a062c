package dev.graftsql.internal.base;

import dev.graftsql.error.GraftException;
import java.util.ServiceLoader;

/** All that a session's builder needs of the runtime, which is found through {@link ServiceLoader}. */
public interface Platforms {
    /** Opens the sessions of one platform. */
    interface Sessions {
        /** A new {@code GraftSession}. */
        AutoCloseable openSession(SessionRequest request);
    }

    /** The runtime on the class path. */
    static Platforms find() {
        return ServiceLoader.load(Platforms.class, Platforms.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new GraftException(
                        "RUNTIME_NOT_FOUND",
                        "Graft's runtime is not on the class path. Add the distribution's lib/* or graft-embedded."));
    }

    /** This JVM's platform for the request's home, which is started if it is not running. */
    Sessions platform(PlatformRequest request);
}
