package dev.graftsql.format;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.source.FileListing;
import dev.graftsql.source.SkippedRows;
import dev.graftsql.source.TableSource;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Files of one format that make some rows. A table hands one to {@link FileAccess#read} to have the engine read it, and
 * gives one from {@link TableSource#files} to have another engine read it.
 *
 * @param format the format's name, as in {@code USING}
 * @param dataSchema the columns that the files hold; one that a file lacks is NULL
 * @param partitionSchema the columns that have one value in each file
 */
@Experimental
public record FileSet(
        String format,
        Map<String, String> options,
        StructType dataSchema,
        StructType partitionSchema,
        List<Entry> files,
        Matching matching)
        implements FileListing {
    /** A metadata column of type STRING: the {@link DataFile#location} of the row's file, as it is printed. */
    public static final String FILE_COLUMN = "#file";

    /** A metadata column of type BIGINT: the row's index in its file, from 0, whatever is filtered or skipped. */
    public static final String POSITION_COLUMN = "#position";

    /**
     * The key, in a field's metadata, of its id. A Parquet file that is written gets it, and for the field's arrays and maps
     * those under this key with {@code .element}, {@code .key} or {@code .value} added for each level.
     */
    public static final String FIELD_ID = "parquet.field.id";

    /** The key of the names, separated by NUL, by which a field with an id is found in a file that has no ids. */
    public static final String NAMES_WITHOUT_IDS = "parquet.field.names";

    /** How the fields of the data schema are found in a file. */
    public enum Matching {
        BY_NAME,
        /** At any depth, by {@link #FIELD_ID}; a field without one goes by name. For Parquet files that have ids. */
        BY_FIELD_ID
    }

    /** A file, with a boxed value for each partition column. */
    public record Entry(DataFile file, List<@Nullable Object> partitionValues, SkippedRows skipped) {
        public Entry {
            partitionValues = Collections.unmodifiableList(new ArrayList<>(partitionValues));
        }

        public Entry(DataFile file, List<@Nullable Object> partitionValues) {
            this(file, partitionValues, SkippedRows.NONE);
        }

        public boolean skipsRows() {
            return skipped != SkippedRows.NONE;
        }
    }

    public FileSet {
        options = Map.copyOf(options);
        files = List.copyOf(files);
        for (Entry entry : files) {
            if (entry.partitionValues().size() != partitionSchema.size()) {
                throw new IllegalArgumentException(entry.file() + " has the partition values " + entry.partitionValues()
                        + " for the columns " + partitionSchema.names());
            }
        }
    }

    /** With columns matched by name. */
    public FileSet(
            String format,
            Map<String, String> options,
            StructType dataSchema,
            StructType partitionSchema,
            List<Entry> files) {
        this(format, options, dataSchema, partitionSchema, files, Matching.BY_NAME);
    }

    /** The source's {@linkplain TableSource#files files}, if it says how to read them. */
    public static Optional<FileSet> of(TableSource source) {
        return source.files().filter(FileSet.class::isInstance).map(FileSet.class::cast);
    }

    @Override
    public List<FileStatus> statuses() {
        return files.stream().map(entry -> entry.file().status()).toList();
    }

    public FileSet withFiles(List<Entry> newFiles) {
        return new FileSet(format, options, dataSchema, partitionSchema, newFiles, matching);
    }
}
