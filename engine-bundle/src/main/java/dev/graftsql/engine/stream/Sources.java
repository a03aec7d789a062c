package dev.graftsql.engine.stream;

import dev.graftsql.StreamingQueryProgress;
import dev.graftsql.engine.stream.checkpoint.SeenFiles;
import dev.graftsql.engine.stream.plan.BatchStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.engine.table.stream.StreamInput;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileSet;
import dev.graftsql.source.TableSource;
import dev.graftsql.table.Streamable;
import dev.graftsql.table.TableHandle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A batch's sources, from left to right. A plan that reads the same thing twice reads the same rows of it. */
final class Sources {
    private record Key(String name, Map<String, String> options) {}

    /** One source, and the places where the plan reads it, each with its own columns. */
    record Read(List<Streamable> sources, List<StreamInput> inputs) {
        Streamable source() {
            return sources.getFirst();
        }

        void give(String from, String to) {
            for (int i = 0; i < inputs.size(); i++) {
                inputs.get(i).give(sources.get(i).between(from, to, options()));
            }
        }

        String name() {
            return inputs.getFirst().name();
        }

        Map<String, String> options() {
            return inputs.getFirst().options();
        }

        /** Offsets count the rows that a policy hides, and so does the number of batches of a limited size. */
        boolean isRestricted() {
            return inputs.stream().anyMatch(StreamInput::isRestricted);
        }

        StreamingQueryProgress.Source progress(String from, String to, String latest) {
            return isRestricted()
                    ? new StreamingQueryProgress.Source(name(), "", "", "", 0)
                    : new StreamingQueryProgress.Source(name(), from, to, latest, rowsRead());
        }

        private long rowsRead() {
            return inputs.stream().mapToLong(StreamInput::rowsRead).sum();
        }
    }

    private final Path folder;
    private final Map<Integer, SeenFiles> seenFiles = new HashMap<>();

    Sources(Path folder) {
        this.folder = folder;
    }

    List<Read> of(BatchStatement statement) throws IOException {
        Map<Key, List<StreamInput>> distinct = new LinkedHashMap<>();
        for (StreamInput input : StreamInput.in(statement.query())) {
            distinct.computeIfAbsent(new Key(input.name(), Map.copyOf(input.options())), _ -> new ArrayList<>())
                    .add(input);
        }
        List<Read> reads = new ArrayList<>();
        for (List<StreamInput> inputs : distinct.values()) {
            List<Streamable> sources = new ArrayList<>();
            for (StreamInput input : inputs) {
                sources.add(streamed(input, reads.size(), statement.tables()));
            }
            reads.add(new Read(sources, inputs));
        }
        return reads;
    }

    private Streamable streamed(StreamInput input, int number, Tables tables) throws IOException {
        TableSource whole = input.whole();
        if (whole instanceof Streamable own) {
            return own;
        }
        boolean ofTable = whole instanceof TableHandle;
        FileSet files = FileSet.of(whole)
                .filter(found -> found.files().stream().noneMatch(FileSet.Entry::skipsRows))
                .orElseThrow(() -> GraftException.unsupported("reading " + input.name() + " as a stream"));
        SeenFiles seen = seenFiles.get(number);
        if (seen == null) {
            seen = new SeenFiles(folder.resolve("files-" + number));
            seenFiles.put(number, seen);
        }
        return new FileStream(whole, files, seen, tables.folders().access(), ofTable);
    }
}
