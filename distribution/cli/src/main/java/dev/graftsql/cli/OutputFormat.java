package dev.graftsql.cli;

import dev.graftsql.QueryResult;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.TextTable;
import dev.graftsql.type.DataType;
import dev.graftsql.value.Bytes;
import dev.graftsql.value.MapValue;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The ways to print a result. Each writes rows as they come. */
enum OutputFormat {
    /** For a terminal: aligned, with control characters escaped. */
    TABLE,
    /** RFC 4180 with a header. NULL is an empty field, and the empty string is {@code ""}. */
    CSV,
    /** As spark-sql prints: no header, and nothing quoted or escaped. */
    TSV,
    /** An object a line. */
    JSON;

    static OptionSpec option() {
        return Subcommand.option("--format", "FORMAT", "table (the default), csv, tsv or json.")
                .build();
    }

    static OutputFormat of(ParseResult options) {
        String name = options.matchedOptionValue("--format", "table");
        return named(name)
                .orElseThrow(() ->
                        Subcommand.wrongCall(options, "--format is table, csv, tsv or json, not '" + name + "'."));
    }

    static Optional<OutputFormat> named(String name) {
        for (OutputFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    void write(QueryResult result, Writer out) throws IOException {
        switch (this) {
            case TABLE -> writeTable(result, out);
            case CSV -> {
                out.write(result.schema().names().stream()
                        .map(OutputFormat::csvField)
                        .collect(Collectors.joining(",", "", "\n")));
                writeSeparated(result, out, ',', "", (value, type) -> csvField(exactText(result, value, type)));
            }
            case TSV -> writeSeparated(result, out, '\t', "NULL", result::text);
            case JSON -> JsonLines.write(result, out);
        }
    }

    private static void writeTable(QueryResult result, Writer out) throws IOException {
        try {
            TextTable.print(result.schema(), result::next, result::text, line -> {
                try {
                    out.write(line + "\n");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private static void writeSeparated(
            QueryResult result, Writer out, char separator, String nullText, BiFunction<Object, DataType, String> field)
            throws IOException {
        List<DataType> types = result.schema().types();

        StringBuilder line = new StringBuilder();
        for (Batch batch = result.next(); batch != null; batch = result.next()) {
            for (int row = 0; row < batch.size(); row++) {
                line.setLength(0);
                for (int column = 0; column < types.size(); column++) {
                    if (column > 0) {
                        line.append(separator);
                    }
                    Object value = batch.column(column).get(row);
                    line.append(value == null ? nullText : field.apply(value, types.get(column)));
                }
                out.append(line.append('\n'));
            }
            out.flush();
        }
    }

    /** Refuses a value whose bytes would be printed as replacement characters. */
    private static String exactText(QueryResult result, Object value, DataType type) {
        String text = result.text(value, type);
        if (text.indexOf('\uFFFD') >= 0 && !isUtf8(value)) {
            throw new GraftException(
                    "INVALID_UTF8_STRING",
                    "A value of type " + type.typeName()
                            + " is not UTF-8, so CSV cannot hold it. Select it with hex(), or for"
                            + " binaries use --format json or set spark.sql.binaryOutputStyle.");
        }
        return text;
    }

    private static boolean isUtf8(@Nullable Object value) {
        return switch (value) {
            case Bytes bytes -> Bytes.of(bytes.toString()).equals(bytes);
            case List<?> parts -> parts.stream().allMatch(OutputFormat::isUtf8);
            case MapValue map -> isUtf8(map.keys()) && isUtf8(map.values());
            case null, default -> true;
        };
    }

    private static String csvField(String text) {
        boolean plain = !text.isEmpty()
                && text.indexOf(',') < 0
                && text.indexOf('"') < 0
                && text.indexOf('\n') < 0
                && text.indexOf('\r') < 0;
        return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
