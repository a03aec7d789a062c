package dev.graftsql.connector.delta.write;

import dev.graftsql.connector.delta.log.Action;
import dev.graftsql.connector.delta.log.Json;
import dev.graftsql.connector.delta.log.Metadata;
import dev.graftsql.connector.delta.read.LogValues;
import dev.graftsql.format.NewFile;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes rows of the table into a file for each partition. One thread uses it. */
final class PartitionWriter {
    static final String CHANGE_TYPE = "_change_type";

    static final long FILE_ROWS = 10_000_000;
    private static final int MOST_OPEN_FILES = 32;
    private static final int LONGEST_FOLDER = 200;

    /** What the files are to the table. */
    enum Purpose {
        NEW_ROWS,
        MOVED_ROWS,
        /** For the change data feed. Rows end with the kind of change. */
        CHANGES
    }

    private record Open(
            String path, Map<String, @Nullable String> partition, NewFile file, FileStatistics statistics) {}

    private final NewFiles files;
    private final Metadata metadata;
    private final Purpose purpose;
    private final int[] partitionPlaces;
    private final int[] dataPlaces;
    private final StructType fileSchema;
    private final SequencedMap<List<@Nullable Object>, Open> open = new LinkedHashMap<>(16, 0.75f, true);

    PartitionWriter(NewFiles files, Metadata metadata, Purpose purpose) {
        this.files = files;
        this.metadata = metadata;
        this.purpose = purpose;
        List<Integer> partitioning = metadata.partitionPlaces();
        List<StructField> columns = new ArrayList<>(metadata.fileSchema().fields());
        if (purpose == Purpose.CHANGES) {
            columns.add(new StructField(CHANGE_TYPE, AtomicType.STRING));
        }
        this.fileSchema = new StructType(columns);
        this.partitionPlaces = partitioning.stream().mapToInt(Integer::intValue).toArray();
        this.dataPlaces = IntStream.range(0, columns.size() + partitioning.size())
                .filter(place -> !partitioning.contains(place))
                .toArray();
    }

    /** Takes rows of one partition, which has no more once another's come. */
    void writeClustered(Batch batch) {
        if (batch.size() > 0) {
            write(batch.project(partitionPlaces).row(0), batch, 1);
        }
    }

    /** Takes rows of any partitions. */
    void writeMixed(Batch batch) {
        Batch keys = batch.project(partitionPlaces);
        IntStream.range(0, batch.size())
                .boxed()
                .collect(Collectors.groupingBy(keys::row))
                .forEach((partition, rows) -> write(
                        partition,
                        batch.select(rows.stream().mapToInt(Integer::intValue).toArray(), rows.size()),
                        MOST_OPEN_FILES));
    }

    private void write(List<@Nullable Object> partition, Batch batch, int mostOpen) {
        if (!open.containsKey(partition) && open.size() >= mostOpen) {
            finish(open.pollFirstEntry().getValue());
        }
        Open target = open.computeIfAbsent(partition, this::begin);
        Batch data = batch.project(dataPlaces);
        target.file().write(data);
        target.statistics().add(data);
        if (target.file().rows() >= FILE_ROWS) {
            open.remove(partition);
            finish(target);
        }
    }

    private Open begin(List<@Nullable Object> partition) {
        StringBuilder path = new StringBuilder(purpose == Purpose.CHANGES ? "_change_data/" : "");
        Map<String, @Nullable String> texts = new LinkedHashMap<>();
        for (int i = 0; i < partitionPlaces.length; i++) {
            StructField column = metadata.stored().field(partitionPlaces[i]);
            Object value = partition.get(i);
            String text = value == null ? null : LogValues.print(value, column);
            texts.put(metadata.physicalName(column), text);
            // The log has the values, so a folder's name is only for people.
            String folder = escaped(metadata.physicalName(column)) + "="
                    + (text == null ? "__HIVE_DEFAULT_PARTITION__" : escaped(text));
            path.append(folder, 0, Math.min(folder.length(), LONGEST_FOLDER)).append('/');
        }
        path.append(purpose == Purpose.CHANGES ? "cdc" : "part")
                .append("-00000-")
                .append(UUID.randomUUID())
                .append(".c000")
                .append(files.suffix());
        long indexed = purpose == Purpose.CHANGES ? 0 : metadata.number(Metadata.INDEXED_COLUMNS, 32);
        return new Open(
                path.toString(),
                texts,
                files.begin(path.toString(), fileSchema),
                new FileStatistics(fileSchema, indexed < 0 ? Long.MAX_VALUE : indexed));
    }

    private static String escaped(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A");
    }

    private void finish(Open target) {
        Json body =
                Json.EMPTY.with("partitionValues", target.partition()).with("dataChange", purpose == Purpose.NEW_ROWS);
        files.finish(
                target.file(),
                target.path(),
                purpose == Purpose.CHANGES
                        ? new Action(Action.CHANGE_DATA, body)
                        : new Action(
                                Action.ADD,
                                body.with(
                                        "stats",
                                        target.statistics().toJson(target.file().rows()))));
    }

    void finish() {
        open.values().forEach(this::finish);
        open.clear();
    }
}
