package dev.graftsql.engine.format.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.storage.Location;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The log that Spark's streams keep in a folder that they write. A file that it does not name is left from a failed batch.
 * Each batch has a numbered file of a version and then lines of JSON; {@code N.compact} repeats all before it.
 */
final class SinkLog {
    static final String FOLDER = "_spark_metadata";

    private static final Pattern BATCH = Pattern.compile("(\\d{1,18})(\\.compact)?");
    private static final JsonFactory JSON = new JsonFactory();

    private final Folders folders;
    private final Location sink;
    /** By name, which is unique, and stays true when the folder is moved. */
    private final Map<String, FileStatus> files = new LinkedHashMap<>();

    SinkLog(Folders folders, Location sink) {
        this.folders = folders;
        this.sink = sink;
        Location log = sink.resolve(FOLDER);
        TreeMap<Long, Location> batches = new TreeMap<>();
        long first = 0;
        for (FileStatus entry : folders.entries(log)) {
            Matcher name = BATCH.matcher(entry.location().name());
            if (name.matches()) {
                long number = Long.parseLong(name.group(1));
                batches.put(number, entry.location());
                first = name.group(2) == null ? first : Math.max(first, number);
            }
        }
        for (long number = first; !batches.isEmpty() && number <= batches.lastKey(); number++) {
            Location batch = batches.get(number);
            if (batch == null) {
                throw FileErrors.unreadable(log, "the record of batch " + number + " is missing", null);
            }
            read(batch);
        }
    }

    boolean names(Location file) {
        return files.containsKey(file.name());
    }

    /** The files that it names, as it describes them. */
    List<FileStatus> files() {
        return List.copyOf(files.values());
    }

    private void read(Location batch) {
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(folders.storage().newStream(batch, 0), StandardCharsets.UTF_8))) {
            if (!"v1".equals(lines.readLine())) {
                throw FileErrors.unreadable(batch, "it is not version 1 of a stream's log", null);
            }
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                apply(fieldsOf(line));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw FileErrors.unreadable(batch, "it is damaged: " + e.getMessage(), e);
        }
    }

    private static Map<String, String> fieldsOf(String line) throws IOException {
        Map<String, String> fields = new HashMap<>();
        try (JsonParser parser = JSON.createParser(line)) {
            parser.nextToken();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                parser.nextToken();
                fields.put(parser.currentName(), parser.getText());
                parser.skipChildren();
            }
        }
        return fields;
    }

    private void apply(Map<String, String> entry) {
        String path = URI.create(entry.getOrDefault("path", "")).getPath();
        if (path == null || path.isEmpty()) {
            throw new IllegalArgumentException("an entry has no path");
        }
        Location file = inSink(List.of(path.split("/")));
        if ("delete".equals(entry.get("action"))) {
            files.remove(file.name());
        } else {
            long size = Long.parseLong(entry.get("size"));
            Instant modified = Instant.ofEpochMilli(Long.parseLong(entry.get("modificationTime")));
            files.put(file.name(), FileStatus.file(file, size, modified));
        }
    }

    /** The file's name and partition folders, beneath where the sink is now. */
    private Location inSink(List<String> names) {
        int first = names.size() - 1;
        while (first > 0
                && names.get(first - 1).contains("=")
                && !names.get(first - 1).equals(sink.name())) {
            first--;
        }
        return sink.resolve(String.join("/", names.subList(first, names.size())));
    }
}
