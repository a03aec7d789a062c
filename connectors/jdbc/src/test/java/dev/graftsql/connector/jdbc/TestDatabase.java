package dev.graftsql.connector.jdbc;

import dev.graftsql.testkit.TestPlatform;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;

/** A database as a test reaches it: through Graft with the driver's jar, and directly. */
record TestDatabase(String url, String user, String password, Class<?> driver) {
    private static TestPlatform shared;

    static TestDatabase sqlite(Path file) {
        return new TestDatabase("jdbc:sqlite:" + file, "ada", "HUNTER2", org.sqlite.JDBC.class);
    }

    /** With the connector as a shipped bundle. */
    static TestPlatform.Builder platformBuilder() {
        return TestPlatform.builder()
                .bundles(Stream.of(System.getProperty("graft.bundles").split(File.pathSeparator))
                        .map(Path::of)
                        .toArray(Path[]::new))
                .bundles(TestPlatform.pluginUnderTest());
    }

    static synchronized TestPlatform platform() {
        if (shared == null) {
            shared = platformBuilder().start();
        }
        return shared;
    }

    String jar() {
        return Path.of(URI.create(driver.getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))
                .toString();
    }

    String options() {
        return "url '%s', user '%s', password '%s', driverJar '%s'".formatted(url, user, password, jar());
    }

    String using(String options) {
        return " USING jdbc OPTIONS (" + options() + ", " + options + ") ";
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url, user, password);
    }

    void execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
