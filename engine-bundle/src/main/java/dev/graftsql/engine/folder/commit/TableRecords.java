package dev.graftsql.engine.folder.commit;

import java.nio.file.Path;
import java.util.List;

/** The catalog's side of a commit. */
public interface TableRecords {
    /** Whether the catalog has a table at a folder. */
    enum Presence {
        PRESENT,
        ABSENT,
        /** The table is of a catalog that this platform cannot see. */
        UNKNOWN
    }

    /** Asked under the folder's lock. It first settles a replacement of the table that was cut short. */
    Presence presence(Journal.TableIdentity table, Path folder);

    /** The folders of a present table's partitions. */
    List<Path> partitionFolders(Journal.TableIdentity table);

    /** Adds these partitions or points them at these folders. Can be repeated. */
    void putPartitions(Journal.TableIdentity table, List<PartitionFolder> partitions);

    /** Drops those of these partitions that exist. */
    void dropPartitions(Journal.TableIdentity table, List<PartitionFolder> partitions);
}
