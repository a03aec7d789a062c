package dev.graftsql.desktop.store;

import dev.graftsql.error.GraftException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The open tabs. Each window of a home has a file of its own, and takes over those of windows that are gone. */
public final class TabStore {
    private final StateFolder folder;
    private final List<Script> restored = new ArrayList<>();
    private @Nullable String own;

    /** Reads the files, so it is not for the UI thread. */
    public TabStore(StateFolder folder) {
        this.folder = folder;
        try {
            for (int slot = 1; folder.isKept() && (own == null || folder.exists("tabs-" + slot)); slot++) {
                if (folder.claim("tabs-" + slot)) {
                    takeOver("tabs-" + slot);
                }
            }
        } catch (IOException e) {
            folder.report(e);
        }
    }

    public List<Script> restored() {
        return List.copyOf(restored);
    }

    /** Whether saved tabs come back at the next start. */
    public boolean isKept() {
        return own != null;
    }

    public void save(List<Script> tabs) {
        String name = own;
        if (name != null) {
            folder.later(() -> folder.write(name, encode(tabs)));
        }
    }

    private void takeOver(String name) throws IOException {
        Properties entries;
        try {
            entries = folder.read(name);
        } catch (IOException e) {
            folder.report(e);
            return;
        }
        for (int i = 0; entries.containsKey(i + ".title"); i++) {
            restored.add(decode(entries, i + "."));
        }
        String target = own == null ? name : own;
        folder.write(target, encode(restored));
        if (!target.equals(name)) {
            folder.write(name, new Properties());
        }
        own = target;
    }

    private static Script decode(Properties entries, String prefix) {
        String path = entries.getProperty(prefix + "file");
        Path file = path == null ? null : Path.of(path);
        boolean modified = Boolean.parseBoolean(entries.getProperty(prefix + "modified"));
        if (file != null && !modified) {
            try {
                return Script.read(file);
            } catch (IOException | GraftException _) {
                // The stored text is all that is left of the file.
                modified = true;
            }
        }
        return new Script(
                entries.getProperty(prefix + "title", ""),
                file,
                entries.getProperty(prefix + "text", ""),
                modified,
                Boolean.parseBoolean(entries.getProperty(prefix + "carriageReturns")),
                entries.getProperty(prefix + "digest", ""));
    }

    private static Properties encode(List<Script> tabs) {
        Properties entries = new Properties();
        for (int i = 0; i < tabs.size(); i++) {
            Script tab = tabs.get(i);
            entries.setProperty(i + ".title", tab.title());
            entries.setProperty(i + ".text", tab.text());
            entries.setProperty(i + ".modified", Boolean.toString(tab.modified()));
            entries.setProperty(i + ".carriageReturns", Boolean.toString(tab.carriageReturns()));
            if (tab.file() != null) {
                entries.setProperty(i + ".file", tab.file().toString());
                entries.setProperty(i + ".digest", tab.digest());
            }
        }
        return entries;
    }
}
