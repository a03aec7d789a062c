package dev.graftsql.engine.format.text;

import dev.graftsql.engine.format.lines.LineReader;
import dev.graftsql.engine.format.lines.Printer;
import dev.graftsql.engine.format.lines.ReadBack;
import dev.graftsql.engine.format.lines.RowReader;
import dev.graftsql.engine.format.lines.TextCompression;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.lines.TextLayout;
import dev.graftsql.engine.format.lines.TextOutput;
import dev.graftsql.engine.format.lines.TextScans;
import dev.graftsql.engine.format.lines.TextWindow;
import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.FormatWriter;
import dev.graftsql.physical.Source;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.Statistics;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The format {@code hive-text}: tables STORED AS TEXTFILE. Its options are the table's serde properties. */
public final class HiveTextFormat implements FileFormat {
    private static final Set<String> WRITE_OPTIONS = Set.of(
            "compression",
            "field.delim",
            "collection.delim",
            "mapkey.delim",
            "escape.delim",
            "serialization.null.format",
            "serialization.encoding");

    @Override
    public String name() {
        return "hive-text";
    }

    @Override
    public List<String> fileExtensions() {
        return List.of();
    }

    @Override
    public Optional<StructType> inferSchema(List<DataFile> files, FormatOptions options) {
        return Optional.empty();
    }

    @Override
    public Statistics statistics(DataFile file, StructType schema, FormatOptions options) {
        return TextScans.statistics(file, withEncoding(options));
    }

    private static FormatOptions withEncoding(FormatOptions options) {
        return options.withDefaults(
                Map.of("encoding", options.get("serialization.encoding").orElse("UTF-8")));
    }

    @Override
    public Source scan(DataFile file, StructType schema, ScanRequest request, FormatOptions options) {
        refuseUnhonoured(options);
        TextFile text = new TextFile(file, withEncoding(options));
        HiveValues values = new HiveValues(options);
        return TextScans.source(text, text.ranges(0), request, range -> {
            TextWindow window = TextWindow.open(text, range, new byte[0]);
            int skipped = 0;
            while (range.start() == 0 && skipped < options.getInt("skip.header.line.count", 0) && window.nextLine()) {
                skipped++;
            }
            return reader(window, values, schema, TextScans.columnsOf(schema, request));
        });
    }

    private static RowReader reader(TextWindow window, HiveValues values, StructType schema, List<Integer> wanted) {
        StructType columns = new StructType(wanted.stream().map(schema::field).toList());
        return new LineReader(window, false, columns, (data, start, end, row) -> {
            List<Bytes> fields = values.fields(new Bytes(data, start, end - start), schema.size());
            for (int column = 0; column < wanted.size(); column++) {
                int field = wanted.get(column);
                row.column(column)
                        .append(values.read(
                                field < fields.size() ? fields.get(field) : null,
                                schema.field(field).type(),
                                1));
            }
            row.endRow(true);
        });
    }

    /** Refuses the properties that change a table's rows in Hive and would not here. */
    private static void refuseUnhonoured(FormatOptions options) {
        if (options.getInt("skip.footer.line.count", 0) != 0) {
            throw GraftException.unsupported("Hive text with skip.footer.line.count");
        }
        if (!options.get("textinputformat.record.delimiter").orElse("\n").equals("\n")) {
            throw GraftException.unsupported("Hive text with textinputformat.record.delimiter");
        }
        if (!isUtf8(options) && !HiveDelimiters.of(options).areAscii()) {
            // Hive looks for the delimiter's one byte after it has turned the line into UTF-8.
            throw GraftException.unsupported(
                    "Hive text with both a serialization.encoding and a delimiter beyond ASCII");
        }
    }

    private static boolean isUtf8(FormatOptions options) {
        return TextFile.charsetOf(withEncoding(options)).equals(StandardCharsets.UTF_8);
    }

    @Override
    public Optional<Set<String>> writeOptions() {
        return Optional.of(WRITE_OPTIONS);
    }

    @Override
    public void checkWritable(StructType schema, FormatOptions options) {
        if (options.getInt("skip.header.line.count", 0) != 0) {
            throw GraftException.unsupported(
                    "writing to a Hive text table with skip.header.line.count, whose first rows would be skipped");
        }
        refuseUnhonoured(options);
        TextOutput.check("Hive text", schema, withEncoding(options));
    }

    @Override
    public String fileSuffix(FormatOptions options) {
        return TextCompression.ofOption(options).suffix();
    }

    @Override
    public FormatWriter writer(OutputStream out, StructType schema, FormatOptions options) throws IOException {
        HiveValues values = new HiveValues(options);
        // A delimiter beyond ASCII is one byte that is not UTF-8, so a line is printed as a character for each byte.
        boolean bytewise = isUtf8(options);
        TextLayout layout = new TextLayout(
                "",
                Printer.ofBoxedRows((row, line) -> {
                    StringBuilder bytes = bytewise ? line : new StringBuilder();
                    values.print(row, schema, 0, bytes);
                    if (!bytewise) {
                        line.append(Utf8.requireText(Bytes.of(bytes.toString().getBytes(StandardCharsets.ISO_8859_1))));
                    }
                }),
                "\n",
                "",
                "");
        return new TextOutput(
                out,
                bytewise
                        ? FormatOptions.of(Map.of("encoding", "ISO-8859-1"), options.zone())
                                .withDefaults(options.asMap())
                        : withEncoding(options),
                layout,
                options.table()
                        .map(table -> new ReadBack(
                                schema,
                                withEncoding(options),
                                withEncoding(table),
                                new TableReading(schema, new HiveValues(table))))
                        .orElse(null));
    }

    private record TableReading(StructType schema, HiveValues values) implements ReadBack.Reading {
        @Override
        public RowReader open(Bytes text) {
            return reader(
                    TextWindow.of(text, new byte[0]),
                    values,
                    schema,
                    IntStream.range(0, schema.size()).boxed().toList());
        }

        @Override
        public Optional<String> advice(@Nullable Object value, DataType type) {
            return value == null ? Optional.empty() : values.advice(value, type);
        }
    }
}
