package dev.graftsql.connector.delta;

import dev.graftsql.connector.delta.log.DeltaLog;
import dev.graftsql.connector.delta.log.Json;
import dev.graftsql.connector.delta.log.Protocol;
import dev.graftsql.connector.delta.log.Snapshot;
import dev.graftsql.connector.delta.log.Timeline;
import dev.graftsql.connector.delta.log.Transaction;
import dev.graftsql.connector.delta.read.AddedRows;
import dev.graftsql.connector.delta.read.SnapshotRows;
import dev.graftsql.connector.delta.write.Alteration;
import dev.graftsql.connector.delta.write.Compactor;
import dev.graftsql.connector.delta.write.DeltaWrite;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileSet;
import dev.graftsql.physical.Workers;
import dev.graftsql.source.ForwardingSource;
import dev.graftsql.source.TableSource;
import dev.graftsql.table.AsOf;
import dev.graftsql.table.ChangesFields;
import dev.graftsql.table.Compactable;
import dev.graftsql.table.OtherWrite;
import dev.graftsql.table.PartitionField;
import dev.graftsql.table.RenamesColumns;
import dev.graftsql.table.RowsChangeable;
import dev.graftsql.table.SelfDescribing;
import dev.graftsql.table.StreamSink;
import dev.graftsql.table.Streamable;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.Versioned;
import dev.graftsql.table.Writable;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;

/** A table at the version that was its latest when the statement opened it. */
public record DeltaTable(SnapshotRows rows)
        implements ForwardingSource,
                RowsChangeable,
                ChangesFields,
                RenamesColumns,
                Compactable,
                Versioned,
                SelfDescribing,
                Streamable,
                StreamSink {

    public DeltaLog log() {
        return rows.log();
    }

    public Snapshot snapshot() {
        return rows.snapshot();
    }

    @Override
    public TableContext context() {
        return log().context();
    }

    /** A copy of the table, or one put back from a backup, reaches the same id and number with other rows. Its log tells them apart. */
    @Override
    public Optional<String> version() {
        return Optional.ofNullable(snapshot().newest())
                .map(file -> snapshot().metadata().body().text("id") + "@"
                        + snapshot().version() + " " + file.location() + " " + file.size() + " " + file.modified());
    }

    @Override
    public StructType declaredSchema() {
        return rows.declaredSchema();
    }

    @Override
    public SnapshotRows asOf(AsOf state) {
        long version = switch (state) {
            case AsOf.Time(Instant time) -> new Timeline(log(), snapshot()).versionAt(time);
            case AsOf.Version(String text) when text.matches("-?\\d{1,18}") -> Long.parseLong(text);
            case AsOf.Version(String text) ->
                throw new GraftException(
                        "DELTA_VERSION_NOT_FOUND", "A Delta table's versions are numbers, and '" + text + "' is none.");
        };
        return version == snapshot().version() ? rows : new SnapshotRows(log(), log().at(version));
    }

    @Override
    public List<PartitionField> partitioning() {
        return partitionColumns().stream().map(PartitionField::of).toList();
    }

    @Override
    public Map<String, String> properties() {
        Map<String, String> properties = new TreeMap<>(snapshot().metadata().properties());
        Protocol protocol = snapshot().protocol();
        properties.put("delta.minReaderVersion", String.valueOf(protocol.reader()));
        properties.put("delta.minWriterVersion", String.valueOf(protocol.writer()));
        protocol.body()
                .texts("writerFeatures")
                .forEach(feature -> properties.put("delta.feature." + feature, "supported"));
        if (snapshot().metadata().body().get("description") instanceof String comment) {
            properties.put("comment", comment);
        }
        return properties;
    }

    @Override
    public List<StructField> rowId() {
        return List.of(
                new StructField(FileSet.FILE_COLUMN, AtomicType.STRING, false),
                new StructField(FileSet.POSITION_COLUMN, AtomicType.LONG, false));
    }

    @Override
    public DeltaWrite write(WriteRequest request) {
        return new DeltaWrite(rows, request, null);
    }

    @Override
    public OptionalLong lastBatch(UUID stream) {
        Json last = snapshot().transactions().get(stream.toString());
        return last == null ? OptionalLong.empty() : OptionalLong.of(last.number("version"));
    }

    @Override
    public Writable inBatch(UUID stream, long batch) {
        return new OtherWrite(this, request -> write(request).inBatch(stream, batch));
    }

    @Override
    public String firstOffset(Map<String, String> options) {
        return new AddedRows(rows, options).first();
    }

    @Override
    public String latestOffset(String from, Map<String, String> options) {
        return new AddedRows(rows, options).latest(from);
    }

    @Override
    public String nextOffset(String from, String latest, Map<String, String> options) {
        return new AddedRows(rows, options).next(from, latest);
    }

    @Override
    public TableSource between(String from, String to, Map<String, String> options) {
        return new AddedRows(rows, options).between(from, to);
    }

    @Override
    public Compaction compact(Workers workers) {
        return new Compactor(rows, workers).run();
    }

    @Override
    public void changeProperties(Map<String, String> set, Collection<String> unset) {
        new Transaction(log(), snapshot(), set.isEmpty() ? "UNSET TBLPROPERTIES" : "SET TBLPROPERTIES")
                .parameter("properties", set.isEmpty() ? List.copyOf(unset) : set)
                .define(alteration().withProperties(set, unset))
                .commit();
    }

    @Override
    public void changeFields(List<FieldChange> changes) {
        String operation = switch (changes.getFirst()) {
            case AddField _ -> "ADD COLUMNS";
            case DropField _ -> "DROP COLUMNS";
            case RedefineField _, MoveField _ -> "CHANGE COLUMN";
        };
        new Transaction(log(), snapshot(), operation)
                .define(alteration().withFields(changes))
                .commit();
    }

    @Override
    public void renameColumn(List<String> path, String newName) {
        new Transaction(log(), snapshot(), "RENAME COLUMN")
                .define(alteration().renaming(path, newName))
                .commit();
    }

    private Alteration alteration() {
        return new Alteration(snapshot(), context().session());
    }
}
