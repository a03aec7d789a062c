package dev.graftsql.connector.jdbc;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.Libraries;
import dev.graftsql.table.TableProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Connects without {@code DriverManager}, which would not let this bundle see the user's driver. */
final class Drivers {
    private Drivers() {}

    static Connection connect(JdbcOptions options, boolean mayCreate) throws SQLException {
        Driver driver = find(options);
        Map<String, String> given = options.forDriver();
        if (options.url().startsWith(Sqlite.URL_PREFIX)) {
            Sqlite.addDefaults(given, options.url(), mayCreate);
        }
        Properties properties = new Properties();
        properties.putAll(given);
        // A catalog's keys come in lower case, and drivers compare theirs exactly.
        for (DriverPropertyInfo known : knownProperties(driver, options.url())) {
            if (given.containsKey(known.name)) {
                properties.put(known.name, given.get(known.name));
            }
        }
        Connection connection = driver.connect(options.url(), properties);
        if (connection == null) {
            throw notFound("The driver " + driver.getClass().getName() + " does not take this url.");
        }
        return connection;
    }

    private static DriverPropertyInfo[] knownProperties(Driver driver, String url) {
        try {
            return Objects.requireNonNullElse(driver.getPropertyInfo(url, new Properties()), new DriverPropertyInfo[0]);
        } catch (SQLException notTold) {
            return new DriverPropertyInfo[0];
        }
    }

    private static Driver find(JdbcOptions options) throws SQLException {
        ClassLoader loader =
                options.get("driverJar").map(Drivers::loaderOf).orElseGet(TableProvider.class::getClassLoader);
        String place = options.get("driverJar").orElse("the class path");
        String name = options.get("driver").orElse(null);
        try {
            if (name != null) {
                return Class.forName(name, false, loader)
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
            }
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(options.url())) {
                    return driver;
                }
            }
        } catch (ReflectiveOperationException | ClassCastException | LinkageError | ServiceConfigurationError e) {
            throw notFound("Cannot load the driver from " + place + ": " + e + ".");
        }
        throw notFound("No driver in " + place + " takes this url. The option driverJar names a driver's jar.");
    }

    private static ClassLoader loaderOf(String jars) {
        try {
            return Libraries.load(
                    Stream.of(jars.split(File.pathSeparator)).map(Path::of).toList());
        } catch (IOException | InvalidPathException e) {
            throw notFound("Cannot read the driverJar " + jars + ": " + e + ".");
        }
    }

    private static GraftException notFound(String message) {
        return new GraftException("FAILED_JDBC.DRIVER_NOT_FOUND", message);
    }
}
