package dev.graftsql.engine.format.detect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.graftsql.engine.cast.GuessedTypes;
import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.json.JsonLines;
import dev.graftsql.engine.format.json.JsonSyntax;
import dev.graftsql.engine.format.json.JsonValues;
import dev.graftsql.engine.format.lines.ParseMode;
import dev.graftsql.engine.format.lines.RowBuffer;
import dev.graftsql.engine.format.lines.RowReader;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.lines.TextRange;
import dev.graftsql.engine.format.lines.TextScans;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.Statistics;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The format of one statement's JSON files, decided from their content. Records that are not objects make one column, {@code value}. */
public final class DetectedJson implements FileFormat {
    private final FormatOptions options;
    private final Map<DataFile, JsonSurvey> surveys = new HashMap<>();
    private final JsonProfile records = JsonProfile.ofRecords();
    /** The columns, named by their keys; those that the query sees have names that differ by more than case. */
    private final StructType keyed;

    public DetectedJson(List<DataFile> files, @Nullable StructType declared, FormatOptions given) {
        options = ReadOptions.check(given, ReadOptions.JSON, "read_json");
        for (DataFile file : files) {
            JsonSurvey survey = JsonSurvey.of(file, options);
            surveys.put(file, survey);
            records.merge(survey.records());
            if (records.hasObjects() && !records.isObjects()) {
                throw FileErrors.unreadable(
                        file.location(), "some files have objects as records, and some have other values", null);
            }
            if (records.hasTooManyKeys() && declared == null) {
                throw FileErrors.unreadable(
                        file.location(),
                        "its records have more than " + JsonSyntax.MAX_KEYS
                                + " different keys, which is the limit for columns",
                        null);
            }
        }
        DataType type = records.type(options.getBoolean("inferSchema", true));
        StructType inferred = !records.isObjects()
                ? StructType.of(new StructField("value", type))
                : type instanceof StructType struct ? struct : StructType.of();
        keyed = declared == null ? inferred : (StructType) withKeys(declared, inferred);
    }

    /** A declared type whose fields have the keys that they match without regard to case. */
    private static DataType withKeys(DataType declared, DataType found) {
        if (declared instanceof StructType struct && found instanceof StructType keys) {
            return new StructType(struct.fields().stream()
                    .map(field -> {
                        int index = keys.indexOf(field.name());
                        return index < 0
                                ? field
                                : new StructField(
                                        keys.field(index).name(),
                                        withKeys(field.type(), keys.field(index).type()));
                    })
                    .toList());
        }
        return declared instanceof ArrayType array && found instanceof ArrayType elements
                ? new ArrayType(withKeys(array.elementType(), elements.elementType()))
                : declared;
    }

    private static DataType withDistinctNames(DataType type) {
        if (type instanceof StructType struct) {
            List<String> names = DistinctNames.of(struct.names());
            return new StructType(IntStream.range(0, names.size())
                    .mapToObj(i -> {
                        StructField field = new StructField(
                                names.get(i), withDistinctNames(struct.field(i).type()));
                        return field.name().equals(struct.field(i).name())
                                ? field
                                : field.withMetadata(
                                        StructField.COMMENT,
                                        "the key \"" + struct.field(i).name() + "\"");
                    })
                    .toList());
        }
        return type instanceof ArrayType array ? new ArrayType(withDistinctNames(array.elementType())) : type;
    }

    @Override
    public String name() {
        return "json";
    }

    @Override
    public List<String> fileExtensions() {
        return List.of();
    }

    @Override
    public Optional<StructType> inferSchema(List<DataFile> files, FormatOptions unused) {
        return keyed.size() == 0
                ? Optional.empty()
                : Optional.of(new StructType(((StructType) withDistinctNames(keyed))
                        .fields().stream().map(GuessedTypes::mark).toList()));
    }

    @Override
    public Statistics statistics(DataFile file, StructType schema, FormatOptions unused) {
        return new Statistics(
                OptionalLong.of(Objects.requireNonNull(surveys.get(file)).rows()),
                OptionalLong.of(file.size()),
                Map.of());
    }

    @Override
    public Source scan(DataFile file, StructType schema, ScanRequest request, FormatOptions unused) {
        TextFile text = new TextFile(file, options);
        StructType wanted = new StructType(
                TextScans.columnsOf(schema, request).stream().map(keyed::field).toList());
        ParseMode mode = ParseMode.of(options);
        if (!Objects.requireNonNull(surveys.get(file)).lines()) {
            return TextScans.source(
                    text,
                    List.of(TextRange.WHOLE),
                    request,
                    whole -> new DocumentReader(text, wanted, request.columns(), mode));
        }
        JsonLines lines = new JsonLines(text, wanted, -1, options);
        return TextScans.source(text, text.ranges(0), request, range -> lines.open(range, false, request.columns()));
    }

    /** Streams the records of a file that is not a record a line. */
    private final class DocumentReader implements RowReader {
        private final JsonDocuments documents;
        private final JsonValues.Reader reader;
        private final RowBuffer rows;
        private final int width;
        private final ParseMode mode;

        DocumentReader(TextFile file, StructType wanted, StructType columns, ParseMode mode) throws IOException {
            JsonFactory factory = JsonSyntax.factory(options);
            this.reader = new JsonValues(options, factory, true)
                    .reader(records.isObjects() ? wanted : keyed.field(0).type());
            this.rows = new RowBuffer(columns.types());
            this.width = columns.size();
            this.mode = mode;
            this.documents = new JsonDocuments(file, factory);
        }

        @Override
        public @Nullable Batch next() throws IOException {
            try {
                long end = documents.parser().currentLocation().getByteOffset() + BATCH_BYTES;
                while (!rows.isFull()
                        && documents.parser().currentLocation().getByteOffset() < end
                        && documents.next()) {
                    appendRecord();
                }
            } catch (JsonProcessingException e) {
                throw documents.malformed(e);
            }
            return rows.take();
        }

        private void appendRecord() throws IOException {
            JsonValues.Reading reading = new JsonValues.Reading(documents.parser(), null);
            Object value = reader.readNullable(reading);
            String problem = reading.problem();
            if (problem != null && mode == ParseMode.FAILFAST) {
                throw documents.malformed(problem + " With the mode PERMISSIVE it is read as NULL.");
            }
            for (int column = 0; column < width; column++) {
                rows.column(column)
                        .append(
                                value == null || value == JsonValues.MISMATCH
                                        ? null
                                        : records.isObjects() ? ((List<?>) value).get(column) : value);
            }
            rows.endRow(problem == null || mode == ParseMode.PERMISSIVE);
        }

        @Override
        public void close() throws IOException {
            documents.close();
        }
    }
}
