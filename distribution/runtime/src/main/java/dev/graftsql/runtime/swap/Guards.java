package dev.graftsql.runtime.swap;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.CheckRuleBuilder;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.runtime.loading.PluginCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * A home's record of its guards: the plugins with a policy or a check rule, without which nothing may run. It is an empty
 * file for each id, so that processes need no lock, and lies outside {@code plugins/}, so that it outlasts that folder.
 */
final class Guards {
    private static final List<Class<?>> SERVICES = List.of(RelationPolicy.class, CheckRuleBuilder.class);
    private static final String SUFFIX = ".guard";
    private static final int MOST_CLASS_BYTES = 1 << 20;

    private final Path folder;

    Guards(Path home) {
        folder = home.resolve("required-plugins.v1");
    }

    static boolean isGuard(PluginCode code) {
        return code.extensions().stream()
                .anyMatch(each -> SERVICES.stream()
                        .anyMatch(service -> service.isInstance(each.provided().extension())));
    }

    /** For a plugin that has never started in this home: whether one of its classes names a guard's interface. */
    static boolean seemsGuard(Path archive) {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().endsWith(".class") && namesService(zip, entry)) {
                    return true;
                }
            }
            return false;
        } catch (IOException notAnArchive) {
            return false;
        }
    }

    private static boolean namesService(ZipFile zip, ZipEntry entry) throws IOException {
        try (InputStream input = zip.getInputStream(entry)) {
            String content = new String(input.readNBytes(MOST_CLASS_BYTES), StandardCharsets.ISO_8859_1);
            return SERVICES.stream()
                    .anyMatch(service -> content.contains(service.getName().replace('.', '/')));
        }
    }

    Set<String> ids() {
        Set<String> ids = new HashSet<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path file : files) {
                String name = file.getFileName().toString();
                ids.add(name.substring(0, name.length() - SUFFIX.length()));
            }
        } catch (NoSuchFileException _) {
            return Set.of();
        } catch (IOException failure) {
            throw new GraftException("INVALID_HOME", "Cannot list " + folder + ": " + failure, failure);
        }
        return ids;
    }

    void record(String id, boolean guard) throws IOException {
        if (guard == ids().contains(id)) {
            return;
        }
        Path file = Files.createDirectories(folder).resolve(id + SUFFIX);
        if (guard) {
            try (FileChannel created = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                created.force(true);
            }
        } else {
            Files.deleteIfExists(file);
        }
    }
}
