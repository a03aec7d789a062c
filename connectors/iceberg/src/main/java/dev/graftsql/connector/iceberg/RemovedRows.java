package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.NewFile;
import dev.graftsql.storage.Location;
import dev.graftsql.table.RowsChangeable;
import dev.graftsql.type.AtomicType;
import dev.graftsql.value.Bytes;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.ConstantVector;
import dev.graftsql.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ContentFileUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * The old rows of a DELETE, UPDATE or MERGE. As the table's {@code write.*.mode} says, their files are written again without
 * them, or they are recorded in delete files: deletion vectors, from format version 3.
 */
final class RemovedRows {
    private final IcebergTable table;
    private final TableState state;
    private final NewFiles files;

    /** By the engine's spelling of the file's location. */
    private final Map<Bytes, RoaringBitmap> positions = new HashMap<>();

    private final Set<RowsChangeable.Change> kinds = new HashSet<>();
    private final Map<LiveFile, RoaringBitmap> touched = new LinkedHashMap<>();
    private final List<DeleteFile> deletes = new ArrayList<>();

    RemovedRows(IcebergTable table, NewFiles files) {
        this.table = table;
        this.state = table.state();
        this.files = files;
    }

    /** Notes the rows that these changes remove, and gives those that they add. */
    Batch take(Batch changes) {
        int width = changes.width() - 3;
        RowsChangeable.Change[] all = RowsChangeable.Change.values();
        int[] added = new int[changes.size()];
        int count = 0;
        for (int row = 0; row < changes.size(); row++) {
            RowsChangeable.Change kind = all[(int) changes.column(width + 2).getLong(row)];
            kinds.add(kind);
            if (kind != RowsChangeable.Change.INSERT) {
                positions
                        .computeIfAbsent(changes.column(width).getBytes(row), _ -> new RoaringBitmap())
                        .add(Math.toIntExact(changes.column(width + 1).getLong(row)));
            }
            if (kind != RowsChangeable.Change.DELETE) {
                added[count++] = row;
            }
        }
        return changes.project(IntStream.range(0, width).toArray()).select(added, count);
    }

    boolean isEmpty() {
        return positions.isEmpty();
    }

    /** The engine does not name the statement, so what it has done stands for that. */
    private boolean mergesOnRead() {
        String mode = kinds.equals(Set.of(RowsChangeable.Change.DELETE))
                ? TableProperties.DELETE_MODE
                : kinds.equals(Set.of(RowsChangeable.Change.UPDATE))
                        ? TableProperties.UPDATE_MODE
                        : TableProperties.MERGE_MODE;
        return state.metadata().formatVersion() > 1
                && state.metadata().property(mode, "").equalsIgnoreCase("merge-on-read");
    }

    void write() {
        if (isEmpty()) {
            return;
        }
        Set<Bytes> found = new HashSet<>();
        for (LiveFile file : state.files(table.rowsRead())) {
            Bytes location = Bytes.of(Location.parse(file.data().location()).toString());
            Optional.ofNullable(positions.get(location)).ifPresent(rows -> {
                if (!found.add(location)) {
                    throw GraftException.unsupported(
                            "changing rows of " + location + ", which the Iceberg table lists twice");
                }
                touched.put(file, rows);
            });
        }
        if (found.size() != positions.size()) {
            throw GraftException.internal("A changed row is in no file of its Iceberg table.");
        }
        if (!mergesOnRead()) {
            touched.forEach((file, rows) ->
                    SmallFiles.rewrite(table, List.of(file), Map.of(file.data().location(), rows), files));
        } else if (state.metadata().formatVersion() == 2) {
            touched.forEach((file, rows) -> deletes.add(writePositions(file.data(), rows)));
        } else {
            writeVectors();
        }
    }

    private DeleteFile writePositions(DataFile data, RoaringBitmap rows) {
        String path = files.newPath(state.specOf(data), data.partition(), "-deletes.parquet");
        NewFile file = files.open(path, SqlTypes.toWrite(new Schema(PositionDeletes.COLUMNS)));
        int[] buffer = new int[Batch.TARGET_ROWS];
        for (var batches = rows.getBatchIterator(); batches.hasNext(); ) {
            int count = batches.nextBatch(buffer);
            VectorBuilder column = VectorBuilder.of(AtomicType.LONG, count);
            Arrays.stream(buffer, 0, count).forEach(column::appendLong);
            file.write(new Batch(count, ConstantVector.of(AtomicType.STRING, data.location(), count), column.build()));
        }
        return FileMetadata.deleteFileBuilder(state.specOf(data))
                .ofPositionDeletes()
                .withPath(path)
                .withFormat(FileFormat.PARQUET)
                .withPartition(data.partition())
                .withReferencedDataFile(data.location())
                .withRecordCount(file.rows())
                .withFileSizeInBytes(files.finish(file))
                .build();
    }

    /** A data file has one vector, which takes in all that was deleted from it before. */
    private void writeVectors() {
        var earlier = new PositionDeletes(state.io(), table.context().session().settings());
        String path = files.newPath(
                PartitionSpec.unpartitioned(), new PartitionData(Types.StructType.of()), "-deletes.puffin");
        Library.run(() -> {
            // The other public constructor would choose the path itself.
            @SuppressWarnings("deprecation")
            var writer = new BaseDVFileWriter(() -> state.io().newOutputFile(path), (String _) -> null);
            try (writer) {
                touched.forEach((file, rows) -> RoaringBitmap.or(earlier.of(file), rows).stream()
                        .forEach(row -> writer.delete(
                                file.data().location(),
                                row,
                                state.specOf(file.data()),
                                file.data().partition())));
            } catch (IOException e) {
                throw StorageIO.unwritable(Location.parse(path), e);
            }
            deletes.addAll(writer.result().deleteFiles());
        });
    }

    /** The snapshot with these rows gone and those files added, valid only while nobody has written to the rows that were read. */
    SnapshotUpdate<?> update(Transaction transaction, List<DataFile> added) {
        Optional<Long> from = Optional.ofNullable(state.snapshot()).map(Snapshot::snapshotId);
        if (deletes.isEmpty()) {
            OverwriteFiles overwrite = transaction
                    .newOverwrite()
                    .conflictDetectionFilter(table.rowsRead())
                    .validateNoConflictingData()
                    .validateNoConflictingDeletes();
            from.ifPresent(overwrite::validateFromSnapshot);
            touched.keySet().forEach(file -> overwrite.deleteFile(file.data()));
            added.forEach(overwrite::addFile);
            return overwrite;
        }
        RowDelta delta = transaction
                .newRowDelta()
                .conflictDetectionFilter(table.rowsRead())
                .validateDataFilesExist(touched.keySet().stream()
                        .map(file -> file.data().location())
                        .toList())
                .validateDeletedFiles()
                .validateNoConflictingDataFiles()
                .validateNoConflictingDeleteFiles();
        from.ifPresent(delta::validateFromSnapshot);
        deletes.forEach(delta::addDeletes);
        added.forEach(delta::addRows);
        if (state.metadata().formatVersion() > 2) {
            touched.keySet().stream()
                    .flatMap(file -> file.deletes(FileContent.POSITION_DELETES).stream())
                    .filter(ContentFileUtil::isFileScoped)
                    .forEach(delta::removeDeletes);
        }
        return delta;
    }
}
