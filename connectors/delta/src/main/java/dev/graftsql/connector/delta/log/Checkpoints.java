package dev.graftsql.connector.delta.log;

import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.FormatWriter;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** Reads checkpoints of every kind, and writes those of one file. */
record Checkpoints(DeltaLog log) {
    private static final String CHECKPOINT_METADATA = "checkpointMetadata";
    private static final String PARSED_STATISTICS = "stats_parsed";
    private static final Map<String, String> EVERY_FILE_COUNTS =
            Map.of("ignoreCorruptFiles", "false", "ignoreMissingFiles", "false");

    void read(FileStatus part, Consumer<Action> actions) {
        Consumer<Action> following = action -> {
            if (action.is(Action.SIDECAR)) {
                String path = FileEntry.decode(action.body().text("path"));
                Location file = log.folder().resolve("_sidecars/" + path.substring(path.lastIndexOf('/') + 1));
                readParquet(
                        DeltaErrors.reading(
                                        file, () -> log.storage().status(file).filter(found -> found.size() > 0))
                                .orElseThrow(() -> DeltaErrors.corrupt("its checkpoint lacks " + file.display())),
                        actions);
            } else {
                actions.accept(action);
            }
        };
        if (part.location().name().endsWith(".json")) {
            log.actionsIn(part.location()).forEach(following);
        } else {
            readParquet(part, following);
        }
    }

    private void readParquet(FileStatus file, Consumer<Action> actions) {
        StructType columns = CheckpointRows.READ;
        FileSet.Entry entry = new FileSet.Entry(new DataFile(log.storage(), file), List.of());
        Source rows = log.context()
                .files()
                .read(new FileSet("parquet", EVERY_FILE_COUNTS, columns, StructType.of(), List.of(entry)))
                .scan(new ScanRequest(
                        columns,
                        columns.size(),
                        List.of(),
                        log.context().session().settings()));
        for (Source.Split split : rows.splits()) {
            try (BatchReader reader = split.open()) {
                for (Batch batch; (batch = reader.next()) != null; ) {
                    log.context().session().checkCancelled();
                    CheckpointRows.actionsIn(batch).forEach(action -> actions.accept(withStatistics(action)));
                }
            }
        }
    }

    /** A table may keep statistics only as columns. Its count of rows must outlast that, for deletion vectors need it. */
    private static Action withStatistics(Action action) {
        Json body = action.body();
        if (!body.has(PARSED_STATISTICS)) {
            return action;
        }
        Object statistics = body.has("stats")
                ? body.get("stats")
                : body.object(PARSED_STATISTICS).toString();
        return new Action(action.kind(), body.with(PARSED_STATISTICS, null).with("stats", statistics));
    }

    void write(Snapshot snapshot) throws IOException {
        List<Action> actions = actionsOf(snapshot);
        FileAccess files = log.context().files();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        boolean v2 = snapshot.protocol().features().contains(Protocol.V2_CHECKPOINT);
        StructType columns = v2 ? CheckpointRows.V2 : CheckpointRows.V1;
        if (v2) {
            actions.add(new Action(CHECKPOINT_METADATA, Json.EMPTY.with("version", snapshot.version())));
        }
        FormatWriter writer =
                files.format("parquet").writer(bytes, columns, files.options(Map.of("compression", "snappy")));
        for (int from = 0; from < actions.size(); from += Batch.TARGET_ROWS) {
            writer.write(CheckpointRows.batchOf(
                    actions.subList(from, Math.min(actions.size(), from + Batch.TARGET_ROWS)), columns));
        }
        writer.finish();
        if (log.storage().createIfAbsent(log.fileOf(snapshot.version(), "checkpoint.parquet"), bytes.toByteArray())) {
            pointAt(snapshot.version(), actions.size());
        }
    }

    private static List<Action> actionsOf(Snapshot snapshot) {
        List<Action> actions = new ArrayList<>();
        actions.add(new Action(Action.PROTOCOL, snapshot.protocol().body()));
        actions.add(new Action(Action.METADATA, snapshot.metadata().body()));
        snapshot.transactions().values().forEach(body -> actions.add(new Action(Action.TRANSACTION, body)));
        snapshot.domains().values().forEach(body -> actions.add(new Action(Action.DOMAIN, body)));
        snapshot.files().values().forEach(file -> actions.add(file.addition(false)));
        long expired =
                System.currentTimeMillis() - snapshot.metadata().retention().toMillis();
        snapshot.tombstones().values().stream()
                .filter(file -> file.body().number("deletionTimestamp", 0) > expired)
                .forEach(file ->
                        actions.add(new Action(Action.REMOVE, file.body().with("dataChange", false))));
        return actions;
    }

    /** Other readers start their listing at this hint. */
    private void pointAt(long version, int size) throws IOException {
        Storage storage = log.storage();
        Location hint = log.folder().resolve("_last_checkpoint");
        Location draft = storage.canRename() ? log.folder().resolve("." + UUID.randomUUID() + ".tmp") : hint;
        try (OutputStream out = storage.create(draft)) {
            out.write((Json.EMPTY.with("version", version).with("size", size) + "\n").getBytes(StandardCharsets.UTF_8));
        }
        if (storage.canRename()) {
            // Hadoop would hold the new hint to the checksum of the one that it wrote.
            storage.delete(log.folder().resolve("._last_checkpoint.crc"));
            storage.rename(draft, hint);
        }
    }
}
