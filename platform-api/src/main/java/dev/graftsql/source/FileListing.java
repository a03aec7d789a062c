package dev.graftsql.source;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.storage.FileStatus;
import java.util.List;

/** The files that hold a source's rows. A {@code FileSet} is one that also says how to read them. */
@Experimental
public interface FileListing {
    /** Each file, as it was when it was listed. */
    List<FileStatus> statuses();
}
