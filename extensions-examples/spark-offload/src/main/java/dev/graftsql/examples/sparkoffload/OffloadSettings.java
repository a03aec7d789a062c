package dev.graftsql.examples.sparkoffload;

import dev.graftsql.examples.sparkoffload.connect.Remote;
import dev.graftsql.setting.Setting;
import dev.graftsql.setting.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The plugin's settings, and those of the session that travel with a plan. */
final class OffloadSettings {
    /** When work goes to Spark. */
    enum Mode {
        NEVER,
        AUTO,
        ALWAYS,
        ONLY
    }

    static final Setting<Optional<Remote>> REMOTE = Setting.<Optional<Remote>>of(
                    "graft.spark.remote",
                    "",
                    text -> text.isEmpty() ? Optional.empty() : Optional.of(Remote.parse(text)),
                    "The Spark Connect server, as sc://host:port/;use_ssl=true;token=...")
            .adminsOnly()
            .secret();
    static final Setting<Mode> MODE =
            Setting.ofEnum("graft.spark.mode", Mode.AUTO, "When work goes to Spark: never, auto, always or only.");
    static final Setting<Long> THRESHOLD =
            Setting.ofBytes("graft.spark.threshold", "10g", "The bytes to scan above which mode auto uses Spark.");

    /** The settings that change what a resolved plan computes, reads or writes. */
    private static final List<String> TRAVELLING = List.of(
            "binaryOutputStyle",
            "caseSensitive",
            "chunkBase64String.enabled",
            "columnNameOfCorruptRecord",
            "decimalOperations.allowPrecisionLoss",
            "files.ignoreCorruptFiles",
            "files.ignoreMissingFiles",
            "files.maxRecordsPerFile",
            "function.concatBinaryAsString",
            "function.eltOutputAsString",
            "jsonGenerator.ignoreNullFields",
            "legacy.allowHashOnMapType",
            "legacy.codingErrorAction",
            "legacy.javaCharsets",
            "legacy.negativeIndexInArrayInsert",
            "legacy.sizeOfNull",
            "legacy.timeParserPolicy",
            "mapKeyDedupPolicy",
            "parquet.binaryAsString",
            "parquet.compression.codec",
            "sources.partitionOverwriteMode",
            "timestampType");

    /** Each also has a legacy name, which Spark 4 refuses. */
    private static final List<String> REBASE_MODES = List.of(
            "parquet.datetimeRebaseModeInRead",
            "parquet.datetimeRebaseModeInWrite",
            "parquet.int96RebaseModeInRead",
            "parquet.int96RebaseModeInWrite");

    private static final String TIMESTAMP_TYPE = "spark.sql.parquet.outputTimestampType";

    private OffloadSettings() {}

    static Map<String, String> forSpark(Settings settings) {
        Map<String, String> sent = new HashMap<>();
        for (String name : TRAVELLING) {
            String key = "spark.sql." + name;
            settings.get(key).filter(text -> !text.isEmpty()).ifPresent(text -> sent.put(key, text));
        }
        for (String name : REBASE_MODES) {
            Stream.of("spark.sql.", "spark.sql.legacy.")
                    .flatMap(prefix -> settings.get(prefix + name).stream())
                    .filter(mode -> !mode.equalsIgnoreCase("CORRECTED"))
                    .findFirst()
                    .ifPresent(mode -> sent.put("spark.sql." + name, mode));
        }
        // Only this type changes values. Spark's own default is the one that Hive can read.
        settings.get(TIMESTAMP_TYPE)
                .filter("TIMESTAMP_MILLIS"::equalsIgnoreCase)
                .ifPresent(type -> sent.put(TIMESTAMP_TYPE, type));
        sent.put("spark.sql.ansi.enabled", String.valueOf(settings.ansi()));
        sent.put("spark.sql.session.timeZone", settings.zone().getId());
        return sent;
    }
}
