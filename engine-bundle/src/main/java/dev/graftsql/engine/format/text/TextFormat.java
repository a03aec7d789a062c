package dev.graftsql.engine.format.text;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.lines.LineReader;
import dev.graftsql.engine.format.lines.Printer;
import dev.graftsql.engine.format.lines.ReadBack;
import dev.graftsql.engine.format.lines.RowReader;
import dev.graftsql.engine.format.lines.TextCompression;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.lines.TextLayout;
import dev.graftsql.engine.format.lines.TextOutput;
import dev.graftsql.engine.format.lines.TextRange;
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
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Storage;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The format {@code text}: one string column, with a row for each line, or for each file with {@code wholetext}. */
public final class TextFormat implements FileFormat {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public List<String> fileExtensions() {
        return List.of("txt", "text", "log");
    }

    @Override
    public Optional<StructType> inferSchema(List<DataFile> files, FormatOptions options) {
        return Optional.of(StructType.of(new StructField("value", AtomicType.STRING)));
    }

    @Override
    public Statistics statistics(DataFile file, StructType schema, FormatOptions options) {
        return TextScans.statistics(file, options);
    }

    @Override
    public Source scan(DataFile file, StructType schema, ScanRequest request, FormatOptions options) {
        checkSchema(schema);
        TextFile text = new TextFile(file, options);
        boolean whole = options.getBoolean("wholetext", false);
        byte[] lineBreak = TextWindow.lineBreakOf(options);
        return TextScans.source(
                text,
                whole ? List.of(TextRange.WHOLE) : text.ranges(0),
                request,
                range -> reader(TextWindow.open(text, range, lineBreak), whole, request.columns()));
    }

    private static RowReader reader(TextWindow window, boolean whole, StructType columns) {
        boolean wanted = columns.size() > 0;
        return new LineReader(window, whole, columns, (data, start, end, row) -> {
            if (wanted) {
                Utf8.append(data, start, end, row.column(0));
            }
            row.endRow(true);
        });
    }

    private static void checkSchema(StructType schema) {
        if (schema.size() != 1) {
            throw new GraftException(
                    "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", "A text file has one column, not " + schema.size() + ".");
        }
        if (schema.field(0).type().storage() != Storage.BYTES || schema.field(0).type() == AtomicType.BINARY) {
            throw FileErrors.unsupportedColumn("text", schema.field(0));
        }
    }

    @Override
    public Optional<Set<String>> writeOptions() {
        return Optional.of(TextOutput.OPTIONS);
    }

    @Override
    public void checkWritable(StructType schema, FormatOptions options) {
        checkSchema(schema);
        TextOutput.check("text", schema, options);
    }

    @Override
    public String fileSuffix(FormatOptions options) {
        return ".txt" + TextCompression.ofOption(options).suffix();
    }

    @Override
    public FormatWriter writer(OutputStream out, StructType schema, FormatOptions options) throws IOException {
        TextLayout layout = TextLayout.ofLines(
                options,
                "",
                Printer.ofBoxedRows((row, line) ->
                        line.append(row.getFirst() instanceof Bytes text ? Utf8.requireText(text) : "")));
        return new TextOutput(
                out,
                options,
                layout,
                options.table()
                        .map(table -> new ReadBack(schema, options, table, new TableReading(schema, table)))
                        .orElse(null));
    }

    private record TableReading(StructType schema, FormatOptions table) implements ReadBack.Reading {
        @Override
        public boolean readsWholeFiles() {
            return table.getBoolean("wholetext", false);
        }

        @Override
        public RowReader open(Bytes text) {
            return reader(TextWindow.of(text, TextWindow.lineBreakOf(table)), readsWholeFiles(), schema);
        }

        @Override
        public Optional<String> advice(@Nullable Object value, DataType type) {
            if (readsWholeFiles()) {
                return Optional.of("The table's option wholetext reads all lines of a file as one row.");
            }
            if (value == null) {
                return Optional.of("It is NULL, which a text table cannot hold. A table USING csv can.");
            }
            String text = value.toString();
            return text.contains("\n")
                            || text.contains("\r")
                            || table.get("lineSep").filter(text::contains).isPresent()
                    ? Optional.of("It has a line break. Give the table an option lineSep that no value contains.")
                    : Optional.empty();
        }
    }
}
