package dev.graftsql.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A server of the test's own on loopback. Its programs are Debian's, or else those on the PATH. */
final class PostgreSqlServer implements AutoCloseable {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");
    private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

    private final Path folder;
    private final Thread exitHook = new Thread(this::stop);
    private final TestDatabase database;

    /** Its owner must be able to reach the folder. */
    PostgreSqlServer(Path folder) throws IOException {
        this.folder = folder;
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        database = new TestDatabase(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres", "ada", "HUNTER2", org.postgresql.Driver.class);
        Files.writeString(folder.resolve("password"), database.password());
        if (IS_ROOT) {
            var nobody = folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
            Files.setOwner(folder, nobody);
            Files.setOwner(folder.resolve("password"), nobody);
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                database.user(),
                "--pwfile=password",
                "--auth=password",
                "--encoding=UTF8",
                "--locale=C",
                "--no-sync");
        Runtime.getRuntime().addShutdownHook(exitHook);
        run(
                "pg_ctl",
                "-D",
                "data",
                "-l",
                "log",
                "-w",
                "start",
                "-o",
                "-p " + port + " -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off");
    }

    TestDatabase database() {
        return database;
    }

    /** The server refuses to run as root. */
    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>(
                IS_ROOT ? List.of("setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups") : List.of());
        try {
            command.add(find(program));
            command.addAll(List.of(arguments));
            Path output = folder.resolve(program + ".out");
            Process process = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            assertThat(process.waitFor()).as(Files.readString(output)).isZero();
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static String find(String program) throws IOException {
        if (!Files.isDirectory(DEBIAN)) {
            return program;
        }
        try (Stream<Path> versions = Files.list(DEBIAN)) {
            return versions.map(version -> version.resolve("bin").resolve(program))
                    .filter(Files::exists)
                    .map(Path::toString)
                    .sorted()
                    .findFirst()
                    .orElse(program);
        }
    }

    private void stop() {
        run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop");
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(exitHook);
        stop();
    }
}
