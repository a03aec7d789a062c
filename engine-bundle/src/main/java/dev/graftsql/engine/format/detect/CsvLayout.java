package dev.graftsql.engine.format.detect;

import dev.graftsql.engine.format.csv.CsvDialect;
import java.util.List;

/**
 * Where a CSV file's table is and how it is written.
 *
 * @param names one for each field, made up if there is no header
 * @param named how many fields are left without those at the end that the first row leaves empty
 * @param dataStart the offset of the first record after the header
 * @param trailingSeparator whether the rows, and not the header, end in a separator
 * @param titles the records above the table that were recognised as a title
 * @param quotesMeanText whether plain words are never quoted, so that other needless quotes say something
 * @param untouched whether the table begins at the first byte and its header ends in a line feed, as COPY writes it
 */
record CsvLayout(
        CsvDialect dialect,
        List<String> names,
        int named,
        FirstRow firstRow,
        long dataStart,
        boolean trailingSeparator,
        List<String> titles,
        boolean quotesMeanText,
        boolean untouched) {
    static CsvLayout empty(CsvDialect dialect) {
        return new CsvLayout(dialect, List.of(), 0, FirstRow.DATA, 0, false, List.of(), false, false);
    }

    boolean header() {
        return firstRow.isHeader();
    }

    /** Whether there are several columns, with this between them. */
    boolean isSeparatedBy(String separator) {
        return names.size() > 1 && dialect.separator().equals(separator);
    }

    String describe() {
        return "separator '" + dialect.separator().replace("\t", "\\t") + "', " + (header() ? "header" : "no header")
                + (dialect.trimLeading() ? ", leading spaces dropped" : "")
                + (titles.isEmpty() ? "" : ", title lines: " + titles.size());
    }
}
