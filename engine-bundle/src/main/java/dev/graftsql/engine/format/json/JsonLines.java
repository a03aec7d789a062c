package dev.graftsql.engine.format.json;

import dev.graftsql.engine.format.lines.LineReader;
import dev.graftsql.engine.format.lines.ParseMode;
import dev.graftsql.engine.format.lines.RowBuffer;
import dev.graftsql.engine.format.lines.RowReader;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.lines.TextRange;
import dev.graftsql.engine.format.lines.TextWindow;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.StructType;
import dev.graftsql.value.Bytes;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads JSON that has its records on lines: a row for an object, and one for each object of an array. */
public final class JsonLines {
    private final TextFile file;
    private final StructType keyed;
    private final FormatOptions options;
    private final JsonStringParser parser;
    private final ParseMode mode;
    private final int corruptColumn;

    /** {@code keyed} has the wanted columns, named by their keys; {@code corruptColumn} is one of them, or -1. */
    public JsonLines(TextFile file, StructType keyed, int corruptColumn, FormatOptions options) {
        this.file = file;
        this.keyed = keyed;
        this.options = options;
        this.parser = new JsonStringParser(new ArrayType(keyed), options, true);
        this.mode = ParseMode.of(options);
        this.corruptColumn = corruptColumn;
    }

    /** A reader of batches of {@code columns}; with {@code whole}, all of the range is one line. */
    public RowReader open(TextRange range, boolean whole, StructType columns) throws IOException {
        byte[] lineBreak = TextWindow.lineBreakOf(options);
        FlatRows flat = lineBreak.length == 0 && !whole ? new FlatRows(keyed, options) : null;
        TextWindow window = TextWindow.open(file, range, lineBreak);
        return new LineReader(window, whole, columns, (data, start, end, rows) -> {
            if (flat == null || !flat.append(data, start, end, rows)) {
                Bytes line = new Bytes(data, start, end - start);
                for (Bytes document : whole ? JsonDocuments.of(line, options) : List.of(line)) {
                    parse(document, window.offsetOf(document.start()), rows);
                }
            }
        });
    }

    private void parse(Bytes line, long offset, RowBuffer rows) {
        JsonStringParser.Parsed parsed = parser.parse(line);
        String problem = parsed.problem();
        if (problem != null && mode == ParseMode.FAILFAST) {
            throw file.malformed(offset, problem + " With the mode PERMISSIVE what is wrong is read as NULL.");
        }
        if (problem != null && mode == ParseMode.DROPMALFORMED) {
            return;
        }
        String corrupt = problem == null ? null : line.toString();
        if (parsed.value() instanceof List<?> records) {
            for (Object record : records) {
                append((List<?>) record, corrupt, rows);
            }
        } else if (problem != null) {
            append(null, corrupt, rows);
        }
    }

    private void append(@Nullable List<?> record, @Nullable String corrupt, RowBuffer rows) {
        for (int column = 0; column < keyed.size(); column++) {
            rows.column(column)
                    .append(
                            column == corruptColumn && corrupt != null
                                    ? corrupt
                                    : record == null ? null : record.get(column));
        }
        rows.endRow(true);
    }
}
