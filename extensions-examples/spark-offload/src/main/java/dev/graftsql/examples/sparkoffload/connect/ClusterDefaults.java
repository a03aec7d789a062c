package dev.graftsql.examples.sparkoffload.connect;

import java.util.regex.Pattern;

/**
 * The settings with which a cluster could change an answer. Unless a job sets one, it is unset in the job's session, which
 * leaves Spark's own default: that is how Graft behaves.
 */
final class ClusterDefaults {
    private static final Pattern CHANGE_ANSWERS = Pattern.compile("""
            spark\\.sql\\.(
              # One of the legacy settings is fixed at start, and cannot be unset.
              legacy\\.(?!sessionInitWithConfigDefaults).*
              | (ansi|avro|csv|decimalOperations|function|icu|json|jsonGenerator|parser|xml)\\..*
              | parquet\\.(.*RebaseMode.*|int96.*|fieldId\\..*|inferTimestampNTZ.*|binaryAsString|mergeSchema|outputTimestampType|writeLegacyFormat)
              | orc\\.mergeSchema
              | files\\.ignore.*
              | sources\\.(partitionColumnTypeInference\\.enabled|validatePartitionColumns)
              | session\\.collation\\.default
              | (group|order)ByOrdinal
              | binaryOutputStyle | charAsVarchar | preserveCharVarcharTypeInfo | readSideCharPadding
              | retainGroupColumns | storeAssignmentPolicy
            )""", Pattern.COMMENTS);

    private ClusterDefaults() {}

    static boolean changesAnswers(String key) {
        return CHANGE_ANSWERS.matcher(key).matches();
    }
}
