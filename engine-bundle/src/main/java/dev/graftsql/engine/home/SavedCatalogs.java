package dev.graftsql.engine.home;

import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.error.GraftException;
import dev.graftsql.setting.OwnerOnly;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The file in which a home remembers which backend each catalog has. */
public record SavedCatalogs(Path home) {
    private static final String VERSION = "1";

    /** The home at the time of writing. Options that point into it follow when the home is moved or copied. */
    private static final String HOME = "home";

    public Map<String, CatalogDefinition> read() throws IOException {
        Properties saved = load(file(home));
        Map<String, CatalogDefinition> definitions = new TreeMap<>();
        for (String key : saved.stringPropertyNames()) {
            if (key.matches("\\w+\\.backend")) {
                String name = key.substring(0, key.indexOf('.'));
                definitions.put(name, definition(name, saved));
            }
        }
        // Such a switch was once remembered, which left the home empty after a restart.
        definitions.computeIfPresent(
                Workspace.DEFAULT_CATALOG,
                (_, definition) -> definition.backend().equals("in-memory") ? null : definition);
        return definitions;
    }

    public void write(Collection<CatalogDefinition> definitions) throws IOException {
        Properties saved = new Properties();
        saved.setProperty("version", VERSION);
        saved.setProperty(HOME, home.toString());
        for (CatalogDefinition definition : definitions) {
            String name = definition.name();
            saved.setProperty(name + ".backend", definition.backend());
            saved.setProperty(name + ".id", definition.id());
            saved.setProperty(name + ".previous", definition.previous());
            saved.setProperty(name + ".copied", String.valueOf(definition.copied()));
            definition.options().forEach((key, value) -> saved.setProperty(name + ".option." + key, value));
        }
        StringWriter text = new StringWriter();
        saved.store(text, "Written by CREATE, ALTER and DROP CATALOG");
        Path file = file(home);
        Path next = OwnerOnly.create(file.resolveSibling(file.getFileName() + ".new"));
        Files.writeString(next, text.toString());
        LocalFiles.sync(next);
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        LocalFiles.sync(Workspace.catalogFolder(home));
    }

    private CatalogDefinition definition(String name, Properties saved) throws IOException {
        String id = saved.getProperty(name + ".id", "");
        String prefix = name + ".option.";
        Map<String, String> options = new TreeMap<>();
        for (String key : saved.stringPropertyNames()) {
            if (key.startsWith(prefix)) {
                String value = saved.getProperty(key);
                String then = saved.containsKey(HOME) ? saved.getProperty(HOME) : homeAbove(value, name, id);
                options.put(
                        key.substring(prefix.length()),
                        value.replaceAll(
                                "(?<![\\w./-])" + Pattern.quote(then) + "(?=/)",
                                Matcher.quoteReplacement(home.toString())));
            }
        }
        return new CatalogDefinition(
                name,
                saved.getProperty(name + ".backend"),
                options,
                id,
                saved.getProperty(name + ".previous", ""),
                Boolean.parseBoolean(saved.getProperty(name + ".copied")));
    }

    /** For a file that does not name its home: the folder above a path that has the very same definition. */
    private String homeAbove(String value, String name, String id) throws IOException {
        int start = value.indexOf('/');
        for (int end = value.lastIndexOf('/'); end > start; end = value.lastIndexOf('/', end - 1)) {
            String folder = value.substring(start, end);
            File candidate = new File(folder, "catalog/catalogs.properties");
            if (candidate.canRead() && id.equals(load(candidate.toPath()).getProperty(name + ".id"))) {
                return folder;
            }
        }
        return home.toString();
    }

    private static Properties load(Path file) throws IOException {
        Properties saved = new Properties();
        if (Files.notExists(file)) {
            return saved;
        }
        try (BufferedReader reader = Files.newBufferedReader(file)) {
            saved.load(reader);
        } catch (IllegalArgumentException e) {
            throw new GraftException("CATALOG_CORRUPT", file + " is damaged: " + e.getMessage(), e);
        }
        if (!VERSION.equals(saved.getProperty("version"))) {
            throw new GraftException(
                    "UNSUPPORTED_CATALOG_VERSION",
                    file + " has format version " + saved.getProperty("version") + ", and this Graft reads version "
                            + VERSION + ".");
        }
        return saved;
    }

    private static Path file(Path home) {
        return Workspace.catalogFolder(home).resolve("catalogs.properties");
    }
}
