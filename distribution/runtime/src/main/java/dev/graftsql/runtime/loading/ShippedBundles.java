package dev.graftsql.runtime.loading;

import dev.graftsql.error.GraftException;
import dev.graftsql.runtime.container.HostApi;
import dev.graftsql.runtime.container.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.stream.Stream;

/** The bundles that a platform starts from. */
public record ShippedBundles(ShippedBundle engine, List<ShippedBundle> onDemand) {
    /** A system property that lists bundles as a class path does. */
    public static final String PROPERTY = "graft.bundles";

    private static final String NESTED = "META-INF/graft/bundles/";

    /** Those that the system property names, else those nested in graft-embedded, else those beside {@code lib/}. */
    public static ShippedBundles find() {
        String listed = System.getProperty(PROPERTY);
        if (listed != null) {
            return at(Stream.of(listed.split(File.pathSeparator)).map(Path::of).toList());
        }
        URL index = ShippedBundles.class.getClassLoader().getResource(NESTED + "index");
        if (index != null) {
            return nested(index);
        }
        return at(List.of(HostApi.locationOf(ShippedBundles.class).resolveSibling("../bundles")));
    }

    /** The bundles at these paths: each a jar, a folder of jars, or a folder laid out as a jar. */
    public static ShippedBundles at(List<Path> paths) {
        List<ShippedBundle> bundles = new ArrayList<>();
        for (Path path : paths) {
            try {
                for (Path file : expand(path)) {
                    bundles.add(new ShippedBundle.OnDisk(Descriptor.read(file), file));
                }
            } catch (IOException | Refusal failure) {
                throw new GraftException(
                        "PLATFORM_START_FAILED",
                        "Cannot read Graft's bundles at " + path + ": "
                                + (Files.exists(path) ? failure.getMessage() : "there is no such file") + ".",
                        failure);
            }
        }
        return of(bundles, paths.toString());
    }

    private static List<Path> expand(Path path) throws IOException {
        if (!Files.isDirectory(path) || Files.exists(path.resolve(JarFile.MANIFEST_NAME))) {
            return List.of(path.toRealPath());
        }
        List<Path> jars = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(path.toRealPath())) {
            for (Path file : files) {
                if (file.toString().endsWith(".jar")) {
                    jars.add(file);
                }
            }
        }
        Collections.sort(jars);
        return jars;
    }

    /** The connectors that the second index names are there only if the program has added their jars. */
    private static ShippedBundles nested(URL index) {
        List<ShippedBundle> bundles = new ArrayList<>();
        try {
            for (String name : namesIn(index)) {
                bundles.add(nestedBundle(required(name)));
            }
            for (String name : namesIn(required("connectors"))) {
                URL connector = ShippedBundles.class.getClassLoader().getResource(NESTED + name);
                if (connector != null) {
                    bundles.add(nestedBundle(connector));
                }
            }
        } catch (IOException failure) {
            throw new GraftException(
                    "PLATFORM_START_FAILED", "Cannot read the bundles of " + index + ": " + failure, failure);
        }
        return of(bundles, index.toString());
    }

    private static URL required(String name) throws NoSuchFileException {
        URL resource = ShippedBundles.class.getClassLoader().getResource(NESTED + name);
        if (resource == null) {
            throw new NoSuchFileException(NESTED + name);
        }
        return resource;
    }

    private static String[] namesIn(URL index) throws IOException {
        try (InputStream names = index.openStream()) {
            return new String(names.readAllBytes(), StandardCharsets.UTF_8)
                    .strip()
                    .split("\\s+");
        }
    }

    private static ShippedBundle nestedBundle(URL resource) throws IOException {
        try (JarInputStream jar = new JarInputStream(resource.openStream(), false)) {
            return new ShippedBundle.Nested(
                    Descriptor.of(jar.getManifest().getMainAttributes(), false, false), resource);
        }
    }

    private static ShippedBundles of(List<ShippedBundle> bundles, String place) {
        for (ShippedBundle bundle : bundles) {
            if (bundle.descriptor().id().equals(Descriptor.ENGINE_ID)) {
                List<ShippedBundle> onDemand = new ArrayList<>(bundles);
                onDemand.remove(bundles.indexOf(bundle));
                return new ShippedBundles(bundle, List.copyOf(onDemand));
            }
        }
        throw new GraftException("PLATFORM_START_FAILED", "The engine bundle is not in " + place + ".");
    }
}
