package dev.graftsql.engine.format.detect;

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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The format of one statement's CSV files. Each file's content decides how it is read; files with headers are matched by
 * name, and a column's type is one that holds the values of all of them.
 */
public final class DetectedCsv implements FileFormat {
    private final FormatOptions options;
    private final Map<DataFile, CsvSurvey> surveys = new LinkedHashMap<>();
    /** For each file, its fields by the keys of their columns. */
    private final Map<DataFile, Map<String, FieldReading>> readings = new HashMap<>();

    private final List<StructField> columns = new ArrayList<>();

    public DetectedCsv(List<DataFile> files, @Nullable StructType declared, FormatOptions given) {
        options = ReadOptions.check(given, ReadOptions.CSV, "read_csv");
        for (DataFile file : files) {
            CsvSurvey survey = CsvSurvey.of(file, declared, options);
            if (!survey.columns().isEmpty()) {
                surveys.put(file, survey);
            }
        }
        warnAndCheckHeaders();
        // Declared columns rename the fields in order, unless the headers have them all.
        boolean byPosition = declared != null
                && !surveys.values().stream()
                        .flatMap(survey -> survey.names().stream())
                        .map(DistinctNames::key)
                        .collect(Collectors.toSet())
                        .containsAll(declared.names().stream()
                                .map(DistinctNames::key)
                                .toList());
        Map<String, List<FieldReading>> byColumn = new LinkedHashMap<>();
        surveys.forEach((file, survey) -> {
            List<String> names = declared != null && byPosition ? renamed(file, survey, declared) : survey.names();
            DecimalMarks marks = DecimalMarks.of(survey, options);
            Map<String, FieldReading> own = new HashMap<>();
            for (int field = 0; field < names.size(); field++) {
                String key = DistinctNames.key(names.get(field));
                FieldReading reading = new FieldReading(
                        file,
                        survey,
                        field,
                        names.get(field),
                        marks.of(survey.columns().get(field)));
                own.put(key, reading);
                byColumn.computeIfAbsent(key, _ -> new ArrayList<>()).add(reading);
            }
            readings.put(file, own);
        });
        if (declared == null) {
            byColumn.values().forEach(fields -> columns.add(FieldReading.infer(fields, options)));
        } else {
            declared.fields()
                    .forEach(column -> FieldReading.warnOfDoubt(
                            byColumn.getOrDefault(DistinctNames.key(column.name()), List.of()),
                            column.type(),
                            options));
        }
    }

    private static List<String> renamed(DataFile file, CsvSurvey survey, StructType declared) {
        List<String> found = survey.names();
        if (found.size() != declared.size()) {
            throw FileErrors.unreadable(
                    file.location(),
                    "it has the columns " + found + ", which match the declared " + declared.names()
                            + " neither by name nor by number",
                    null);
        }
        return declared.names();
    }

    private void warnAndCheckHeaders() {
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
            survey.notes().forEach(note -> options.warn("In " + file + ", " + note));
        });
        if (surveys.isEmpty() || options.get("header").isPresent()) {
            return;
        }
        String firstRow = "The first row of " + surveys.keySet().iterator().next();
        if (!anyHeader) {
            options.warn(
                    firstRow
                            + " looks like data, and is read as such. If it names the columns, use read_csv(path, header => true).");
        } else if (surveys.values().stream().noneMatch(survey -> survey.layout().firstRow() == FirstRow.HEADER)
                && surveys.values().stream().map(CsvSurvey::names).distinct().count() == surveys.size()) {
            options.warn(firstRow
                    + " is taken for the names of the columns. If it is data, use read_csv(path, header => false).");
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
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        String layouts = surveys.values().stream()
                .map(survey -> survey.layout().describe())
                .distinct()
                .limit(3)
                .collect(Collectors.joining("; "));
        List<StructField> described = new ArrayList<>(columns);
        String own = columns.getFirst().comment().map(comment -> comment + "; ").orElse("");
        described.set(0, columns.getFirst().withMetadata(StructField.COMMENT, own + "file: " + layouts));
        return Optional.of(new StructType(described));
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
        Map<String, FieldReading> own = Objects.requireNonNull(readings.get(file));
        List<Optional<FieldReading>> wanted = request.columns().names().stream()
                .map(name -> Optional.ofNullable(own.get(DistinctNames.key(name))))
                .toList();
        int[] fields = wanted.stream()
                .mapToInt(reading -> reading.map(FieldReading::field).orElse(CsvColumns.MISSING))
                .toArray();
        return TextScans.source(text, survey.ranges(), request, range -> {
            List<FieldParser> parsers = IntStream.range(0, fields.length)
                    .mapToObj(column -> wanted.get(column)
                            .map(reading -> reading.parser(request.columns().field(column), options))
                            .orElse(FieldParser::appendText))
                    .toList();
            CsvColumns values = new CsvColumns(
                    request.columns(), fields, parsers, options.get("nullValue").orElse(null), "");
            return new CsvReader(
                    text,
                    CsvTokenizer.open(text, range, survey.layout().dialect()),
                    new CsvRows(text, survey.layout(), survey.keepsEmptyRows()),
                    values,
                    ParseMode.of(options));
        });
    }
}
