package dev.graftsql.engine.folder;

import dev.graftsql.engine.folder.commit.Transaction;
import java.util.List;

/** What a write makes of the files that it has staged, by partition. */
interface FolderCommit {
    /** False if the statement is to do nothing, since its target exists. */
    default boolean isNeeded() {
        return true;
    }

    /** Refuses, before the folder is touched and the query runs, what the commit would refuse. */
    void check();

    void commit(Transaction transaction, StagedFiles<List<String>> files);
}
