package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileAccess;
import dev.graftsql.format.FileSet;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.setting.Settings;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Has the engine read data files, with their deletes applied and the values that they lack filled in. For one scan. */
final class FileRows {
    /** No setting of the session may change what a table's file holds, or pass over one. */
    private static final Map<String, String> OPTIONS =
            Map.of("ignoreCorruptFiles", "false", "ignoreMissingFiles", "false", "datetimeRebaseMode", "CORRECTED");

    /** Files that are read in the same way: the ids of the columns with one value in each, and the deletes by equality. */
    private record Kind(List<Integer> constants, Set<String> equalityDeletes) {}

    private final TableState state;
    private final @Nullable NameMapping mapping;

    FileRows(TableState state) {
        this.state = state;
        String json = state.metadata().property(TableProperties.DEFAULT_NAME_MAPPING, null);
        this.mapping = json == null ? null : Library.call(() -> NameMappingParser.fromJson(json));
    }

    /** One file as it is. */
    static void read(
            StorageIO io, ContentFile<?> file, List<NestedField> columns, Settings settings, Consumer<Batch> rows) {
        StructType schema = SqlTypes.toRead(Types.StructType.of(columns), null);
        TableSource source =
                source(io, schema, StructType.of(), List.of(new FileSet.Entry(parquet(io, file), List.of())));
        drain(
                source.scan(new ScanRequest(schema, schema.size(), List.of(), settings))
                        .splits(),
                rows);
    }

    static void drain(List<Source.Split> splits, Consumer<Batch> rows) {
        for (Source.Split split : splits) {
            try (BatchReader reader = split.open()) {
                for (Batch batch; (batch = reader.next()) != null; ) {
                    rows.accept(batch);
                }
            }
        }
    }

    /** The files with their deleted rows, for estimates. */
    TableSource whole(List<LiveFile> files) {
        return source(
                state.io(),
                SqlTypes.toRead(state.schema().asStruct(), mapping),
                StructType.of(),
                files.stream()
                        .filter(file -> file.data().format() == FileFormat.PARQUET)
                        .map(file -> new FileSet.Entry(state.io().readable(file.data()), List.of()))
                        .toList());
    }

    /** @param removed more positions to skip, by the file's path */
    List<Source.Split> splits(List<LiveFile> files, ScanRequest request, Map<String, RoaringBitmap> removed) {
        var positions = new PositionDeletes(state.io(), request.settings());
        var equalities = new EqualityDeletes(state, request.settings());
        Map<Kind, List<FileSet.Entry>> entries = new LinkedHashMap<>();
        Set<String> read = new HashSet<>(request.columns().names());
        files.forEach(file -> equalities.add(file).forEach(column -> read.add(column.name())));
        List<NestedField> columns = equalities.withDroppedColumns();
        List<NestedField> defaulted = defaulted(columns, read);
        for (LiveFile file : files) {
            var readable = parquet(state.io(), file.data());
            Map<Integer, @Nullable Object> constants = constantsOf(file.data(), readable, defaulted);
            Set<String> deletes = file.deletes(FileContent.EQUALITY_DELETES).stream()
                    .map(DeleteFile::location)
                    .collect(Collectors.toSet());
            entries.computeIfAbsent(new Kind(List.copyOf(constants.keySet()), deletes), _ -> new ArrayList<>())
                    .add(new FileSet.Entry(
                            readable,
                            new ArrayList<>(constants.values()),
                            positions.skipped(file, removed.get(file.data().location()))));
        }
        StructType stored = SqlTypes.toRead(Types.StructType.of(columns), mapping);
        List<Source.Split> splits = new ArrayList<>();
        entries.forEach((kind, alike) -> {
            StructType constant = SqlTypes.of(new Schema(
                    kind.constants().stream().map(state.schema()::findField).toList()));
            splits.addAll(source(state.io(), stored, constant, alike)
                    .scan(equalities.applyTo(request, kind.equalityDeletes()))
                    .splits());
        });
        return splits;
    }

    private static List<NestedField> defaulted(List<NestedField> columns, Set<String> read) {
        List<NestedField> wanted =
                columns.stream().filter(column -> read.contains(column.name())).toList();
        for (NestedField field : TypeUtil.indexById(Types.StructType.of(wanted)).values()) {
            if (field.initialDefault() != null
                    && (!wanted.contains(field) || field.name().startsWith(EqualityDeletes.DROPPED))) {
                throw GraftException.unsupported(
                        "reading the nested or dropped field " + field.name() + ", which has an initial default");
            }
        }
        return wanted.stream().filter(column -> column.initialDefault() != null).toList();
    }

    /** A column that is its partition's value need not be in the file. One that is not in it has its initial default. */
    private Map<Integer, @Nullable Object> constantsOf(
            DataFile file, dev.graftsql.format.DataFile readable, List<NestedField> defaulted) {
        Map<Integer, @Nullable Object> constants = new TreeMap<>();
        if (!defaulted.isEmpty()) {
            List<StructField> present = columnsOf(readable);
            defaulted.stream()
                    .filter(column -> present.stream().noneMatch(stored -> is(stored, column)))
                    .forEach(column ->
                            constants.put(column.fieldId(), Cells.toSql(column.type(), column.initialDefault())));
        }
        List<org.apache.iceberg.PartitionField> fields = state.specOf(file).fields();
        for (int i = 0; i < fields.size(); i++) {
            NestedField column = state.schema().asStruct().field(fields.get(i).sourceId());
            if (column != null && fields.get(i).transform().isIdentity()) {
                constants.put(
                        column.fieldId(),
                        Cells.toSql(column.type(), file.partition().get(i, Object.class)));
            }
        }
        return constants;
    }

    private List<StructField> columnsOf(dev.graftsql.format.DataFile file) {
        FileAccess files = state.io().files();
        return files.format("parquet")
                .inferSchema(List.of(file), files.options(Map.of("fieldIds", "true", "ignoreCorruptFiles", "false")))
                .orElseThrow()
                .fields();
    }

    private boolean is(StructField stored, NestedField column) {
        String id = stored.metadata().get(FileSet.FIELD_ID);
        MappedField mapped = mapping == null ? null : mapping.find(column.fieldId());
        return id != null
                ? Integer.parseInt(id) == column.fieldId()
                : mapped != null && mapped.names().contains(stored.name());
    }

    private static dev.graftsql.format.DataFile parquet(StorageIO io, ContentFile<?> file) {
        if (file.format() != FileFormat.PARQUET) {
            throw GraftException.unsupported("the " + file.format() + " files of an Iceberg table");
        }
        return io.readable(file);
    }

    private static TableSource source(
            StorageIO io, StructType stored, StructType constant, List<FileSet.Entry> entries) {
        return io.files()
                .read(new FileSet("parquet", OPTIONS, stored, constant, entries, FileSet.Matching.BY_FIELD_ID));
    }
}
