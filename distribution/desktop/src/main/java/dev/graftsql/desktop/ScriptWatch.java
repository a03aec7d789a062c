package dev.graftsql.desktop;

import dev.graftsql.desktop.look.Background;
import dev.graftsql.desktop.store.Script;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;

/** Reads a tab's file again when another program has changed it, unless the tab has edits. For the UI thread. */
final class ScriptWatch {
    private final Supplier<@Nullable Path> unedited;
    private final Consumer<Script> changed;
    private final Background reading = new Background();
    private final Timer timer = new Timer(1000, _ -> look());
    private List<Long> seen = List.of();

    private record Reading(List<Long> stamp, Script script) {}

    /** {@code unedited} gives the tab's file, or null while it has none or has edits. */
    ScriptWatch(Supplier<@Nullable Path> unedited, Consumer<Script> changed) {
        this.unedited = unedited;
        this.changed = changed;
        timer.setRepeats(false);
        timer.start();
    }

    /** Drops a reading that began before the tab was saved. */
    void restart() {
        reading.abandon();
        seen = List.of();
        timer.restart();
    }

    void stop() {
        reading.abandon();
        timer.stop();
    }

    private void look() {
        Path file = unedited.get();
        List<Long> before = seen;
        if (file == null) {
            timer.start();
            return;
        }
        reading.replace(
                () -> {
                    File onDisk = file.toFile();
                    List<Long> stamp = List.of(onDisk.length(), onDisk.lastModified());
                    return stamp.equals(before)
                            ? Optional.<Reading>empty()
                            : Optional.of(new Reading(stamp, Script.read(file)));
                },
                found -> {
                    if (found.isPresent() && file.equals(unedited.get())) {
                        seen = found.get().stamp();
                        changed.accept(found.get().script());
                    }
                    timer.start();
                },
                // The file may be gone for a moment while it is replaced. The tab keeps its text.
                _ -> timer.start());
    }
}
