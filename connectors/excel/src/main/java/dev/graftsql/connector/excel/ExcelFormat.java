package dev.graftsql.connector.excel;

import dev.graftsql.error.GraftException;
import dev.graftsql.expression.StoredValue;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileCache;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.FormatWriter;
import dev.graftsql.format.ReadErrors;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.type.TimeType;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The format {@code excel}. Each workbook has its own layout, and the columns of several are matched by name. */
@Component
public final class ExcelFormat implements FileFormat {
    private static final String TIME_SETTING = "spark.sql.timeType.enabled";

    private final FileCache<Table> tables =
            new FileCache<>(table -> 800L * table.columns().size());

    @Override
    public String name() {
        return "excel";
    }

    @Override
    public List<String> fileExtensions() {
        return List.of("xlsx");
    }

    @Override
    public Optional<StructType> inferSchema(List<DataFile> files, FormatOptions given) {
        ReadOptions options = ReadOptions.of(given);
        Map<DataFile, Table> found = new LinkedHashMap<>();
        for (DataFile file : files) {
            if (!isLockFile(file)) {
                ReadErrors.unlessIgnored(given, () -> table(file, null, options))
                        .filter(table -> !table.columns().isEmpty())
                        .ifPresent(table -> found.put(file, table));
            }
        }
        boolean anyHeader = found.values().stream().anyMatch(Table::header);
        Map<String, Table.Column> columns = new LinkedHashMap<>();
        found.forEach((file, table) -> {
            if (anyHeader && !table.header()) {
                throw ReadErrors.unreadable(
                        file.location(),
                        "it seems to have no header while other files have one. Say which is right with read_xlsx(path, header => true) or false",
                        null);
            }
            warn(file, table, given);
            for (Table.Column column : table.columns()) {
                columns.computeIfAbsent(
                                Table.key(column.name()), _ -> new Table.Column(column.name(), 0, new ColumnKinds()))
                        .kinds()
                        .addAll(column.kinds());
            }
        });
        return columns.isEmpty()
                ? Optional.empty()
                : Optional.of(new StructType(columns.values().stream()
                        .map(column -> field(column, given))
                        .toList()));
    }

    private static StructField field(Table.Column column, FormatOptions options) {
        var text = new StructField(column.name(), AtomicType.STRING);
        if (!options.getBoolean("inferSchema", true)) {
            return text;
        }
        DataType type = column.kinds().type();
        Optional<String> reason = column.kinds().whyText().or(() -> whyOff(type, options));
        if (reason.isPresent()) {
            options.warn("The column `" + column.name() + "` is text, since " + reason.get() + ".");
            return text.withMetadata(StructField.COMMENT, "text, since " + reason.get());
        }
        return type.isString() ? text : text.withType(type).withMetadata(StoredValue.EXACT, "true");
    }

    /** A column of a type that the session has off would fail every query that selects it. */
    private static Optional<String> whyOff(DataType type, FormatOptions options) {
        boolean timeIsOn =
                options.setting(TIME_SETTING).map(Boolean::parseBoolean).orElse(false);
        return type instanceof TimeType && !timeIsOn
                ? Optional.of("the type TIME is off; SET " + TIME_SETTING + " = true gives it that type")
                : Optional.empty();
    }

    @Override
    public Source scan(DataFile file, StructType schema, ScanRequest request, FormatOptions given) {
        if (isLockFile(file)) {
            return List::of;
        }
        ReadOptions options = ReadOptions.of(given);
        Table guessed = table(file, null, options);
        Table table = guessed.matchesByName(schema) ? guessed : table(file, schema, options);
        warn(file, table, given);
        if (table.rows() == 0) {
            return List::of;
        }
        int[] places = places(file, table, schema, request.columns());
        return () -> List.of(() -> request.filter(new ExcelScan(file, table, request.columns(), places, options)));
    }

    /** Declared columns rename the sheet's in order, unless the names match. */
    private static int[] places(DataFile file, Table table, StructType schema, StructType wanted) {
        List<String> names = table.matchesByName(schema) ? table.names() : schema.names();
        if (names.size() != table.columns().size()) {
            throw ReadErrors.unreadable(
                    file.location(),
                    "it has the columns " + table.names() + ", which match the declared " + names
                            + " neither by name nor by number",
                    null);
        }
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            places.put(Table.key(names.get(i)), table.columns().get(i).place());
        }
        return wanted.names().stream()
                .mapToInt(name -> places.getOrDefault(Table.key(name), -1))
                .toArray();
    }

    private Table table(DataFile file, @Nullable StructType declared, ReadOptions options) {
        return tables.get(
                file,
                List.of(Map.copyOf(options.all().asMap()), Optional.ofNullable(declared)),
                () -> Survey.of(file, declared, options));
    }

    private static void warn(DataFile file, Table table, FormatOptions options) {
        table.notes().forEach(note -> options.warn("In " + file + ", " + note));
    }

    /** Excel keeps one beside each workbook that it has open. */
    private static boolean isLockFile(DataFile file) {
        return file.location().name().startsWith("~$") && file.size() < 1024;
    }

    @Override
    public Optional<Set<String>> writeOptions() {
        return Optional.of(Set.of("sheet", "header"));
    }

    @Override
    public void checkWritable(StructType schema, FormatOptions options) {
        ExcelOutput.check(schema, options);
    }

    @Override
    public FormatWriter writer(OutputStream out, StructType schema, FormatOptions options) {
        if (options.table().isPresent()) {
            throw GraftException.unsupported("writing to a table of workbooks; COPY writes one");
        }
        return new ExcelOutput(out, schema, options);
    }
}
