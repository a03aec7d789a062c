package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.NewFile;
import dev.graftsql.physical.Workers;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The files that one write makes. Unless they are to be kept, closing deletes them. One thread at a time uses it. */
final class NewFiles implements AutoCloseable {
    /** File systems take names of 255 bytes, and object stores keys of 1,024. */
    private static final int LONGEST_PARTITION_PATH = 250;

    private final String id = UUID.randomUUID().toString();
    private final StorageIO io;
    private final LocationProvider locations;
    private final Schema schema;
    private final MetricsConfig metrics;
    private final Map<String, String> options;
    private final long targetBytes;
    private final Workers workers;
    private final List<String> paths = new ArrayList<>();
    private final Set<NewFile> unfinished = new HashSet<>();
    private final List<DataFile> data = new ArrayList<>();
    private @Nullable StructType stored;
    private boolean kept;

    NewFiles(Table table, Schema schema, Workers workers) {
        this.io = (StorageIO) table.io();
        this.locations = table.locationProvider();
        this.schema = schema;
        this.metrics = MetricsConfig.forTable(table);
        this.options = Map.of(
                "compression", table.properties().getOrDefault(TableProperties.PARQUET_COMPRESSION, "snappy"),
                "outputTimestampType", "TIMESTAMP_MICROS",
                "datetimeRebaseModeInWrite", "CORRECTED");
        this.targetBytes = targetBytes(table.properties());
        this.workers = workers;
    }

    static long targetBytes(Map<String, String> properties) {
        return PropertyUtil.propertyAsLong(
                properties,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    }

    String id() {
        return id;
    }

    Schema schema() {
        return schema;
    }

    /** The finished data files. */
    List<DataFile> data() {
        return data;
    }

    void keep(boolean keep) {
        kept = keep;
    }

    String newPath(PartitionSpec spec, StructLike partition, String suffix) {
        String name = String.format(Locale.ROOT, "%05d-%s%s", paths.size(), id, suffix);
        paths.add(
                spec.isUnpartitioned() || spec.partitionToPath(partition).length() > LONGEST_PARTITION_PATH
                        ? locations.newDataLocation(name)
                        : locations.newDataLocation(spec, partition, name));
        return paths.getLast();
    }

    NewFile open(String path, StructType columns) {
        NewFile file = io.files().create(io.locate(path), "parquet", columns, options, workers);
        unfinished.add(file);
        return file;
    }

    /** Gives the file's size. */
    long finish(NewFile file) {
        file.finish();
        unfinished.remove(file);
        return file.bytes();
    }

    /** The rows of one partition, in files of about the table's target size. No rows make no file. */
    final class Series {
        private record Open(String path, NewFile file, FileMetrics metrics) {}

        private final PartitionSpec spec;
        private final StructLike partition;
        private @Nullable Open open;

        Series(PartitionSpec spec, StructLike partition) {
            this.spec = spec;
            this.partition = partition;
        }

        void add(Batch batch) {
            if (batch.size() == 0) {
                return;
            }
            if (open == null) {
                stored = stored == null ? SqlTypes.toWrite(schema) : stored;
                StructType columns = stored;
                String path = newPath(spec, partition, ".parquet");
                open = new Open(path, open(path, columns), new FileMetrics(schema, metrics));
            }
            open.metrics().add(batch);
            open.file().write(batch);
            if (open.file().bytes() >= targetBytes) {
                finish();
            }
        }

        void finish() {
            if (open != null) {
                data.add(DataFiles.builder(spec)
                        .withPath(open.path())
                        .withFormat(FileFormat.PARQUET)
                        .withPartition(partition)
                        .withFileSizeInBytes(NewFiles.this.finish(open.file()))
                        .withMetrics(open.metrics().result(open.file().rows()))
                        .build());
                open = null;
            }
        }
    }

    @Override
    public void close() {
        unfinished.forEach(NewFile::close);
        for (String path : kept ? List.<String>of() : paths) {
            try {
                io.deleteFile(path);
            } catch (GraftException e) {
                LoggerFactory.getLogger(NewFiles.class).debug("The uncommitted file {} remains", path, e);
            }
        }
    }
}
