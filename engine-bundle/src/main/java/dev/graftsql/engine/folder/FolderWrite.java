package dev.graftsql.engine.folder;

import dev.graftsql.catalog.Partition;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.folder.commit.TableFiles;
import dev.graftsql.engine.folder.commit.Transaction;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.physical.Sink;
import dev.graftsql.physical.Workers;
import dev.graftsql.storage.Location;
import dev.graftsql.table.FileWrite;
import dev.graftsql.table.RowOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stages rows as files, one for each partition, and has them committed. */
final class FolderWrite implements FileWrite {
    private final StatementFolders folders;
    private final Target target;
    private final FileLayout layout;
    private final int constantColumns;
    private final FolderCommit commit;
    private @Nullable Transaction transaction;
    private @Nullable StagedFiles<List<String>> files;
    private @Nullable Path elsewhere;

    FolderWrite(StatementFolders folders, Target target, FileLayout layout, int constantColumns, FolderCommit commit) {
        Locations.folder(target.table());
        this.folders = folders;
        this.target = target;
        this.layout = layout;
        this.constantColumns = constantColumns;
        this.commit = commit;
    }

    @Override
    public RowOrder order() {
        return layout.order(constantColumns);
    }

    @Override
    public Optional<Layout> layout() {
        return layout.needsOwnWriter()
                ? Optional.empty()
                : Optional.of(new Layout(
                        layout.format().name(),
                        layout.options().asMap(),
                        layout.partitionSchema().names()));
    }

    @Override
    public boolean isNeeded() {
        return commit.isNeeded();
    }

    @Override
    public Sink begin(ExecutionContext context) {
        StagedFiles<List<String>> staged = stage(context.workers());
        return () -> staged.writer(layout::partitionOf);
    }

    @Override
    public Location beginElsewhere() {
        stage(Workers.NONE);
        Path folder = Objects.requireNonNull(transaction).newFile();
        elsewhere = folder;
        return Location.of(folder);
    }

    private StagedFiles<List<String>> stage(Workers workers) {
        commit.check();
        Transaction begun = folders.transactions().begin(target);
        transaction = begun;
        files = new StagedFiles<>(begun, layout, workers);
        return files;
    }

    @Override
    public void commit() {
        StagedFiles<List<String>> staged = Objects.requireNonNull(files);
        if (elsewhere != null) {
            adopt(elsewhere, staged);
        }
        commit.commit(Objects.requireNonNull(transaction), staged);
    }

    @Override
    public void close() {
        if (files != null) {
            files.close();
        }
        if (transaction != null) {
            transaction.close();
        }
    }

    private void adopt(Path folder, StagedFiles<List<String>> staged) {
        try {
            for (Partition partition : PartitionDiscovery.of(target.table().withLocation(Locations.of(folder)))) {
                for (Path file : TableFiles.visible(Locations.path(partition.location()))) {
                    staged.adopt(partition.values(), file);
                }
            }
            LocalFiles.deleteTree(folder);
        } catch (IOException e) {
            throw TableFiles.failure(folder, e);
        }
    }
}
