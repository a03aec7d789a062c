package dev.graftsql.catalog.hive;

import dev.graftsql.testkit.TestPlatform;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A platform that has the packaged Hive bundle. */
final class HivePlatform {
    private HivePlatform() {}

    static TestPlatform.Builder builder() {
        Path own = Path.of(System.getProperty("graft.root"), "catalog-hive-bundle/target/graft-catalog-hive.jar");
        Stream<Path> others = Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                .map(Path::of);
        return TestPlatform.builder()
                .bundles(Stream.concat(others, Stream.of(own)).toArray(Path[]::new));
    }
}
