package dev.graftsql.engine.command.insert;

import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.CharTypes;
import dev.graftsql.engine.catalog.ColumnDefaults;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.catalog.TableFormat;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.write.Changes;
import dev.graftsql.engine.write.DataWriter;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.engine.write.Transaction;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.plan.Write;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A query's rows, written to hidden files in their target's folder and waiting to be committed. */
public record StagedRows(List<DataWriter.StagedFile> files, String suffix) {
    /**
     * Runs the command's query and writes its rows.
     *
     * @param ensureFile whether even no rows make a file
     */
    public static StagedRows write(
            Execution execution,
            Transaction transaction,
            Table table,
            TableFormat format,
            Fitting fit,
            boolean ensureFile) {
        // In JSON, a key that is left out would read as the column's default rather than as NULL.
        boolean hasDefaults = table.schema().fields().stream()
                .anyMatch(column -> column.metadata().containsKey(ColumnDefaults.EXISTING));
        FormatOptions options = format.with(hasDefaults ? Map.of("ignoreNullFields", "false") : Map.of())
                .forWriting(execution.storage());
        StructType schema = CharTypes.erase(PartitionValues.dataSchema(table));
        format.format().checkWritable(schema, options);
        List<DataType> partitionTypes = PartitionValues.schema(table).types();
        ZoneId zone = execution.settings().zone();
        long rowsPerFile = Math.max(0, options.getInt("maxRecordsPerFile", (int)
                Math.min(Integer.MAX_VALUE, execution.settings().get(CatalogSettings.ROWS_PER_FILE))));
        DataWriter.Layout layout = new DataWriter.Layout(
                format.format(),
                options,
                schema,
                rowsPerFile,
                values -> IntStream.range(0, values.size())
                        .mapToObj(index -> PartitionValues.text(values.get(index), partitionTypes.get(index), zone))
                        .toList());
        try (DataWriter writer = new DataWriter(transaction, layout)) {
            AtomicLong elsewhere = new AtomicLong(-1);
            Write.Folder folder = new Write.Folder(
                    transaction.newFile(),
                    format.format().name(),
                    options.asMap(),
                    table.partitionColumns(),
                    elsewhere::set);
            execution.forEachBatch(
                    (format.needsOwnWriter() ? new Fitting(fit.batches(), List.of()) : fit)
                            .offer(folder, table, execution),
                    batch -> writer.write(fit.batches().apply(batch)));
            if (elsewhere.get() >= 0) {
                execution.context().wrote(elsewhere.get());
                return new StagedRows(
                        adopt(folder.path(), table, transaction),
                        format.format().fileSuffix(options));
            }
            if (ensureFile && partitionTypes.isEmpty()) {
                writer.ensureFile();
            }
            StagedRows staged = new StagedRows(writer.finish(), format.format().fileSuffix(options));
            execution.context().wrote(writer.rows());
            return staged;
        }
    }

    /** Stages the files that a plugin's strategy has written. */
    private static List<DataWriter.StagedFile> adopt(Path folder, Table table, Transaction transaction) {
        List<DataWriter.StagedFile> files = new ArrayList<>();
        try {
            for (Partition partition : PartitionValues.discover(table.withLocation(Locations.of(folder)))) {
                for (Path file : TableFiles.visible(Locations.path(partition.location()))) {
                    TableFiles.sync(file);
                    files.add(new DataWriter.StagedFile(partition.values(), Files.move(file, transaction.newFile())));
                }
            }
            TableFiles.deleteTree(folder);
        } catch (IOException e) {
            throw TableFiles.failure(folder, e);
        }
        return files;
    }

    /** The partitions that got rows. */
    public Set<List<String>> partitions() {
        return files.stream()
                .map(DataWriter.StagedFile::values)
                .filter(values -> !values.isEmpty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Adds each file to its partition's folder, under a name that sorts after those of earlier commits. */
    public void addTo(Changes changes, Function<List<String>, Path> folders) {
        String prefix = "part-" + ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()) + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()) + "-c";
        int number = 0;
        for (DataWriter.StagedFile file : files) {
            // Starts at 100000 so that the names sort as the numbers do.
            changes.add(file.path(), folders.apply(file.values()).resolve(prefix + (100_000 + number++) + suffix));
        }
    }
}
