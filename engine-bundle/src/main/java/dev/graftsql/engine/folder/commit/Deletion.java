package dev.graftsql.engine.folder.commit;

import java.nio.file.Path;
import java.util.List;

/** Files that may go. Only the deletion guard makes one, and a commit removes no other file. */
public record Deletion(List<Path> files) {
    public Deletion {
        files = List.copyOf(files);
    }
}
