package dev.graftsql.engine.format;

import dev.graftsql.engine.format.parquet.ParquetFormat;
import dev.graftsql.engine.storage.Storages;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FileSet;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.NewFile;
import dev.graftsql.physical.Workers;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One statement's formats and storages, as tables get them. */
public final class StatementFiles implements FileAccess {
    private final FileFormats formats;
    private final Storages storages;
    private final Function<Map<String, String>, FormatOptions> options;

    public StatementFiles(
            FileFormats formats, Storages storages, Function<Map<String, String>, FormatOptions> options) {
        this.formats = formats;
        this.storages = storages;
        this.options = options;
    }

    @Override
    public Storage storage(Location location) {
        return storages.of(location);
    }

    @Override
    public FileAccess withSettings(Map<String, String> settings) {
        return new StatementFiles(formats, storages.with(settings), options);
    }

    @Override
    public FileFormat format(String name) {
        return formats.named(name);
    }

    @Override
    public FormatOptions options(Map<String, String> given) {
        return options.apply(given);
    }

    @Override
    public NewFile create(Location file, String name, StructType schema, Map<String, String> given, Workers workers) {
        OpenFile.Encoding encoding = new OpenFile.Encoding(format(name), schema, options(given), workers);
        encoding.format().checkWritable(schema, encoding.options());
        return new OpenFile(storage(file), file, encoding);
    }

    @Override
    public FileSource read(FileSet files) {
        FileFormat format = format(files.format());
        if (files.matching() == FileSet.Matching.BY_FIELD_ID) {
            if (!(format instanceof ParquetFormat)) {
                throw GraftException.unsupported("finding the columns of " + format.name() + " files by field id");
            }
            format = ParquetFormat.byFieldId();
        }
        List<FilePartition> partitions = files.files().stream()
                .map(entry -> new FilePartition(entry.partitionValues(), List.of(entry.file()), entry.skipped()))
                .toList();
        return new FileSource(
                format.name(),
                format,
                files.dataSchema(),
                files.partitionSchema(),
                partitions,
                options(files.options()));
    }
}
