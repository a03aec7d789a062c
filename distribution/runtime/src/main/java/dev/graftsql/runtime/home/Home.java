package dev.graftsql.runtime.home;

import dev.graftsql.error.GraftException;
import dev.graftsql.setting.OwnerOnly;
import java.io.IOException;
import java.io.Reader;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Opens a home and reads its settings. */
public final class Home {
    private Home() {}

    /** Creates the folder if it is missing, and returns its real path. */
    public static Path open(Path folder) {
        try {
            return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
        } catch (IOException failure) {
            String cause = Files.exists(folder) ? "it is not a folder" : failure.toString();
            throw new GraftException("INVALID_HOME", "Cannot use " + folder + " as a home: " + cause + ".", failure);
        }
    }

    /** The settings of hive-site.xml, from the home or else the class path, overridden by graft.properties. Both can hold secrets. */
    public static Map<String, String> settings(@Nullable Path home) {
        Map<String, String> settings = new HashMap<>();
        if (home != null && Files.exists(home.resolve("hive-site.xml"))) {
            settings.putAll(HiveSite.read(home.resolve("hive-site.xml")));
            OwnerOnly.restrict(home.resolve("hive-site.xml"));
        } else {
            URL resource = Home.class.getClassLoader().getResource("hive-site.xml");
            if (resource != null) {
                settings.putAll(HiveSite.read(resource));
            }
        }
        if (home != null && Files.exists(home.resolve("graft.properties"))) {
            settings.putAll(properties(home.resolve("graft.properties")));
            OwnerOnly.restrict(home.resolve("graft.properties"));
        }
        return settings;
    }

    private static Map<String, String> properties(Path file) {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            // A byte order mark would become part of the first key, and so turn that setting off unseen.
            reader.mark(1);
            if (reader.read() != '\uFEFF') {
                reader.reset();
            }
            properties.load(reader);
        } catch (IOException | IllegalArgumentException failure) {
            throw new GraftException(
                    "INVALID_SETTINGS_FILE", "Cannot read " + file + " as UTF-8 properties: " + failure, failure);
        }
        Map<String, String> settings = new HashMap<>();
        for (String key : properties.stringPropertyNames()) {
            settings.put(key, properties.getProperty(key).strip());
        }
        return settings;
    }
}
