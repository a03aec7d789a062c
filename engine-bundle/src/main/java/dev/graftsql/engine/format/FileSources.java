package dev.graftsql.engine.format;

import dev.graftsql.engine.datetime.DateTimeText;
import dev.graftsql.engine.datetime.Timestamps;
import dev.graftsql.engine.datetime.Zones;
import dev.graftsql.engine.format.csv.CsvFormat;
import dev.graftsql.engine.format.detect.DetectedCsv;
import dev.graftsql.engine.format.detect.DetectedJson;
import dev.graftsql.engine.format.file.FileListing;
import dev.graftsql.engine.format.file.Folders;
import dev.graftsql.engine.format.file.Globs;
import dev.graftsql.engine.format.json.JsonFormat;
import dev.graftsql.engine.format.lines.TextCompression;
import dev.graftsql.engine.format.parquet.ParquetFormat;
import dev.graftsql.engine.format.text.TextFormat;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Opens paths as tables: lists their files, finds partition columns and infers the schema. */
public final class FileSources {
    private final Function<Location, Storage> storages;

    public FileSources(Function<Location, Storage> storages) {
        this.storages = storages;
    }

    /** With Spark's options and defaults. */
    public FileSource open(
            FileFormat format, List<String> paths, @Nullable StructType declared, FormatOptions options) {
        boolean recursive = options.getBoolean("recursiveFileLookup", false);
        List<FileListing.Found> found = new ArrayList<>();
        for (String path : paths) {
            Location location = Location.parse(path);
            found.addAll(select(
                    FileListing.list(storages.apply(location), location, recursive),
                    options.get("basePath").map(Location::parse),
                    options));
        }
        PartitionFolders folders = recursive
                ? PartitionFolders.none(filesOf(found))
                : PartitionFolders.of(found, declared, false, options);
        StructType schema = declared != null
                ? without(declared, folders.schema())
                : infer(format, folders, String.join(", ", paths), options);
        return source(format, schema, folders, options);
    }

    /** For {@code FROM 'file'}: the format comes from the extension, and all else from the content. */
    public FileSource asSaved(FileFormats formats, String path, FormatOptions options) {
        List<FileListing.Found> found = listAsSaved(path, options);
        Map<FileFormat, List<FileListing.Found>> byFormat = new LinkedHashMap<>();
        found.forEach(file -> formats.byExtension(file.file().location().path())
                .ifPresent(format -> byFormat.computeIfAbsent(format, key -> new ArrayList<>())
                        .add(file)));
        if (byFormat.size() > 1) {
            // Notes that lie beside the data are not part of it.
            byFormat.keySet().removeIf(TextFormat.class::isInstance);
        }
        if (byFormat.isEmpty()) {
            throw formats.unknownExtension(
                    found.getFirst().file().toString(), "Use read_csv, read_json or read_parquet.");
        }
        if (byFormat.size() > 1) {
            throw new GraftException(
                    "DATA_SOURCE_NOT_FOUND",
                    path + " has files of several formats: "
                            + byFormat.keySet().stream().map(FileFormat::name).collect(Collectors.joining(" and "))
                            + ". Choose some with a glob such as *.csv.");
        }
        var chosen = byFormat.entrySet().iterator().next();
        if (chosen.getValue().size() < found.size()) {
            options.warn("Only the " + chosen.getValue().size() + " "
                    + chosen.getKey().name() + " files of the " + found.size() + " in " + path + " are read.");
        }
        // People save tables as .txt too.
        boolean table = TextCompression.extensionOf(
                        chosen.getValue().getFirst().file().location().path())
                .equals("txt");
        return asSaved(table ? formats.named("csv") : chosen.getKey(), path, chosen.getValue(), null, options);
    }

    /** For {@code read_csv} and its like, whose options and declared columns override what the content tells. */
    public FileSource asSaved(FileFormat format, String path, @Nullable StructType declared, FormatOptions options) {
        return asSaved(format, path, listAsSaved(path, options), declared, options);
    }

