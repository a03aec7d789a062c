package dev.graftsql.connector.iceberg;

import dev.graftsql.testkit.TestPlatform;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Platforms that ship the connector. */
final class Platforms {
    static final String ID = "dev.graftsql.connector.iceberg";

    private static TestPlatform shared;

    private Platforms() {}

    static TestPlatform.Builder builder() {
        return withoutConnector().bundles(TestPlatform.pluginUnderTest());
    }

    static TestPlatform.Builder withoutConnector() {
        return TestPlatform.builder()
                .bundles(Pattern.compile(File.pathSeparator)
                        .splitAsStream(System.getProperty("graft.bundles"))
                        .map(Path::of)
                        .toArray(Path[]::new));
    }

    static synchronized TestPlatform shared() {
        if (shared == null) {
            shared = builder().start();
        }
        return shared;
    }

    static Path inProject(String path) {
        return Path.of(System.getProperty("graft.root"), path);
    }

    static List<Path> filesIn(Path folder, String suffix) {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
