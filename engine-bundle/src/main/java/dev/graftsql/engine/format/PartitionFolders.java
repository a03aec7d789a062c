package dev.graftsql.engine.format;

import dev.graftsql.engine.datetime.DateTimeText;
import dev.graftsql.engine.datetime.Zones;
import dev.graftsql.engine.format.field.FieldParser;
import dev.graftsql.engine.format.field.SparkFields;
import dev.graftsql.engine.format.field.SparkTypes;
import dev.graftsql.engine.format.file.FileListing;
import dev.graftsql.engine.format.file.PartitionNames;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.DecimalType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import dev.graftsql.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds partition columns in {@code key=value} folders, and infers their types. */
record PartitionFolders(StructType schema, List<FilePartition> partitions) {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Pattern EXACT_INTEGER = Pattern.compile("0|-?[1-9]\\d*");
    private static final Pattern REAL =
            Pattern.compile("[+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?|NaN|Infinity)");
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d)?");

    static PartitionFolders none(List<DataFile> files) {
        return new PartitionFolders(StructType.of(), List.of(new FilePartition(List.of(), files)));
    }

    /**
     * The folders between each file and its root count. A column that is declared has its declared type. With
     * {@code asSaved}, a number keeps the text of its folder unless nothing is lost, and a file outside the folders has NULLs.
     */
    static PartitionFolders of(
            List<FileListing.Found> found, @Nullable StructType declared, boolean asSaved, FormatOptions options) {
        Map<List<Map.Entry<String, String>>, List<DataFile>> byFolders = new LinkedHashMap<>();
        for (FileListing.Found file : found) {
            byFolders
                    .computeIfAbsent(foldersOf(file), folders -> new ArrayList<>())
                    .add(file.file());
        }
        List<String> names = columnNames(byFolders);
        if (names.isEmpty()) {
            return none(found.stream().map(FileListing.Found::file).toList());
        }
        if (!asSaved && byFolders.containsKey(List.of())) {
            options.warn("Files outside the partition folders, such as "
                    + Objects.requireNonNull(byFolders.remove(List.of())).getFirst() + ", are not read.");
        }
        List<StructField> columns = new ArrayList<>();
        for (String name : names) {
            int column = columns.size();
            int place = declared == null ? -1 : declared.indexOf(name);
            List<String> texts = byFolders.keySet().stream()
                    .flatMap(folders -> textOf(folders, column).stream())
                    .distinct()
                    .toList();
            columns.add(
                    declared != null && place >= 0
                            ? declared.field(place)
                            : new StructField(name, inferType(texts, asSaved, options)));
        }
        List<FilePartition> partitions = new ArrayList<>();
        byFolders.forEach((folders, files) -> {
            List<@Nullable Object> values = new ArrayList<>();
            for (StructField column : columns) {
                values.add(textOf(folders, values.size())
                        .map(text -> valueOf(text, column, files.getFirst(), options))
                        .orElse(null));
            }
            partitions.add(new FilePartition(values, files));
        });
        return new PartitionFolders(new StructType(columns), partitions);
    }

    private static List<Map.Entry<String, String>> foldersOf(FileListing.Found found) {
        List<String> names = found.file().location().names();
        List<Map.Entry<String, String>> folders = new ArrayList<>();
        for (int i = found.root().names().size(); i < names.size() - 1; i++) {
            String name = names.get(i);
            int equals = name.indexOf('=');
            if (equals > 0) {
                folders.add(Map.entry(
                        PartitionNames.unescape(name.substring(0, equals)),
                        PartitionNames.unescape(name.substring(equals + 1))));
            }
        }
        return folders;
    }

    private static List<String> columnNames(Map<List<Map.Entry<String, String>>, List<DataFile>> byFolders) {
        List<String> names = List.of();
        for (var partition : byFolders.entrySet()) {
            List<String> own =
                    partition.getKey().stream().map(Map.Entry::getKey).toList();
            if (!names.isEmpty()
                    && !own.isEmpty()
                    && !String.join("/", own).equalsIgnoreCase(String.join("/", names))) {
                throw new GraftException(
                        "CONFLICTING_PARTITION_COLUMN_NAMES",
                        "The folders of " + partition.getValue().getFirst() + " have the keys " + own
                                + ", and those of other files " + names + ".");
            }
            names = names.isEmpty() ? own : names;
        }
        return names;
    }

    private static Optional<String> textOf(List<Map.Entry<String, String>> folders, int column) {
        return folders.isEmpty()
                ? Optional.empty()
                : Optional.of(folders.get(column).getValue())
                        .filter(text -> !text.equals(PartitionNames.DEFAULT_PARTITION));
    }

    private static DataType inferType(List<String> texts, boolean asSaved, FormatOptions options) {
        if (!options.setting("spark.sql.sources.partitionColumnTypeInference.enabled")
                .map(Boolean::parseBoolean)
                .orElse(true)) {
            return AtomicType.STRING;
        }
        Set<DataType> types = texts.stream().map(text -> typeOf(text, asSaved)).collect(Collectors.toSet());
        // A double cannot hold every bigint or decimal.
        boolean lossy = types.contains(AtomicType.DOUBLE)
                && types.stream().anyMatch(type -> type == AtomicType.LONG || type instanceof DecimalType);
        return lossy
                ? AtomicType.STRING
                : types.stream().reduce(SparkTypes::widen).orElse(AtomicType.STRING);
    }

    private static DataType typeOf(String text, boolean asSaved) {
        if (INTEGER.matcher(text).matches()) {
            if (asSaved && (!EXACT_INTEGER.matcher(text).matches() || text.length() > DecimalType.MAX_PRECISION)) {
                return AtomicType.STRING;
            }
            int bits = new BigInteger(text).bitLength();
            return bits < Integer.SIZE
                    ? AtomicType.INT
                    : bits < Long.SIZE ? AtomicType.LONG : SparkTypes.ofDecimal(new BigDecimal(text));
        }
        if (DATE.matcher(text).matches() || TIMESTAMP.matcher(text).matches()) {
            boolean valid = DateTimeText.parseLocalTimestamp(text, false) != DateTimeText.INVALID;
            return !valid ? AtomicType.STRING : text.contains(" ") ? AtomicType.TIMESTAMP : AtomicType.DATE;
        }
        // Java alone takes 3f, 1d and 0x1p3 for numbers, and their text would be lost.
        if (!REAL.matcher(text).matches()) {
            return AtomicType.STRING;
        }
        if (asSaved) {
            return Double.toString(Double.parseDouble(text)).equals(text) ? AtomicType.DOUBLE : AtomicType.STRING;
        }
        // As in Spark, 1234e5 is a whole decimal.
        BigDecimal number = Character.isLetter(text.charAt(text.length() - 1)) ? null : new BigDecimal(text);
        return number != null && number.scale() <= 0 ? SparkTypes.ofDecimal(number.setScale(0)) : AtomicType.DOUBLE;
    }

    private static Object valueOf(String text, StructField column, DataFile file, FormatOptions options) {
        FieldParser parser = SparkFields.parser(
                column.type(),
                FormatOptions.of(
                        Map.of(), options.get("timeZone").map(Zones::parse).orElse(options.zone())));
        VectorBuilder value = VectorBuilder.of(column.type(), 1);
        Bytes bytes = Bytes.of(text);
        Object parsed = parser != null && parser.append(bytes.data(), 0, bytes.length(), value)
                ? value.build().get(0)
                : null;
        if (parsed == null) {
            throw new GraftException(
                    "INVALID_PARTITION_VALUE",
                    "The folder of %s has '%s' for `%s`, which is not a %s."
                            .formatted(file, text, column.name(), column.type().sql()));
        }
        return parsed;
    }
}
