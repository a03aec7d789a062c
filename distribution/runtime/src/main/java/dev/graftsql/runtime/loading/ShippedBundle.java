package dev.graftsql.runtime.loading;

import dev.graftsql.error.GraftException;
import dev.graftsql.runtime.home.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;

/** The engine, a catalog bundle or a connector that comes with Graft. */
public sealed interface ShippedBundle {
    Descriptor descriptor();

    /** The bundle as a file that Felix can open. */
    Path file(Scratch scratch);

    /** A bundle that is used where it lies. */
    record OnDisk(Descriptor descriptor, Path path) implements ShippedBundle {
        @Override
        public Path file(Scratch scratch) {
            return path;
        }
    }

    /** A bundle inside graft-embedded, which is copied out only if it is started. */
    record Nested(Descriptor descriptor, URL resource) implements ShippedBundle {
        @Override
        public Path file(Scratch scratch) {
            Path copy = scratch.newPath(descriptor.id() + ".jar");
            try (InputStream input = resource.openStream()) {
                Files.copy(input, copy);
                return copy;
            } catch (IOException failure) {
                throw new GraftException(
                        "PLATFORM_START_FAILED", "Cannot unpack " + resource + ": " + failure, failure);
            }
        }
    }
}
