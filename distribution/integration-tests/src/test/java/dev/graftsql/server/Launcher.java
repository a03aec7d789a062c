package dev.graftsql.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the distribution's {@code graft}, and the real clients of its server and its driver. */
final class Launcher {
    /** Standard error is among the output. */
    record Outcome(int status, String output) {}

    static final Path CLIENTS =
            Path.of(System.getProperty("graft.root"), "distribution/integration-tests/src/test/clients");

    private static final String GRAFT =
            Path.of(System.getProperty("graft.dist"), "bin/graft").toString();
    private static final List<String> PACKAGES = List.of(
            "python=3.12",
            "pyspark=4.1.2",
            "grpcio",
            "grpcio-status",
            "googleapis-common-protos",
            "pyarrow",
            "pandas<3",
            "zstandard");

    private Launcher() {}

    static ProcessBuilder graft(Object... arguments) {
        return new ProcessBuilder(
                Stream.concat(Stream.of(GRAFT), Stream.of(arguments).map(String::valueOf))
                        .toList());
    }

    static Outcome run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Outcome(process.waitFor(), output);
    }

    /** Returns the output of a command that must succeed. */
    static String succeed(ProcessBuilder command) throws IOException, InterruptedException {
        Outcome outcome = run(command);
        assertThat(outcome.status()).as(outcome.output()).isZero();
        return outcome.output();
    }

    /** The folder of a whole Spark's jars, which PySpark's package has. */
    static String sparkJars() throws IOException, InterruptedException {
        return succeed(new ProcessBuilder(
                        python(), "-c", "import importlib.resources as r; print(r.files('pyspark') / 'jars')"))
                .strip();
    }

    /** A Python that has PySpark: the one that {@code graft.python} names, or else one that is installed on first use. */
    static synchronized String python() throws IOException, InterruptedException {
        if (System.getProperty("graft.python") != null) {
            return System.getProperty("graft.python");
        }
        Path folder = Path.of(System.getProperty("user.home"), ".cache/graft-tests/pyspark-4.1.2");
        if (!Files.exists(folder.resolve("complete"))) {
            var install = new ProcessBuilder(
                    "micromamba", "create", "-q", "-y", "-p", folder.toString(), "-c", "conda-forge");
            install.command().addAll(PACKAGES);
            succeed(install);
            Files.createFile(folder.resolve("complete"));
        }
        return folder.resolve("bin/python").toString();
    }
}
