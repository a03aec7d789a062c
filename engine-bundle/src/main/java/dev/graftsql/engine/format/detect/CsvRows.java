package dev.graftsql.engine.format.detect;

import dev.graftsql.engine.format.csv.CsvReader;
import dev.graftsql.engine.format.csv.CsvTokenizer;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.spelling.LooseFields;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file as people save it: all its records but the empty ones, each with the first row's fields.
 *
 * @param keepsEmpty whether a record of empty fields is a row of NULLs
 */
record CsvRows(TextFile file, CsvLayout layout, boolean keepsEmpty) implements CsvReader.Shape {
    @Override
    public boolean advance(CsvTokenizer records) throws IOException {
        while (records.nextRecord()) {
            if (!isEmpty(records)
                    || (keepsEmpty && records.count() == layout.names().size())) {
                return true;
            }
        }
        return false;
    }

    static boolean isEmpty(CsvTokenizer record) {
        for (int field = 0; field < record.count(); field++) {
            if (record.isQuoted(field)
                    || LooseFields.trimStart(record.data(), record.start(field), record.end(field))
                            < record.end(field)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public @Nullable String problem(CsvTokenizer record) {
        CsvTokenizer.Problem problem = record.problem();
        if (problem != null) {
            return CsvReader.describe(problem);
        }
        if (!record.isValidText()) {
            return file.encodingProblem("read_csv");
        }
        int fields = layout.names().size();
        if ((record.count() >= layout.named() && record.count() <= fields) || hasEmptyTail(record, fields)) {
            return null;
        }
        return "has " + record.count() + " fields where the first row has " + fields
                + ". With read_csv(path, mode => 'PERMISSIVE') such rows are padded or cut, and with"
                + " 'DROPMALFORMED' left out; the options sep and skipRows say what the separator is and where the table begins.";
    }

    /** Where every row ends in a separator, it ends the last field and begins no other. */
    private boolean hasEmptyTail(CsvTokenizer record, int fields) {
        return record.count() == fields + 1
                && !record.isQuoted(fields)
                && record.start(fields) == record.end(fields)
                && layout.trailingSeparator();
    }
}
