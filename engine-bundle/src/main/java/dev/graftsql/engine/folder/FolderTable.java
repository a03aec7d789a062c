package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileSet;
import dev.graftsql.physical.Workers;
import dev.graftsql.storage.Location;
import dev.graftsql.table.Alterable;
import dev.graftsql.table.Compactable;
import dev.graftsql.table.RowsChangeable;
import dev.graftsql.table.StreamSink;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Writable;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A folder table's handle: its scan, and the writes that it can take. */
final class FolderTable extends FolderScan implements RowsChangeable, Alterable, Compactable, StreamSink {
    private final StatementFolders folders;
    private final Target target;
    private final boolean proposed;
    private final @Nullable StreamMark mark;

    FolderTable(StatementFolders folders, TableContext context, boolean proposed) {
        this(folders, context, proposed, null);
    }

    private FolderTable(StatementFolders folders, TableContext context, boolean proposed, @Nullable StreamMark mark) {
        super(new TableListing(folders, context));
        this.folders = folders;
        this.target = FolderProvider.targetOf(context);
        this.proposed = proposed;
        this.mark = mark;
    }

    @Override
    public StructType declaredSchema() {
        return target.table().schema();
    }

    @Override
    public List<StructField> rowId() {
        return List.of(
                new StructField(FileSet.FILE_COLUMN, AtomicType.STRING),
                new StructField(FileSet.POSITION_COLUMN, AtomicType.LONG));
    }

    @Override
    public TableWrite write(WriteRequest request) {
        Table table = target.table();
        if (table.buckets() != null) {
            // Readers that trust the buckets would give wrong answers.
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.BUCKETED_WRITE",
                    "Graft reads bucketed tables such as " + target.name() + ", but cannot write them.");
        }
        if (request.mode() == WriteRequest.Mode.CHANGE_ROWS) {
            return new RowChangeWrite(folders, listing, request.addedColumns());
        }
        boolean byPath = context().name().isEmpty();
        TableFormat format = byPath && proposed
                ? new TableFormat(folders.formats().named(table.provider()), table.options(), null)
                : folders.format(target, null);
        FileLayout layout = FileLayout.of(folders, table, format.with(context().options()));
        if (ObjectFolders.holds(table)) {
            folders.requireFolder(table);
            return proposed && !byPath
                    ? new ObjectCreation(folders, context(), layout, request.ifAbsent())
                    : new ObjectWrite(folders, target, layout, request, proposed, mark);
        }
        FolderCommit commit = byPath && proposed
                ? new DirectoryCommit(folders, target, request)
                : proposed
                        ? new Creation(folders, context(), request.ifAbsent())
                        : new InsertCommit(folders, target, request, mark);
        return new FolderWrite(folders, target, layout, request.partition().size(), commit);
    }

    @Override
    public OptionalLong lastBatch(UUID stream) {
        Optional<StreamMark> last;
        if (ObjectFolders.holds(target.table())) {
            Location root = folders.objects().root(target.table());
            last = StreamMark.last(folders.objects().latest(root), root, stream);
        } else {
            folders.reads().settle(target.table());
            last = StreamMark.last(Locations.folder(target.table()), stream);
        }
        return last.stream().mapToLong(StreamMark::batch).findAny();
    }

    @Override
    public Writable inBatch(UUID stream, long batch) {
        if (proposed) {
            throw GraftException.unsupported("a stream into a folder table that is yet to be created");
        }
        return new FolderTable(folders, context(), false, new StreamMark(stream, batch));
    }

    @Override
    public void alter(List<ColumnChange> changes, Workers workers) {
        new ColumnAlteration(folders, listing, changes, workers).apply();
    }

    @Override
    public Compaction compact(Workers workers) {
        return new FileMerge(folders, listing, workers).apply();
    }
}
