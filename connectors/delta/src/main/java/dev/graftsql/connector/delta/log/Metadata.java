package dev.graftsql.connector.delta.log;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileSet;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's {@code metaData} action. */
public final class Metadata {
    public static final String MAPPING = "delta.columnMapping.mode";
    public static final String LAST_ID = "delta.columnMapping.maxColumnId";
    public static final String CONSTRAINT = "delta.constraints.";
    public static final String APPEND_ONLY = "delta.appendOnly";
    public static final String CHANGE_FEED = "delta.enableChangeDataFeed";
    public static final String DELETION_VECTORS = "delta.enableDeletionVectors";
    public static final String TYPE_WIDENING = "delta.enableTypeWidening";
    public static final String ROW_TRACKING = "delta.enableRowTracking";
    public static final String COMMIT_TIMES = "delta.enableInCommitTimestamps";
    public static final String COMMIT_TIMES_SINCE = "delta.inCommitTimestampEnablementVersion";
    public static final String CHECKPOINT_INTERVAL = "delta.checkpointInterval";
    public static final String INDEXED_COLUMNS = "delta.dataSkippingNumIndexedCols";
    public static final String RETENTION = "delta.deletedFileRetentionDuration";

    private static final Pattern INTERVAL_PART =
            Pattern.compile("\\G\\s*(\\d{1,9})\\s+(week|day|hour|minute|second|millisecond)s?");

    private final Json body;
    private final StructType stored;
    private final SortedMap<String, String> properties;

    public Metadata(Json body) {
        this.body = body;
        this.stored = SchemaJson.parse(body.text("schemaString"));
        this.properties =
                Collections.unmodifiableSortedMap(body.object("configuration").asTexts());
    }

    /** Of a new table, which has no columns yet. */
    public static Metadata blank() {
        return new Metadata(Json.EMPTY
                .with("id", UUID.randomUUID().toString())
                .with("format", Map.of("provider", "parquet", "options", Map.of()))
                .with("schemaString", SchemaJson.print(StructType.of()))
                .with("partitionColumns", List.of())
                .with("configuration", Map.of())
                .with("createdTime", System.currentTimeMillis()));
    }

    public Json body() {
        return body;
    }

    /** The columns {@linkplain SchemaJson as they are stored}. */
    public StructType stored() {
        return stored;
    }

    /** The columns as the files have them, in the same order. */
    public StructType physical() {
        return (StructType) physical(stored);
    }

    private DataType physical(DataType type) {
        return switch (type) {
            case StructType struct ->
                new StructType(struct.fields().stream().map(this::physical).toList());
            case ArrayType array -> new ArrayType(physical(array.elementType()));
            case MapType map -> new MapType(physical(map.keyType()), physical(map.valueType()));
            default -> SchemaJson.hasLength(type) ? AtomicType.STRING : type;
        };
    }

    private StructField physical(StructField field) {
        String id = mapsColumns() ? field.metadata().get(Fields.ID) : null;
        return new StructField(
                physicalName(field),
                physical(field.type()),
                true,
                id == null ? Map.of() : Map.of(FileSet.FIELD_ID, id));
    }

    /** The same without the partition columns, whose values are in the log. */
    public StructType fileSchema() {
        StructType all = physical();
        List<Integer> partitioning = partitionPlaces();
        return new StructType(IntStream.range(0, all.size())
                .filter(place -> !partitioning.contains(place))
                .mapToObj(all::field)
                .toList());
    }

    public String physicalName(StructField field) {
        return mapsColumns()
                ? Fields.text(field, Fields.PHYSICAL_NAME)
                        .orElseThrow(() -> DeltaErrors.corrupt("the column " + field.name() + " has no physical name"))
                : field.name();
    }

    /** {@code none}, {@code name} or {@code id}. */
    public String mapping() {
        String mode = properties.getOrDefault(MAPPING, "none").toLowerCase(Locale.ROOT);
        if (!Set.of("none", "name", "id").contains(mode)) {
            throw invalid(MAPPING, "none, name or id");
        }
        return mode;
    }

