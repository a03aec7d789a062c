package dev.graftsql.table;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.catalog.ExternalCatalog;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.format.FileAccess;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * One table, as one statement names it, and its record in the catalog. Two contexts are equal if they describe the same
 * table with the same options, so a handle that is a record of its context needs no equality of its own.
 */
@Experimental
public interface TableContext {
    /** Catalog, database and table; empty for a table that is named by a path. */
    List<String> name();

    /** The definition, with the table's own options. */
    Table table();

    /** The options that the statement adds to the table's own. */
    Map<String, String> options();

    /** An option of the statement or else of the table, by its name in any case. */
    Optional<String> option(String key);

    /** The table whose place a {@linkplain TableProvider#propose proposed} one is to take. */
    Optional<Table> replaced();

    /** The PARTITIONED BY of a new table whose provider {@linkplain TableProvider#describesItsTables describes it}, with each column spelled as in the schema. */
    List<PartitionField> partitioning();

    /** Whether a policy restricts the rows. No warning may then quote one. */
    boolean isRestricted();

    /**
     * Whether the files at its location are a managed table's that no other catalog has a claim on, so that a drop is to
     * delete them. A table that is to {@linkplain #replaced replace} another answers for that one.
     */
    boolean ownsLocation();

    /** The statement's session; {@linkplain SessionContext#asOpened as it was opened}, if the table is restricted. */
    SessionContext session();

    /** The engine's storages and readers, for a table whose rows are in files. */
    FileAccess files();

    /**
     * Puts a new definition into the catalog, in place of the {@linkplain #replaced replaced} one if there is one. Like
     * the next three, it does nothing for a path, or in a catalog that {@linkplain ExternalCatalog#tableProvider has its own tables}.
     */
    void store(Table table);

    /** Replaces the definition by a function of its latest state, which may be called several times. */
    void update(UnaryOperator<Table> change);

    /**
     * The same for a change that is itself a commit, as when the definition names the table's present version. A catalog
     * that keeps nothing has it made in the one that it took the table from, so that it lasts.
     */
    void updatePointer(UnaryOperator<Table> change);

    /**
     * Replaces the partitions by a function of their latest state and the table's, which may be called several times. New
     * ones are added first, and those that it leaves out are dropped last. No file is touched.
     */
    void updatePartitions(BiFunction<Table, List<Partition>, List<Partition>> change);

    /** Removes the definition. */
    void forget();
}
