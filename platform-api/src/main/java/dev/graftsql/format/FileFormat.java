package dev.graftsql.format;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.Extension;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.Statistics;
import dev.graftsql.storage.RangeReader;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A kind of file, whose {@link #name} is the word after USING. The engine calls it from many threads at once, and only
 * after the policies have allowed the path. To refuse a file, throw a {@link GraftException} that names it.
 */
public interface FileFormat extends Extension {
    /** Loads into the format's own cache what it needs before it can split a file, such as a footer. Many remote files do so at once. */
    @Experimental
    default void prepare(DataFile file) {}

    /** Asks, without waiting, for the first bytes that a scan of these columns will read. It is called for remote files only. */
    @Experimental
    default void prefetch(DataFile file, List<String> columns) throws IOException {
        try (RangeReader input = file.open()) {
            input.prefetch(List.of(new RangeReader.Range(0, Math.min(file.size(), 1 << 20))));
        }
    }

    /** The endings of names, in lower case and without the dot, by which {@code FROM 'file'} and COPY choose it. */
    List<String> fileExtensions();

    /** The columns of one or more files; empty if they do not tell. Called in analysis, when no schema is declared. */
    Optional<StructType> inferSchema(List<DataFile> files, FormatOptions options);

    /** Estimates for the optimizer, which must be cheap: called in planning, for some or all of a table's files. */
    @Experimental
    default Statistics statistics(DataFile file, StructType schema, FormatOptions options) {
        return Statistics.UNKNOWN;
    }

    /**
     * Gives exactly the rows of one file that pass the request's filters; with no better way, wrap each reader in
     * {@link ScanRequest#filter}. The requested columns are among those of {@code schema}, the declared or inferred
     * columns of all the files. Called when execution starts.
     */
    @Experimental
    Source scan(DataFile file, StructType schema, ScanRequest request, FormatOptions options);

    /**
     * Whether {@link #scan} gives {@link FileSet#POSITION_COLUMN} wherever a request has it and the schema does not. If not,
     * the engine numbers the rows of one unfiltered read of the whole file.
     */
    @Experimental
    default boolean givesPositions() {
        return false;
    }

    /** The options that change what is written, of which COPY refuses any other; empty if the format takes any. */
    @Experimental
    default Optional<Set<String>> writeOptions() {
        return Optional.empty();
    }

    /** Throws if these columns cannot be written with these options. Called before any file is made. */
    default void checkWritable(StructType schema, FormatOptions options) {
        throw GraftException.unsupported("writing " + name() + " files");
    }

    /** How the names of the files of a table end, as in {@code .snappy.parquet}. */
    default String fileSuffix(FormatOptions options) {
        return fileExtensions().isEmpty() ? "" : "." + fileExtensions().getFirst();
    }

    /** Begins a file. A format that overrides this overrides {@link #checkWritable} too. */
    default FormatWriter writer(OutputStream out, StructType schema, FormatOptions options) throws IOException {
        throw GraftException.unsupported("writing " + name() + " files");
    }
}