    public boolean mapsColumns() {
        return !mapping().equals("none");
    }

    /** The positions of the partition columns. */
    public List<Integer> partitionPlaces() {
        List<Integer> places =
                body.texts("partitionColumns").stream().map(stored::indexOf).toList();
        if (places.contains(-1)) {
            throw DeltaErrors.corrupt("it is partitioned by a column that it does not have");
        }
        return places;
    }

    public List<String> partitionColumns() {
        return partitionPlaces().stream()
                .map(place -> stored.field(place).name())
                .toList();
    }

    public SortedMap<String, String> properties() {
        return properties;
    }

    /** The SQL of each CHECK constraint, by its name. */
    public Map<String, String> constraints() {
        Map<String, String> constraints = new TreeMap<>();
        properties.forEach((key, sql) -> {
            if (key.toLowerCase(Locale.ROOT).startsWith(CONSTRAINT)) {
                constraints.put(key.substring(CONSTRAINT.length()), sql);
            }
        });
        return constraints;
    }

    public boolean isOn(String key) {
        return Boolean.parseBoolean(properties.get(key));
    }

    public long number(String key, long otherwise) {
        try {
            return properties.containsKey(key) ? Long.parseLong(properties.get(key)) : otherwise;
        } catch (NumberFormatException e) {
            throw invalid(key, "a whole number");
        }
    }

    /** How long a removed file is kept for readers of earlier versions. */
    public Duration retention() {
        String text = properties
                .getOrDefault(RETENTION, "1 week")
                .toLowerCase(Locale.ROOT)
                .strip()
                .replaceFirst("^interval", "");
        Matcher part = INTERVAL_PART.matcher(text);
        Duration sum = Duration.ZERO;
        int end = -1;
        while (part.find()) {
            ChronoUnit unit = ChronoUnit.valueOf(
                    part.group(2).replace("millisecond", "milli").toUpperCase(Locale.ROOT) + "S");
            sum = sum.plus(unit.getDuration().multipliedBy(Long.parseLong(part.group(1))));
            end = part.end();
        }
        if (end != text.length()) {
            throw invalid(RETENTION, "an interval in weeks or less, such as 'interval 7 days'");
        }
        return sum;
    }

    public GraftException invalid(String key, String expected) {
        return new GraftException(
                "DELTA_INVALID_TABLE_PROPERTY",
                "The property " + key + " must be " + expected + ", not '" + properties.get(key) + "'.");
    }

    public Metadata withSchema(StructType newStored, List<String> partitionColumns) {
        return new Metadata(
                body.with("schemaString", SchemaJson.print(newStored)).with("partitionColumns", partitionColumns));
    }

    public Metadata withProperties(Map<String, String> all) {
        return new Metadata(body.with("configuration", new TreeMap<>(all)));
    }

    /** A null removes it. */
    public Metadata withProperty(String key, @Nullable String value) {
        return new Metadata(
                body.with("configuration", body.object("configuration").with(key, value)));
    }

    public Metadata withComment(@Nullable String comment) {
        return new Metadata(body.with("description", comment));
    }

    /** Where columns are mapped, gives each new field an id, and a physical name that no field has had. */
    public Metadata withNewFieldsMapped(Function<StructField, String> physicalName) {
        if (!mapsColumns()) {
            return this;
        }
        AtomicLong last = new AtomicLong(number(LAST_ID, 0));
        StructType mapped = Fields.map(
                stored,
                field -> field.metadata().containsKey(Fields.ID)
                        ? field
                        : field.withMetadata(Fields.ID, String.valueOf(last.incrementAndGet()))
                                .withMetadata(Fields.PHYSICAL_NAME, Json.print(physicalName.apply(field))));
        return withSchema(mapped, partitionColumns()).withProperty(LAST_ID, last.toString());
    }

    public Metadata withNewFieldsMapped() {
        return withNewFieldsMapped(_ -> "col-" + UUID.randomUUID());
    }
}
