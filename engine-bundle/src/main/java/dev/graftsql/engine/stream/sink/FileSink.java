package dev.graftsql.engine.stream.sink;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.graftsql.engine.format.file.Folders;
import dev.graftsql.engine.storage.LocalFiles;
import dev.graftsql.engine.stream.plan.BatchStatement;
import dev.graftsql.engine.table.WriteSubject;
import dev.graftsql.error.GraftException;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.table.Write;
import dev.graftsql.unresolved.SaveMode;
import dev.graftsql.unresolved.WriteTarget;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * Writes batches as files, and lists them in {@code _spark_metadata} as Spark does. A batch is written in a hidden folder, which
 * is renamed once it is whole: from then on it counts, and its files are moved out and logged, by a later run if need be. So no
 * reader ever sees a file that will not stay.
 */
final class FileSink implements BatchSink {
    private static final String VERSION = "v1";
    /** Spark's reader expects every tenth entry of the log to hold all before it. */
    private static final int COMPACTION_INTERVAL = 10;

    private static final int ENTRIES_KEPT = 100;
    private static final JsonFactory JSON = new JsonFactory();

    private final Path folder;
    private final Path log;
    private final String format;
    private final Map<String, String> options;
    private final List<String> partitionColumns;
    private final String stream;
    /** The log's number for the stream's batch 0. A new stream goes on after an old one's entries. */
    private long firstEntry;

    FileSink(
            Path folder,
            String format,
            Map<String, String> options,
            List<String> partitionColumns,
            UUID stream,
            boolean resumed)
            throws IOException {
        this.folder = folder;
        this.log = folder.resolve("_spark_metadata");
        this.format = format;
        this.options = options;
        this.partitionColumns = partitionColumns;
        this.stream = stream.toString();
        if (!Files.exists(log)
                && LocalFiles.children(folder).stream()
                        .anyMatch(child -> !Folders.isHidden(child.getFileName().toString()) && !isCheckpoint(child))) {
            throw new GraftException(
                    "PATH_ALREADY_EXISTS",
                    folder
                            + " has files of no stream's, which Spark would no longer read once it has a log. Use a new folder.");
        }
        Files.createDirectories(log);
        settle();
        if (owner().isEmpty() || !resumed && !isOwner()) {
            own(lastEntry() + 1);
        }
        requireOwner();
        firstEntry = Long.parseLong(owner().getLast());
    }

    private void own(long entryOfFirstBatch) throws IOException {
        LocalFiles.replace(log.resolve(".graft-stream"), "1 " + stream + " " + entryOfFirstBatch);
        firstEntry = entryOfFirstBatch;
    }

    private static boolean isCheckpoint(Path child) {
        return Files.exists(child.resolve("graft-stream"));
    }

    @Override
    public String description() {
        return "FileSink[" + folder + "]";
    }

    @Override
    public Written write(LogicalPlan rows, long batch, BatchStatement statement) throws IOException {
        requireOwner();
        long entry = lastEntry() + 1;
        if (has(batch, entry - 1 - firstEntry)) {
            return BatchSink.discard(rows, statement);
        }
        if (entry != firstEntry + batch) {
            // The batches before went to another folder, or were deleted with this one.
            own(entry - batch);
        }
        Path staged = log.resolve(".writing-" + stream);
        LocalFiles.deleteTree(staged);
        WriteTarget target =
                new WriteTarget.IntoDirectory(staged.toString(), format, options, partitionColumns, SaveMode.ERROR);
        Write write = TableSink.analyzed(target, rows, statement);
        return Written.of(statement.write(
                write,
                () -> WriteSubject.of(write)
                        .inStream(UUID.fromString(stream), rows, statement.query())
                        .appendedTo(folder),
                () -> {
                    try {
                        publish(staged, entry);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }));
    }

    private void publish(Path staged, long entry) throws IOException {
        Files.createDirectories(staged);
        StringBuilder lines = new StringBuilder(VERSION);
        for (Path file : dataFiles(staged)) {
            lines.append('\n').append(describe(file, folder.resolve(staged.relativize(file))));
        }
        LocalFiles.replace(staged.resolve(".entry"), lines.toString());
        requireOwner();
        Files.move(staged, log.resolve(".written-" + entry), StandardCopyOption.ATOMIC_MOVE);
        LocalFiles.sync(log);
        settle();
    }

    /** Finishes the batch that has been written whole, if there is one. */
    private void settle() throws IOException {
        long entry = lastEntry() + 1;
        Path written = log.resolve(".written-" + entry);
        if (Files.exists(written)) {
            Set<Path> parents = new HashSet<>();
            for (Path file : dataFiles(written)) {
                Path moved = folder.resolve(written.relativize(file));
                parents.add(Files.createDirectories(moved.getParent()));
                Files.move(file, moved, StandardCopyOption.ATOMIC_MOVE);
            }
            for (Path parent : parents) {
                LocalFiles.sync(parent);
            }
            List<String> lines = new ArrayList<>(Files.readAllLines(written.resolve(".entry")));
            for (long earlier = entry - 1;
                    isCompact(entry) && earlier >= Math.max(0, entry - COMPACTION_INTERVAL);
                    earlier--) {
                lines.addAll(
                        1,
                        Files.readAllLines(entryFile(earlier)).stream().skip(1).toList());
            }
            LocalFiles.replace(entryFile(entry), String.join("\n", lines));
            Files.deleteIfExists(entryFile(entry - ENTRIES_KEPT));
        }
        LocalFiles.deleteTree(written);
        LocalFiles.deleteTree(log.resolve(".written-" + (entry - 1)));
    }

    private static List<Path> dataFiles(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path child : LocalFiles.children(folder)) {
            if (!Folders.isHidden(child.getFileName().toString())) {
                files.addAll(Files.isDirectory(child) ? dataFiles(child) : List.of(child));
            }
        }
        return files;
    }

    private static String describe(Path file, Path destination) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("path", destination.toUri().toString());
            json.writeNumberField("size", Files.size(file));
            json.writeBooleanField("isDir", false);
            json.writeNumberField(
                    "modificationTime", Files.getLastModifiedTime(file).toMillis());
            json.writeNumberField("blockReplication", 1);
            json.writeNumberField("blockSize", 32 << 20);
            json.writeStringField("action", "add");
            json.writeEndObject();
        }
        return text.toString();
    }

    private long lastEntry() throws IOException {
        return LocalFiles.children(log).stream()
                .map(child -> child.getFileName().toString().replace(".compact", ""))
                .filter(name -> name.matches("\\d{1,18}"))
                .mapToLong(Long::parseLong)
                .max()
                .orElse(-1);
    }

    private Path entryFile(long entry) {
        return log.resolve(entry + (isCompact(entry) ? ".compact" : ""));
    }

    private static boolean isCompact(long entry) {
        return (entry + 1) % COMPACTION_INTERVAL == 0;
    }

    /** A version, the stream that writes here, and its first entry. */
    private List<String> owner() throws IOException {
        Path file = log.resolve(".graft-stream");
        return Files.exists(file) ? List.of(Files.readString(file).split(" ", -1)) : List.of();
    }

    private boolean isOwner() throws IOException {
        return owner().contains(stream);
    }

    private void requireOwner() throws IOException {
        if (!isOwner()) {
            throw new GraftException(
                    "CONCURRENT_STREAM_LOG_UPDATE", "Another stream has taken over the folder " + folder + ".");
        }
    }
}
