package dev.graftsql.connector.delta;

import dev.graftsql.testkit.TestPlatform;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Platforms that have the connector as a shipped bundle. */
final class Platforms {
    static final String ID = "dev.graftsql.connector.delta";

    private static @Nullable TestPlatform shared;

    private Platforms() {}

    static TestPlatform.Builder builder() {
        return withoutConnector().bundles(TestPlatform.pluginUnderTest());
    }

    static TestPlatform.Builder withoutConnector() {
        return TestPlatform.builder()
                .bundles(Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                        .map(Path::of)
                        .toArray(Path[]::new));
    }

    /** It lasts as long as the tests. */
    static synchronized TestPlatform shared() {
        if (shared == null) {
            shared = builder().start();
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        return shared;
    }

    static String at(Path folder) {
        return "delta.`" + folder + "`";
    }
}
