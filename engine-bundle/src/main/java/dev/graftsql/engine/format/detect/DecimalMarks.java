package dev.graftsql.engine.format.detect;

import dev.graftsql.engine.format.spelling.ColumnProfile;
import dev.graftsql.engine.format.spelling.NumberProfile;
import dev.graftsql.format.FormatOptions;
import java.util.Optional;

/**
 * Decides the decimal mark of each column of one file. A column's own values decide; only where all are like 1.234 or
 * 1,234 do the file's separator and its other columns count.
 *
 * @param points whether some column can only have decimal points
 * @param commas the same for decimal commas
 */
record DecimalMarks(Optional<Character> given, CsvLayout layout, boolean points, boolean commas) {
    enum Confidence {
        SURE,
        /** Read so, with a warning. */
        LIKELY,
        /** Text, unless the column is declared a number. */
        OPEN
    }

    record Choice(char mark, Confidence confidence) {}

    static DecimalMarks of(CsvSurvey file, FormatOptions options) {
        return new DecimalMarks(
                ReadOptions.decimalMark(options), file.layout(), proves(file, '.', ','), proves(file, ',', '.'));
    }

    private static boolean proves(CsvSurvey file, char mark, char other) {
        return file.columns().stream()
                .anyMatch(column -> column.numbers(mark).isPossible()
                        && !column.numbers(other).isPossible());
    }

    Choice of(ColumnProfile column) {
        NumberProfile point = column.numbers('.');
        NumberProfile comma = column.numbers(',');
        boolean commaSeparated = layout.isSeparatedBy(",");
        boolean semicolons = layout.isSeparatedBy(";");
        boolean european = semicolons && commas && !points;
        if (given.isPresent()) {
            return new Choice(given.get(), Confidence.SURE);
        }
        if (!point.isPossible() && !comma.isPossible()) {
            // Numbers among other text, which only a declared type asks for.
            return new Choice(semicolons && !points ? ',' : '.', commaSeparated ? Confidence.SURE : Confidence.OPEN);
        }
        if (!comma.isPossible() || (point.isPossible() && !point.hasGroups() && !comma.hasGroups())) {
            return new Choice('.', Confidence.SURE);
        }
        if (!point.isPossible()) {
            if (comma.scale() == 0) {
                // 1.234.567 may be a version or a telephone number.
                return new Choice(',', semicolons ? Confidence.SURE : Confidence.OPEN);
            }
            // In quotes, "1,2" may be a list.
            boolean list = !comma.hasGroups()
                    && (layout.dialect().separator().equals(",") || (layout.quotesMeanText() && column.isAllQuoted()));
            return new Choice(',', !list ? Confidence.SURE : comma.scale() > 1 ? Confidence.LIKELY : Confidence.OPEN);
        }
        if (point.hasGroups()) {
            // All are like 1,234.
            boolean settled = !comma.hasGroups() && (european || (commaSeparated && points && !commas));
            return new Choice(semicolons && !points ? ',' : '.', settled ? Confidence.SURE : Confidence.OPEN);
        }
        // All are like 1.234. Whole numbers among them hint at thousands, and none at a fixed scale.
        if (commaSeparated || (points && !commas)) {
            return new Choice('.', commas ? Confidence.LIKELY : Confidence.SURE);
        }
        if (european && point.hasUnmarked()) {
            return new Choice(',', Confidence.LIKELY);
        }
        return new Choice('.', semicolons || commas || point.hasUnmarked() ? Confidence.OPEN : Confidence.LIKELY);
    }
}
