package dev.graftsql.engine.format.lines;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.Statistics;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the scans and statistics of all text formats have in common. */
public final class TextScans {
    /** Opens the reader of one range. */
    public interface Opener {
        RowReader open(TextRange range) throws IOException;
    }

    /** Reads one range for what it tells about the whole file. */
    public interface Survey<T> {
        T read(TextRange range) throws IOException;
    }

    private static final int SAMPLE_BYTES = 16 << 10;

    private TextScans() {}

    /** A split for each range, with the request's filters applied to what its reader gives. */
    public static Source source(TextFile file, List<TextRange> ranges, ScanRequest request, Opener opener) {
        return () -> ranges.stream()
                .<Source.Split>map(range -> () -> request.filter(open(file, range, opener)))
                .toList();
    }

    private static BatchReader open(TextFile file, TextRange range, Opener opener) {
        RowReader reader = read(file, range, opener::open);
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                try {
                    return reader.next();
                } catch (IOException e) {
                    throw FileErrors.unreadable(file.location(), e);
                }
            }

            @Override
            public void close() {
                try {
                    reader.close();
                } catch (IOException e) {
                    throw FileErrors.unreadable(file.location(), e);
                }
            }
        };
    }

    /** Reads the ranges on the statement's number of threads; the results are in their order. */
    public static <T> List<T> survey(TextFile file, List<TextRange> ranges, Survey<T> survey) {
        int threads = Math.min(ranges.size(), file.threads());
        Function<TextRange, T> reader = range -> read(file, range, survey);
        return threads <= 1
                ? ranges.stream().map(reader).toList()
                : ranges.stream()
                        .gather(Gatherers.mapConcurrent(threads, reader))
                        .toList();
    }

    public static <T> T read(TextFile file, TextRange range, Survey<T> survey) {
        try {
            return survey.read(range);
        } catch (IOException e) {
            throw FileErrors.unreadable(file.location(), e);
        }
    }

    /** The places of the requested columns in the files' schema. */
    public static List<Integer> columnsOf(StructType schema, ScanRequest request) {
        return request.columns().names().stream().map(schema::indexOf).toList();
    }

    /** Estimates the rows from the length of the first lines. */
    public static Statistics statistics(DataFile file, FormatOptions options) {
        TextFile text = new TextFile(file, options);
        byte[] sample = read(text, TextRange.WHOLE, range -> {
            try (InputStream in = text.open(0)) {
                return in.readNBytes(SAMPLE_BYTES);
            }
        });
        long lines = Math.max(
                1,
                IntStream.range(0, sample.length)
                        .filter(at -> sample[at] == '\n')
                        .count());
        long rows = sample.length < SAMPLE_BYTES ? lines : lines * text.sizeOf(TextRange.WHOLE) / SAMPLE_BYTES;
        return new Statistics(OptionalLong.of(rows), OptionalLong.of(file.size()), Map.of());
    }
}
