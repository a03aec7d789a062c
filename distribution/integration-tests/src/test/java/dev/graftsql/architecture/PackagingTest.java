package dev.graftsql.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** What the shipped jars share with one another and with the program that hosts them. */
class PackagingTest {
    @Test
    void theHostClassPathChoosesNoLoggingBackend() throws IOException {
        assertThat(Distribution.jars("lib")).isNotEmpty().allSatisfy(jar -> {
            try (JarFile file = new JarFile(jar.toFile())) {
                assertThat(file.getEntry("META-INF/services/org.slf4j.spi.SLF4JServiceProvider"))
                        .isNull();
            }
        });
    }

    @Test
    void shippedBundlesKeepTheirLibrariesPrivateAndNeedNoExtraction() throws IOException {
        assertThat(Distribution.jars("bundles")).isNotEmpty().allSatisfy(jar -> {
            try (JarFile file = new JarFile(jar.toFile())) {
                Attributes headers = file.getManifest().getMainAttributes();
                assertThat(headers.getValue("Bundle-SymbolicName")).startsWith("dev.graftsql.");
                assertThat(headers.getValue("Export-Package")).isNull();
                assertThat(headers.getValue("Bundle-ClassPath")).isNull();
            }
        });
    }

    @Test
    void theEngineUsesNoOsgiApi() {
        assertThat(packagesUsedBy(Distribution.ROOT.resolve("bundles/graft-engine.jar")))
                .filteredOn(name -> name.startsWith("org.osgi."))
                .isSubsetOf("org.osgi.service.component.annotations");
    }

    @Test
    void connectorsUseNoInternalPackageAndAreThereForEmbedders() throws IOException {
        assertThat(Distribution.jars("bundles"))
                .filteredOn(jar -> jar.getFileName().toString().startsWith("graft-connector-"))
                .isNotEmpty()
                .allSatisfy(jar -> {
                    assertThat(packagesUsedBy(jar)).noneMatch(name -> name.startsWith("dev.graftsql.internal"));
                    String artifact = jar.getFileName().toString().replace(".jar", "-embedded");
                    assertThat(Distribution.ROOT.resolve("repository/dev/graftsql/" + artifact))
                            .isDirectory();
                });
    }

    @Test
    void examplesUseNoInternalPackage() throws IOException {
        assertThat(Distribution.jars("examples/plugins"))
                .allSatisfy(jar ->
                        assertThat(packagesUsedBy(jar)).noneMatch(name -> name.startsWith("dev.graftsql.internal")));
    }

    private static List<String> packagesUsedBy(Path jar) {
        return Distribution.ownClasses(jar).stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass().getPackageName())
                .distinct()
                .toList();
    }
}
