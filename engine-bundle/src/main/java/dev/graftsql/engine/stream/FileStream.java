package dev.graftsql.engine.stream;

import dev.graftsql.engine.stream.checkpoint.SeenFiles;
import dev.graftsql.engine.table.stream.StreamOptions;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FileSet;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.TableSource;
import dev.graftsql.table.Streamable;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files of a folder or of a folder table as a stream: each once, the oldest first. An offset counts the files.
 *
 * @param ofTable whether a file that has gone means that rows were rewritten, which would then come twice
 */
record FileStream(TableSource whole, FileSet listed, SeenFiles seen, FileAccess access, boolean ofTable)
        implements Streamable {
    @Override
    public StructType schema() {
        return whole.schema();
    }

    @Override
    public String description() {
        return whole.description();
    }

    @Override
    public Source scan(ScanRequest request) {
        return whole.scan(request);
    }

    @Override
    public String firstOffset(Map<String, String> options) {
        if (!options.getOrDefault("cleanSource", "off").equalsIgnoreCase("off")
                || Boolean.parseBoolean(options.get("fileNameOnly"))) {
            throw GraftException.unsupported("the options cleanSource and fileNameOnly");
        }
        if (options.containsKey("startingVersion") || options.containsKey("startingTimestamp")) {
            throw GraftException.unsupported("a stream of files or of a table from a version or a time");
        }
        return "0";
    }

    @Override
    public String latestOffset(String from, Map<String, String> options) {
        Comparator<DataFile> byAge = Comparator.comparing(DataFile::modified);
        List<String> arrived = listed.files().stream()
                .map(FileSet.Entry::file)
                .filter(file -> !seen.has(file.location().toString()))
                .sorted((Boolean.parseBoolean(options.get("latestFirst")) ? byAge.reversed() : byAge)
                        .thenComparing(DataFile::location))
                .map(file -> file.location().toString())
                .toList();
        if (ofTable && listed.files().size() - arrived.size() < seen.all().size()) {
            throw new GraftException(
                    "STREAM_SOURCE_CHANGED",
                    "A stream reads only what is added to a table, but rows of this one were changed, moved or deleted.");
        }
        try {
            seen.add(arrived);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Integer.toString(seen.all().size());
    }

    @Override
    public String nextOffset(String from, String latest, Map<String, String> options) {
        int first = Integer.parseInt(from);
        long most = Math.min(
                Integer.parseInt(latest) - first,
                StreamOptions.count(options, "maxFilesPerTrigger").orElse(Long.MAX_VALUE));
        long room = StreamOptions.count(options, "maxBytesPerTrigger").orElse(Long.MAX_VALUE);
        int count = 0;
        for (FileSet.Entry entry : entries(first, first + (int) most)) {
            room -= entry.file().size();
            if (room < 0 && count > 0) {
                break;
            }
            count++;
        }
        return Integer.toString(first + count);
    }

    @Override
    public TableSource between(String from, String to, Map<String, String> options) {
        return access.read(listed.withFiles(entries(Integer.parseInt(from), Integer.parseInt(to))));
    }

    private List<FileSet.Entry> entries(int from, int to) {
        Map<String, FileSet.Entry> present = new HashMap<>();
        listed.files().forEach(entry -> present.put(entry.file().location().toString(), entry));
        return seen.all().subList(from, to).stream()
                .map(location -> Optional.ofNullable(present.get(location))
                        .orElseThrow(() -> new GraftException(
                                "FAILED_READ_FILE.FILE_NOT_EXIST",
                                "The file " + location + " has gone before the stream has read it.")))
                .toList();
    }
}
