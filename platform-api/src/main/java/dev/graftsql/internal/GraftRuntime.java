package dev.graftsql.internal;

import dev.graftsql.internal.base.Platforms;
import java.nio.file.Path;
import java.util.Map;

/** What hosts the bundles. Hosts find it on the class path, so that they compile against the API alone. */
public interface GraftRuntime extends Platforms {
    /** The runtime on the class path. */
    static GraftRuntime find() {
        return (GraftRuntime) Platforms.find();
    }

    /** Begins, in the background, the part of a platform's start that needs no home. For a host that will ask for one. */
    void prepare();

    /** The settings in a home's {@code graft.properties}, without starting its platform. */
    Map<String, String> settings(Path home);

    /** Writes a Maven project for a new plugin of the kind {@code osgi} or {@code pf4j} into an empty folder, and returns the jar that it will build. */
    Path newPluginProject(Path folder, String kind, String template);
}
