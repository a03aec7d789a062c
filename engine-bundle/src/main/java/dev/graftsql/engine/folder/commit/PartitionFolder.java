package dev.graftsql.engine.folder.commit;

import java.nio.file.Path;
import java.util.List;

/** A partition's values, and the folder of its files. */
public record PartitionFolder(List<String> values, Path folder) {
    public PartitionFolder {
        values = List.copyOf(values);
    }
}
