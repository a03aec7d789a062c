package dev.graftsql.source;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.physical.Source;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Optional;

/** The rows of a table, of some files, or of anything that a plugin can read. It may be used from many threads. */
@Experimental
public interface TableSource {
    /** The columns, with distinct names. */
    StructType schema();

    /**
     * More columns that a scan gives when its request names them. A query may name them, and {@code *} leaves them out.
     * Their names are none of the schema's, and do not begin with a letter.
     */
    default List<StructField> metadataColumns() {
        return List.of();
    }

    /** A word or two for printed plans, such as the format. */
    String description();

    /**
     * A text that differs whenever the rows may, whichever program wrote, and that is the same in every process. It belongs to the
     * rows that this source scans. It is empty if the source cannot tell, as a SQL database's table cannot, and it may list every file.
     */
    default Optional<String> version() {
        return Optional.empty();
    }

    /** Cheap estimates for the optimizer. They never decide an answer. */
    default Statistics statistics() {
        return Statistics.UNKNOWN;
    }

    /** The columns whose filters drop whole partitions, before any file of them is listed. */
    default List<String> partitionColumns() {
        return List.of();
    }

    /** How many partitions pass the request's filters; 0 for a source that has none. */
    default long countPartitions(ScanRequest request) {
        return 0;
    }

    /** Gives exactly the rows that pass the request's filters. With no better way, wrap each reader in {@link ScanRequest#filter}. */
    Source scan(ScanRequest request);

    /**
     * What {@link #scan} would hand to another system, for EXPLAIN; empty if there is nothing to tell. It must read nothing.
     * The request lacks the filters that are known only as the query runs: a join's keys, and those with a subquery.
     */
    default Optional<String> describeScan(ScanRequest request) {
        return Optional.empty();
    }

    /** This source without the rows that the session's transaction holds for it: the table, as a command about it needs it. */
    default TableSource committed() {
        return this;
    }

    /** The files, as a {@code FileSet}, if reading them gives exactly this source's rows. It may list every partition. */
    default Optional<? extends FileListing> files() {
        return Optional.empty();
    }
}
