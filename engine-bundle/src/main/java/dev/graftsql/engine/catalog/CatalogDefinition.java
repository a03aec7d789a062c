package dev.graftsql.engine.catalog;

import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.error.GraftException;
import dev.graftsql.setting.OwnerOnly;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * Which backend a catalog has, as the home remembers it.
 *
 * @param id differs for each CREATE CATALOG and ALTER CATALOG
 * @param previous the {@link #store()} that it was switched from, or the empty string
 * @param copied whether the switch copied the metadata
 */
public record CatalogDefinition(
        String name, String backend, Map<String, String> options, String id, String previous, boolean copied) {
    private static final String VERSION = "1";

    static CatalogDefinition of(String name, String backend, Map<String, String> options) {
        return new CatalogDefinition(
                name,
                backend,
                Map.copyOf(options),
                Long.toHexString(ThreadLocalRandom.current().nextLong()),
                "",
                false);
    }

    CatalogDefinition following(CatalogDefinition old, boolean copy) {
        return new CatalogDefinition(name, backend, options, id, old.store(), copy);
    }

    /** Identifies backend and options, without giving away a password among them. */
    String store() {
        return backend + "-"
                + Integer.toHexString(new TreeMap<>(options).toString().hashCode());
    }

    static Map<String, CatalogDefinition> readAll(Path file) throws IOException {
        Map<String, CatalogDefinition> definitions = new TreeMap<>();
        if (Files.notExists(file)) {
            return definitions;
        }
        Properties saved = new Properties();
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
        for (String key : saved.stringPropertyNames()) {
            if (key.matches("\\w+\\.backend")) {
                String name = key.substring(0, key.indexOf('.'));
                String prefix = name + ".option.";
                Map<String, String> options = saved.stringPropertyNames().stream()
                        .filter(other -> other.startsWith(prefix))
                        .collect(Collectors.toMap(other -> other.substring(prefix.length()), saved::getProperty));
                definitions.put(
                        name,
                        new CatalogDefinition(
                                name,
                                saved.getProperty(key),
                                options,
                                saved.getProperty(name + ".id", ""),
                                saved.getProperty(name + ".previous", ""),
                                Boolean.parseBoolean(saved.getProperty(name + ".copied"))));
            }
        }
        return definitions;
    }

    static void writeAll(Path file, Collection<CatalogDefinition> definitions) throws IOException {
        Properties saved = new Properties();
        saved.setProperty("version", VERSION);
        for (CatalogDefinition definition : definitions) {
            saved.setProperty(definition.name + ".backend", definition.backend);
            saved.setProperty(definition.name + ".id", definition.id);
            saved.setProperty(definition.name + ".previous", definition.previous);
            saved.setProperty(definition.name + ".copied", String.valueOf(definition.copied));
            definition.options.forEach((key, value) -> saved.setProperty(definition.name + ".option." + key, value));
        }
        StringWriter text = new StringWriter();
        saved.store(text, "Written by CREATE, ALTER and DROP CATALOG");
        Path next = OwnerOnly.create(file.resolveSibling(file.getFileName() + ".new"));
        Files.writeString(next, text.toString());
        TableFiles.sync(next);
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        TableFiles.sync(Objects.requireNonNull(file.getParent()));
    }
}
