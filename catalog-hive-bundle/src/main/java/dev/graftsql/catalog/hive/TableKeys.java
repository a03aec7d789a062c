package dev.graftsql.catalog.hive;

/** The names of the table parameters in which Spark and Hive keep what the metastore's model lacks. */
final class TableKeys {
    static final String PROVIDER = "spark.sql.sources.provider";
    static final String SCHEMA = "spark.sql.sources.schema";
    static final String PARTITION_PROVIDER = "spark.sql.partitionProvider";
    static final String PATH = "path";
    static final String COMMENT = "comment";
    static final String EXTERNAL = "EXTERNAL";
    static final String PURGE = "external.table.purge";
    /** Hive 4 stores a managed table as an external one that it purges, and says so. */
    static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";
    /** Takes the place of that mark when we alter the table: with it, a rename would make the server move the files. */
    static final String MANAGED = "graft.managed";

    static final String VIEW_NAMESPACE = "view.catalogAndNamespace.";
    static final String VIEW_COLUMNS = "view.query.out.";
    static final String VIEW_SETTINGS = "view.sqlConfig.";
    static final String VIEW_SCHEMA_MODE = "view.schemaMode";

    /** Spark 2's form of the view's namespace. */
    static final String VIEW_DATABASE = "view.default.database";

    static final String SPARK_VERSION = "spark.sql.create.version";
    /** The server sets this whenever it is missing. */
    static final String LAST_CHANGE = "transient_lastDdlTime";
    /** The server keeps this for itself. */
    static final String PARTITION_COUNT = "numPartitions";

    private TableKeys() {}
}
