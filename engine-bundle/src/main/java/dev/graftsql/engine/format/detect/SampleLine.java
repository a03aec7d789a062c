package dev.graftsql.engine.format.detect;

import dev.graftsql.engine.format.csv.CsvTokenizer;
import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.value.Bytes;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of a file's first records, which lies in {@code [start, end)}. */
record SampleLine(
        List<Cell> cells,
        String excerpt,
        long start,
        long end,
        int breakBytes,
        CsvTokenizer.@Nullable Problem problem) {
    record Cell(String text, boolean quoted) {
        boolean isNeedlesslyQuoted() {
            return quoted && text.chars().noneMatch(character -> ",;|\t\"\r\n".indexOf(character) >= 0);
        }

        boolean isSpaced() {
            return !quoted && text.startsWith(" ");
        }
    }

    static SampleLine of(CsvTokenizer record) {
        List<String> texts = record.texts();
        Bytes text = record.record();
        return new SampleLine(
                IntStream.range(0, texts.size())
                        .mapToObj(field -> new Cell(texts.get(field), record.isQuoted(field)))
                        .toList(),
                Utf8.excerpt(text.data(), text.start(), text.start() + text.length()),
                record.offset(),
                record.nextOffset(),
                (int) (record.nextOffset() - record.offset()) - text.length(),
                record.problem());
    }

    int width() {
        return cells.size();
    }

    String text(int column) {
        return cells.get(column).text;
    }

    /** The width without the blank cells at the end. */
    int filledWidth() {
        int width = width();
        while (width > 0 && text(width - 1).isBlank()) {
            width--;
        }
        return width;
    }

    /** Whether no separator is followed at once by an unquoted value, as in prose. */
    boolean isSpaced() {
        return cells.stream().skip(1).allMatch(cell -> cell.quoted || cell.text.isEmpty() || cell.isSpaced());
    }

    /** Whether every quote is around a cell, as it is with the right separator. */
    boolean isClean() {
        return problem == null && cells.stream().noneMatch(cell -> !cell.quoted && cell.text.contains("\""));
    }
}
