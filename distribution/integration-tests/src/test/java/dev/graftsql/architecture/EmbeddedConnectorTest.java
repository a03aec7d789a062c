package dev.graftsql.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program has a connector if it adds that jar of the distribution's repository. */
class EmbeddedConnectorTest {
    @Test
    void oneMoreJarAddsAConnector(@TempDir Path folder) throws Exception {
        Path program = Files.writeString(folder.resolve("Program.java"), """
                void main() {
                    try (var connection = java.sql.DriverManager.getConnection("jdbc:graft:")) {
                        connection.createStatement().execute("CREATE TEMPORARY VIEW v USING jdbc");
                    } catch (java.sql.SQLException e) {
                        IO.println(e.getMessage());
                    }
                }""");
        assertThat(run(program, "graft-embedded")).contains("without a plugin that provides it");
        assertThat(run(program, "graft-embedded", "graft-connector-jdbc-embedded"))
                .contains("The option url is needed");
    }

    private static String run(Path program, String... artifacts) throws Exception {
        List<String> classPath = new ArrayList<>(List.of(Distribution.ROOT.resolve("lib") + File.separator + "*"));
        for (String artifact : artifacts) {
            try (Stream<Path> files = Files.walk(Distribution.ROOT.resolve("repository/dev/graftsql/" + artifact))) {
                files.map(Path::toString)
                        .filter(name -> name.matches(".*\\d\\.jar"))
                        .forEach(classPath::add);
            }
        }
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-cp", String.join(File.pathSeparator, classPath), program.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
