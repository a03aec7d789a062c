package dev.graftsql.connector.delta.write;

import dev.graftsql.connector.delta.log.Action;
import dev.graftsql.connector.delta.log.DeltaErrors;
import dev.graftsql.connector.delta.log.DeltaLog;
import dev.graftsql.connector.delta.log.Json;
import dev.graftsql.connector.delta.log.Transaction;
import dev.graftsql.connector.delta.read.DeletionVector;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.NewFile;
import dev.graftsql.physical.Workers;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The files that one statement makes for a table. Closing it deletes them, unless its transaction may have committed. */
public final class NewFiles implements AutoCloseable {
    private final DeltaLog log;
    private final Transaction transaction;
    private final Workers workers;
    private final Queue<Location> made = new ConcurrentLinkedQueue<>();
    private final Set<NewFile> open = ConcurrentHashMap.newKeySet();
    private final Queue<Action> actions = new ConcurrentLinkedQueue<>();

    public NewFiles(DeltaLog log, Transaction transaction, Workers workers) {
        this.log = log;
        this.transaction = transaction;
        this.workers = workers;
    }

    /** Those of the finished data and change files. */
    List<Action> actions() {
        return List.copyOf(actions);
    }

    Map<String, String> options() {
        Map<String, String> options = new HashMap<>(Map.of("outputTimestampType", "TIMESTAMP_MICROS"));
        log.context().option("compression").ifPresent(codec -> options.put("compression", codec));
        return options;
    }

    String suffix() {
        FileAccess files = log.context().files();
        return files.format("parquet").fileSuffix(files.options(options()));
    }

    NewFile begin(String path, StructType schema) {
        Location location = log.root().resolve(path);
        made.add(location);
        NewFile file = log.context().files().create(location, "parquet", schema, options(), workers);
        open.add(file);
        return file;
    }

    /** The action gets the file's path, size and time. */
    void finish(NewFile file, String path, Action action) {
        file.finish();
        file.close();
        open.remove(file);
        FileStatus status = settle(log.root().resolve(path));
        Json body = action.body().with("path", path.replace("%", "%25")).with("size", status.size());
        actions.add(new Action(
                action.kind(),
                action.is(Action.ADD)
                        ? body.with("modificationTime", status.modified().toEpochMilli())
                        : body));
    }

    /** Gives the vector's descriptor. */
    Json deletionVector(Roaring64NavigableMap positions) {
        try {
            DeletionVector.Stored vector = DeletionVector.store(positions);
            Location location = log.root()
                    .resolve(DeletionVector.pathOf(vector.descriptor()).orElseThrow());
            made.add(location);
            try (OutputStream out = log.storage().create(location)) {
                out.write(vector.content());
            }
            settle(location);
            return vector.descriptor();
        } catch (IOException e) {
            throw DeltaErrors.unwritable(log.root(), e);
        }
    }

    /** A commit must not reach the disk before the files that it names. */
    private FileStatus settle(Location file) {
        try {
            if (file.isLocal()) {
                try (FileChannel channel = FileChannel.open(file.toPath(), StandardOpenOption.WRITE)) {
                    channel.force(false);
                }
            }
            return log.storage().status(file).orElseThrow(() -> new NoSuchFileException(file.display()));
        } catch (IOException e) {
            throw DeltaErrors.unwritable(file, e);
        }
    }

    @Override
    public void close() {
        open.forEach(NewFile::close);
        if (!transaction.mayHaveCommitted()) {
            try {
                for (Location file : made) {
                    log.storage().delete(file);
                }
            } catch (IOException e) {
                log.context().session().warn("Files of the failed write remain until a VACUUM: " + e);
            }
        }
    }
}
