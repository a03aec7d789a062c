package dev.graftsql.server;

import static dev.graftsql.server.Launcher.graft;
import static dev.graftsql.server.Launcher.run;
import static dev.graftsql.server.Launcher.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** {@code graft server} and {@code graft run} as processes, and under Spark's own clients. */
@Timeout(900)
class ServerCommandTest {
    private static final String URL = "sc://localhost:\\d+/;token=\\w{64}";

    @TempDir
    Path folder;

    @Test
    void theServerPrintsOneLineAndEndsOnSigterm() throws Exception {
        Process server = graft("server", "--temporary", "--port", 0)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader out = server.inputReader()) {
            assertThat(out.readLine()).matches(URL);
            server.toHandle().destroy();
            assertThat(out.readLine()).isNull();
            assertThat(server.waitFor()).isZero();
        } finally {
            server.destroyForcibly();
        }
    }

    @Test
    void runGivesItsCommandTheUrlAndItsOptionsAndEndsAsItDoes() throws Exception {
        Launcher.Outcome outcome =
                run(graft("run", "--temporary", "sh", "-c", "echo $SPARK_REMOTE $0 $1; exit 7", "--port", "--help"));

        assertThat(outcome.output()).matches(URL + " --port --help\n");
        assertThat(outcome.status()).isEqualTo(7);
    }

    @Test
    void usersAreAddedListedAndRemoved() throws Exception {
        assertThat(succeed(graft("server", "user", "add", "ada", "--home", folder)))
                .matches("\\w{64}\n");
        assertThat(succeed(graft("server", "user", "list", "--home", folder))).isEqualTo("ada\n");
        assertThat(succeed(graft("server", "user", "remove", "ada", "--home", folder)))
                .isEmpty();
        assertThat(run(graft("server", "user", "remove", "ada", "--home", folder))
                        .output())
                .startsWith("[USER_NOT_FOUND]");
    }

    @Test
    @EnabledIfSystemProperty(named = "graft.pyspark", matches = "true")
    void pySparkWorks() throws Exception {
        ProcessBuilder command =
                graft("run", "--temporary", Launcher.python(), "-B", Launcher.CLIENTS.resolve("pyspark_client.py"));
        command.environment().put("GRAFT", command.command().getFirst());

        assertThat(succeed(command.directory(folder.toFile()))).contains("\nOK");
    }

    /** PySpark's package has both, and Maven has no driver. */
    @Test
    @EnabledIfSystemProperty(named = "graft.realSpark", matches = "true")
    void sparksJvmClientAndItsJdbcDriverWork() throws Exception {
        String jars = Launcher.sparkJars();
        ProcessBuilder command = graft(
                "run",
                "--temporary",
                Path.of(System.getProperty("java.home"), "bin/java"),
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "--sun-misc-unsafe-memory-access=allow",
                "-Dorg.sparkproject.io.netty.noUnsafe=false",
                "-cp",
                jars + "/connect-repl/*" + File.pathSeparator + jars + "/*",
                Launcher.CLIENTS.resolve("JvmClient.java"));
        command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        String output = succeed(command);

        assertThat(output.lines().filter(line -> line.startsWith("> ")))
                .containsExactly(
                        "> [[0,5], [1,5]]",
                        "> [[a,1.50,2026-01-02,ArraySeq(1, 2)]]",
                        "> 300000",
                        "> AnalysisException TABLE_OR_VIEW_NOT_FOUND",
                        "> ParseException PARSE_SYNTAX_ERROR",
                        "> SparkArithmeticException DIVIDE_BY_ZERO",
                        "> SparkNumberFormatException CAST_INVALID_INPUT",
                        "> SparkRuntimeException USER_RAISED_EXCEPTION",
                        "> SparkException SCALAR_SUBQUERY_TOO_MANY_ROWS",
                        "> name Ada 2.50");
    }
}