    private static FileSource asSaved(
            FileFormat format,
            String path,
            List<FileListing.Found> found,
            @Nullable StructType declared,
            FormatOptions options) {
        PartitionFolders folders = PartitionFolders.of(found, declared, true, options);
        StructType columns = declared == null ? null : without(declared, folders.schema());
        FileFormat reader = switch (format) {
            case CsvFormat _ -> new DetectedCsv(filesOf(found), columns, options);
            case JsonFormat _ -> new DetectedJson(filesOf(found), columns, options);
            case ParquetFormat _ -> ParquetFormat.asSaved();
            default -> format;
        };
        return source(reader, columns != null ? columns : infer(reader, folders, path, options), folders, options);
    }

    /** Every folder is entered, and partition folders count from where a glob begins. */
    private List<FileListing.Found> listAsSaved(String path, FormatOptions options) {
        Location location = Location.parse(path);
        Storage storage = storages.apply(location);
        List<FileListing.Found> found =
                FileListing.list(storage, location, options.getBoolean("recursiveFileLookup", true));
        Location base = new Folders(storage).nearest(location).location();
        found = select(
                found, Optional.of(options.get("basePath").map(Location::parse).orElse(base)), options);
        if (found.isEmpty()) {
            throw new GraftException("UNABLE_TO_INFER_SCHEMA", "There are no files in " + path + ".");
        }
        return found;
    }

    private static List<FileListing.Found> select(
            List<FileListing.Found> found, Optional<Location> base, FormatOptions options) {
        Predicate<Location> named =
                options.get("pathGlobFilter").map(Globs::nameMatcher).orElse(path -> true);
        Instant before = instant("modifiedBefore", Instant.MAX, options);
        Instant after = instant("modifiedAfter", Instant.MIN, options);
        List<FileListing.Found> selected = new ArrayList<>();
        for (FileListing.Found each : found) {
            DataFile file = each.file();
            if (base.isPresent() && !file.location().startsWith(base.get())) {
                throw options.invalid("basePath", "a folder above " + file);
            }
            if (named.test(file.location())
                    && file.modified().isBefore(before)
                    && file.modified().isAfter(after)) {
                selected.add(new FileListing.Found(file, base.orElse(each.root())));
            }
        }
        return selected;
    }

    private static Instant instant(String option, Instant otherwise, FormatOptions options) {
        return options.get(option)
                .map(text -> {
                    long micros = DateTimeText.parseTimestamp(
                            text, options.get("timeZone").map(Zones::parse).orElse(options.zone()));
                    if (micros == DateTimeText.INVALID) {
                        throw options.invalid(option, "a timestamp such as 2024-05-01T13:00:00");
                    }
                    return Timestamps.toInstant(micros);
                })
                .orElse(otherwise);
    }

    private static List<DataFile> filesOf(List<FileListing.Found> found) {
        return found.stream().map(FileListing.Found::file).toList();
    }

    private static StructType without(StructType declared, StructType partitionSchema) {
        return partitionSchema.size() == 0
                ? declared
                : new StructType(declared.fields().stream()
                        .filter(column -> partitionSchema.indexOf(column.name()) < 0)
                        .toList());
    }

    private static StructType infer(FileFormat format, PartitionFolders folders, String paths, FormatOptions options) {
        List<DataFile> files = folders.partitions().stream()
                .flatMap(partition -> partition.files().stream())
                .toList();
        Optional<StructType> schema = files.isEmpty() && !(format instanceof TextFormat)
                ? Optional.empty()
                : format.inferSchema(files, options);
        StructType inferred = schema.orElseThrow(() -> new GraftException(
                "UNABLE_TO_INFER_SCHEMA",
                "There is no " + format.name() + " data in '" + paths + "' to take the columns from. Declare them."));
        boolean caseSensitive = options.setting("spark.sql.caseSensitive")
                .map(Boolean::parseBoolean)
                .orElse(false);
        Set<String> names = new HashSet<>();
        for (StructField column : inferred.fields()) {
            if (!names.add(caseSensitive ? column.name() : column.name().toLowerCase(Locale.ROOT))) {
                throw new GraftException(
                        "COLUMN_ALREADY_EXISTS",
                        "'" + paths + "' has more than one column named `" + column.name() + "`.");
            }
        }
        return inferred;
    }

    private static FileSource source(
            FileFormat format, StructType schema, PartitionFolders folders, FormatOptions options) {
        return new FileSource(format.name(), format, schema, folders.schema(), folders.partitions(), options);
    }
}
