package dev.graftsql.runtime.loading;

import dev.graftsql.error.GraftException;
import dev.graftsql.runtime.container.Container;
import dev.graftsql.runtime.container.Refusal;
import dev.graftsql.runtime.home.Scratch;
import dev.graftsql.runtime.home.StartSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prepares files to be started as plugins. Runs none of their code. */
public final class PluginLoader {
    private final Container container;
    private final Scratch scratch;
    private final StartSettings settings;

    public PluginLoader(Container container, Scratch scratch, StartSettings settings) {
        this.container = container;
        this.scratch = scratch;
        this.settings = settings;
    }

    /** Copies the file to a private place first, so that what is checked is what runs, and the original is never open. */
    public PluginCode open(Path source) {
        if (!Files.isRegularFile(source)) {
            throw new GraftException(
                    "PATH_NOT_FOUND",
                    "The plugin file " + source + (Files.exists(source) ? " is not a file." : " does not exist."));
        }
        Path copy = scratch.newPath("plugin.jar");
        try {
            Files.copy(source, copy);
            return new PluginCode(Descriptor.read(copy), copy, container, settings, false);
        } catch (IOException failure) {
            Scratch.deleteTree(copy);
            throw Refusal.invalid("it cannot be copied: " + failure).about(source.toString());
        } catch (Refusal refusal) {
            Scratch.deleteTree(copy);
            throw refusal.about(source.toString());
        }
    }

    /** Lets go of the threads that have ended, which may hold what has been unloaded. */
    public void forgetEndedThreads() {
        container.forgetEndedThreads();
    }

    /** Starts a bundle that comes with Graft, on this thread. */
    public PluginCode start(ShippedBundle bundle) {
        PluginCode code = new PluginCode(bundle.descriptor(), bundle.file(scratch), container, settings, true);
        try {
            code.start();
            return code;
        } catch (RuntimeException | LinkageError failure) {
            code.unload();
            throw Refusal.of(failure).about(bundle.descriptor().id());
        }
    }
}
