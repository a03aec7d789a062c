package dev.graftsql.engine.format.saved;

import dev.graftsql.engine.format.csv.CsvColumns;
import dev.graftsql.engine.format.csv.CsvReader;
import dev.graftsql.engine.format.csv.CsvTokenizer;
import dev.graftsql.engine.format.field.FieldParser;
import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.lines.ParseMode;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.lines.TextScans;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.Statistics;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The format of one statement's CSV files, decided from their content. Files with headers are matched by name. */
public final class SavedCsv implements FileFormat {
    private final FormatOptions options;
    private final Map<DataFile, CsvSurvey> surveys = new LinkedHashMap<>();
    private final List<ColumnReading> readings = new ArrayList<>();
    /** Whether declared columns rename a file's fields in order, since its header does not have them all. */
    private final boolean byPosition;

    public SavedCsv(List<DataFile> files, @Nullable StructType declared, FormatOptions given) {
        options = SavedOptions.check(given, SavedOptions.CSV, "read_csv");
        for (DataFile file : files) {
            CsvSurvey survey = CsvSurvey.of(file, options);
            if (!survey.layout().names().isEmpty()) {
                surveys.put(file, survey);
            }
        }
        warnAndCheckHeaders(declared != null);
        byPosition = declared != null
                && !surveys.values().stream()
                        .flatMap(survey -> survey.layout().names().stream())
                        .map(DistinctNames::key)
                        .collect(Collectors.toSet())
                        .containsAll(declared.names().stream()
                                .map(DistinctNames::key)
                                .toList());
        Map<String, String> names = new LinkedHashMap<>();
        Map<String, ColumnProfile> profiles = new HashMap<>();
        surveys.forEach((file, survey) -> {
            List<String> own = declared != null && byPosition
                    ? renamed(file, survey, declared)
                    : survey.layout().names();
            for (int field = 0; field < own.size(); field++) {
                names.putIfAbsent(DistinctNames.key(own.get(field)), own.get(field));
                profiles.computeIfAbsent(DistinctNames.key(own.get(field)), key -> CsvSurvey.newProfile(options))
                        .merge(survey.columns().get(field));
            }
        });
        decide(
                declared,
                names.values(),
                name -> profiles.getOrDefault(DistinctNames.key(name), CsvSurvey.newProfile(options)),
                ColumnReading.markOf(profiles.values()));
    }

    private void decide(
            @Nullable StructType declared,
            Collection<String> names,
            Function<String, ColumnProfile> profiles,
            char provenMark) {
        char mark = options.get("decimalSeparator").map(text -> text.charAt(0)).orElse(provenMark);
        boolean semicolons = surveys.values().stream()
                .allMatch(survey -> survey.layout().dialect().separator().equals(";"));
        if (declared != null) {
            declared.fields()
                    .forEach(column -> readings.add(ColumnReading.declared(
                            column,
                            profiles.apply(column.name()),
                            mark == ColumnReading.UNSETTLED && semicolons ? ',' : mark,
                            options)));
        } else {
            names.forEach(name ->
                    readings.add(ColumnReading.inferred(name, profiles.apply(name), mark, semicolons, options)));
        }
    }

    private static List<String> renamed(DataFile file, CsvSurvey survey, StructType declared) {
        List<String> found = survey.layout().names();
        if (found.size() != declared.size()) {
            throw FileErrors.unreadable(
                    file.location(),
                    "it has the columns " + found + ", which match the declared " + declared.names()
                            + " neither by name nor by number",
                    null);
        }
        return declared.names();
    }

    private void warnAndCheckHeaders(boolean declared) {
        boolean anyHeader =
                surveys.values().stream().anyMatch(survey -> survey.layout().header());
        surveys.forEach((file, survey) -> {
            CsvLayout layout = survey.layout();
            if (anyHeader && !layout.header()) {
                throw FileErrors.unreadable(
                        file.location(),
                        "it seems to have no header while other files have one. Say which is right with read_csv(path, header => true) or false",
                        null);
            }
            if (!layout.titles().isEmpty()) {
                options.warn("In " + file + ", what is above the header is taken for a title and skipped: "
                        + String.join(" / ", layout.titles()) + ". With read_csv(path, skipRows => 0) it is read.");
            }
            survey.totalLabel()
                    .ifPresent(label -> options.warn("The last row of " + file + " begins with '" + label
                            + "', and is read like any other. If it adds up the rows above, leave it out with WHERE."));
        });
        if (!anyHeader
                && !declared
                && !surveys.isEmpty()
                && options.get("header").isEmpty()) {
            options.warn(
                    "The first row of " + surveys.keySet().iterator().next()
                            + " looks like data, so the columns are numbered. If it has their names, use read_csv(path, header => true).");
        }
    }

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<String> fileExtensions() {
        return List.of();
    }

    /** The first column's comment also tells the layout, so that DESCRIBE shows it. */
    @Override
    public Optional<StructType> inferSchema(List<DataFile> files, FormatOptions unused) {
        if (readings.isEmpty()) {
            return Optional.empty();
        }
        List<StructField> columns =
                new ArrayList<>(readings.stream().map(ColumnReading::column).toList());
        String layouts = surveys.values().stream()
                .map(survey -> survey.layout().describe())
                .distinct()
                .limit(3)
                .collect(Collectors.joining("; "));
        columns.set(
                0,
                columns.getFirst()
                        .withMetadata(
                                StructField.COMMENT,
                                columns.getFirst()
                                                .comment()
                                                .map(comment -> comment + "; ")
                                                .orElse("") + "file: " + layouts));
        return Optional.of(new StructType(columns));
    }

    @Override
    public Statistics statistics(DataFile file, StructType schema, FormatOptions unused) {
        CsvSurvey survey = surveys.get(file);
        return new Statistics(
                OptionalLong.of(survey == null ? 0 : survey.rows()), OptionalLong.of(file.size()), Map.of());
    }

    @Override
    public Source scan(DataFile file, StructType schema, ScanRequest request, FormatOptions unused) {
        CsvSurvey survey = surveys.get(file);
        if (survey == null) {
            return List::of;
        }
        TextFile text = new TextFile(file, options);
        List<Integer> wanted = TextScans.columnsOf(schema, request);
        List<String> keys =
                survey.layout().names().stream().map(DistinctNames::key).toList();
        int[] fields = wanted.stream()
                .mapToInt(column -> byPosition
                        ? column
                        : keys.indexOf(DistinctNames.key(schema.field(column).name())))
                .toArray();
        return TextScans.source(text, survey.ranges(), request, range -> {
            List<FieldParser> parsers = wanted.stream()
                    .map(column -> SavedFields.parser(readings.get(column), options))
                    .toList();
            CsvColumns columns = new CsvColumns(
                    request.columns(), fields, parsers, options.get("nullValue").orElse(null), "");
            return new CsvReader(
                    text,
                    CsvTokenizer.open(text, range, survey.layout().dialect()),
                    SavedShape.of(text, survey.layout(), options),
                    columns,
                    ParseMode.of(options));
        });
    }
}
