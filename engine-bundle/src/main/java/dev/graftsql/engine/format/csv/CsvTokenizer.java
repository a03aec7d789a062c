package dev.graftsql.engine.format.csv;

import dev.graftsql.engine.format.lines.ByteSearch;
import dev.graftsql.engine.format.lines.TextFile;
import dev.graftsql.engine.format.lines.TextRange;
import dev.graftsql.engine.format.lines.TextWindow;
import dev.graftsql.engine.format.lines.Utf8;
import dev.graftsql.value.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts CSV text into records and fields, as positions in a window's buffer. It works on bytes and makes no strings, which
 * is what lets a scan keep up with a native engine's.
 */
public final class CsvTokenizer implements Closeable {
    /** The most fields in a record, which is Spark's limit too. */
    public static final int MAX_FIELDS = 20_480;

    /** What can be wrong with a record's text. */
    public enum Problem {
        UNCLOSED_QUOTE,
        STRAY_QUOTE,
        TOO_MANY_FIELDS
    }

    private static final byte PLAIN = 0;
    private static final byte QUOTED = 1;
    private static final byte ESCAPED = 2;

    private final TextWindow window;
    private final CsvDialect dialect;
    private final byte[] separator;
    private final byte firstBreak;
    private final byte secondBreak;
    /** Whether a field that does not begin with a quote or a space is simply all up to the next separator. */
    private final boolean simple;

    private byte[] data;
    private int[] starts = new int[32];
    private int[] ends = new int[32];
    private byte[] kinds = new byte[32];
    private int count;
    private int recordStart;
    private int recordEnd;
    private boolean ascii;
    /** The length of the line break, CR or CRLF, that is a line feed within quotes; 0 for none. */
    private int foldedBreak;

    private @Nullable Problem problem;

    public CsvTokenizer(TextWindow window, CsvDialect dialect) {
        this.window = window;
        this.dialect = dialect;
        this.data = window.data();
        this.separator = dialect.separator().getBytes(StandardCharsets.UTF_8);
        this.firstBreak = (byte) (dialect.lineBreak() == CsvDialect.NONE ? '\n' : dialect.lineBreak());
        this.secondBreak = (byte) (dialect.lineBreak() == CsvDialect.NONE ? '\r' : dialect.lineBreak());
        this.simple = separator.length == 1 && !dialect.trimLeading() && !dialect.trimTrailing();
    }

    public static CsvTokenizer open(TextFile file, TextRange range, CsvDialect dialect) throws IOException {
        return new CsvTokenizer(TextWindow.open(file, range, dialect.lineBreakBytes()), dialect);
    }

    /** From here on, the kind of line break that ends the first record is a line feed within quotes, as in Spark. */
    CsvTokenizer foldingLineBreaks() {
        int at = scanRecord(window.position());
        foldedBreak = data[at] != '\r' ? 0 : data[at + 1] == '\n' ? 2 : 1;
        return this;
    }

    /** Moves to the next record, blank or not; comments are passed over. */
    public boolean nextRecord() throws IOException {
        while (window.hasRecord()) {
            data = window.data();
            recordStart = window.position();
            if (data[recordStart] == dialect.comment()) {
                window.nextLine();
                continue;
            }
            recordEnd = scanRecord(recordStart);
            int after = recordEnd + (data[recordEnd] == '\r' && data[recordEnd + 1] == '\n' ? 2 : 1);
            if (after <= window.limit() || window.exhausted()) {
                window.moveTo(after);
                return true;
            }
            window.refill();
        }
        return false;
    }

    /** Moves to the next record that is not blank. */
    public boolean next() throws IOException {
        while (nextRecord()) {
            if (!isBlank()) {
                return true;
            }
        }
        return false;
    }

    /** Whether the record is nothing but white space, and no separator. */
    public boolean isBlank() {
        return count == 1 && skipBlanks(recordStart) >= recordEnd;
    }

    /** Returns where the record's line break is. */
    private int scanRecord(int start) {
        byte[] text = data;
        byte separatorByte = separator[0];
        int quote = dialect.quote();
        long separators = ByteSearch.pattern(separatorByte);
        long firstBreaks = ByteSearch.pattern(firstBreak);
        long secondBreaks = ByteSearch.pattern(secondBreak);
        long seen = 0;
        count = 0;
        problem = null;
        for (int at = start; ; at++) {
            if (!simple || text[at] == quote || text[at] == ' ') {
                at = scanField(at);
                seen = -1;
            } else {
                int from = at;
                long word = ByteSearch.word(text, at);
                long found = ByteSearch.matches(word, separators, firstBreaks, secondBreaks);
                for (seen |= word; found == 0; seen |= word) {
                    at += Long.BYTES;
                    word = ByteSearch.word(text, at);
                    found = ByteSearch.matches(word, separators, firstBreaks, secondBreaks);
                }
                at += Long.numberOfTrailingZeros(found) >>> 3;
                add(from, at, PLAIN);
            }
            if (text[at] != separatorByte) {
                ascii = (seen & ByteSearch.HIGH_BITS) == 0;
                return at;
            }
            at += separator.length - 1;
        }
    }

    /** Any field; returns where the separator or line break after it is. */
    private int scanField(int start) {
        int content = dialect.trimLeading() || dialect.strict() ? skipBlanks(start) : start;
        if (data[content] == dialect.quote()) {
            return scanQuoted(content);
        }
        return scanPlain(dialect.trimLeading() ? content : start, start);
    }

    private int scanPlain(int start, int searchFrom) {
        int stop = searchFrom - 1;
        do {
            stop = ByteSearch.find(
                    data,
                    stop + 1,
                    ByteSearch.pattern(separator[0]),
                    ByteSearch.pattern(firstBreak),
                    ByteSearch.pattern(secondBreak));
        } while (!endsField(stop));
        int end = stop;
        while (dialect.trimTrailing() && end > start && isSpace(data[end - 1])) {
            end--;
        }
        add(start, end, PLAIN);
        return stop;
    }

    private int scanQuoted(int opening) {
        int quote = dialect.quote();
        int escape = dialect.escape() == CsvDialect.NONE ? quote : dialect.escape();
        byte kind = QUOTED;
        for (int at = opening + 1; ; at++) {
            at = findInQuotes(at, quote, escape);
            if (at == window.limit() || (isBreak(data[at]) && !dialect.multiLine())) {
                report(Problem.UNCLOSED_QUOTE);
                add(opening + 1, at, kind);
                return at;
            }
            if (data[at] == '\r' && foldedBreak > 0) {
                kind = ESCAPED;
            } else if (data[at] == dialect.escape() && (data[at + 1] == quote || data[at + 1] == escape)) {
                kind = ESCAPED;
                at++;
            } else if (data[at] == quote) {
                // As in Spark, the last of several quotes may close the field, and the others are then text.
                while (!dialect.strict() && data[at + 1] == quote) {
                    at++;
                }
                int stop = skipBlanks(at + 1);
                if (endsField(stop)) {
                    add(opening + 1, at, kind);
                    return stop;
                }
                // The quotes were not around the field after all, so they are text.
                report(Problem.STRAY_QUOTE);
                return scanPlain(opening, at + 1);
            }
        }
    }

    private int findInQuotes(int from, int quote, int escape) {
        return ByteSearch.find(
                data,
                from,
                ByteSearch.pattern(quote),
                ByteSearch.pattern(escape),
                ByteSearch.pattern(firstBreak),
                ByteSearch.pattern(secondBreak));
    }

    private void report(Problem found) {
        if (dialect.strict() && problem == null) {
            problem = found;
        }
    }

    private int skipBlanks(int from) {
        int at = from;
        while (isSpace(data[at]) && !endsField(at)) {
            at++;
        }
        return at;
    }

    private static boolean isSpace(byte value) {
        return value >= 0 && value <= ' ';
    }

    private boolean isBreak(byte value) {
        return value == firstBreak || value == secondBreak;
    }

    private boolean endsField(int at) {
        if (data[at] != separator[0]) {
            return isBreak(data[at]);
        }
        return separator.length == 1
                || Arrays.equals(
                        data, at, Math.min(at + separator.length, window.limit()), separator, 0, separator.length);
    }

    private void add(int start, int end, byte kind) {
        if (count == starts.length && !grow()) {
            return;
        }
        starts[count] = start;
        ends[count] = end;
        kinds[count++] = kind;
    }

    private boolean grow() {
        if (count == MAX_FIELDS) {
            problem = Problem.TOO_MANY_FIELDS;
            return false;
        }
        starts = Arrays.copyOf(starts, Math.min(MAX_FIELDS, count * 2));
        ends = Arrays.copyOf(ends, starts.length);
        kinds = Arrays.copyOf(kinds, starts.length);
        return true;
    }

    public int count() {
        return count;
    }

    public byte[] data() {
        return data;
    }

    /** Where a field's text begins, inside its quotes. It is the value as it stands unless {@link #isEscaped}. */
    public int start(int field) {
        return starts[field];
    }

    public int end(int field) {
        return ends[field];
    }

    public boolean isQuoted(int field) {
        return kinds[field] != PLAIN;
    }

    public boolean isEscaped(int field) {
        return kinds[field] == ESCAPED;
    }

    /** A field's value, valid until the next record. */
    public Bytes value(int field) {
        if (!isEscaped(field)) {
            return new Bytes(data, starts[field], ends[field] - starts[field]);
        }
        byte[] plain = new byte[ends[field] - starts[field]];
        int length = 0;
        int at = starts[field];
        while (at < ends[field]) {
            boolean escapes = data[at] == dialect.escape()
                    && at + 1 < ends[field]
                    && (data[at + 1] == dialect.quote() || data[at + 1] == dialect.escape());
            at += escapes ? 1 : 0;
            boolean folds = data[at] == '\r' && (foldedBreak == 1 || (foldedBreak == 2 && data[at + 1] == '\n'));
            plain[length++] = folds ? (byte) '\n' : data[at];
            at += folds ? foldedBreak : 1;
        }
        return new Bytes(plain, 0, length);
    }

    public List<String> texts() {
        return IntStream.range(0, count)
                .mapToObj(field -> value(field).toString())
                .toList();
    }

    /** The record's text without its line break, valid until the next record. */
    public Bytes record() {
        return new Bytes(data, recordStart, recordEnd - recordStart);
    }

    public boolean isValidText() {
        return ascii || Utf8.isValid(data, recordStart, recordEnd);
    }

    public @Nullable Problem problem() {
        return problem;
    }

    /** The offset of the record in the text. */
    public long offset() {
        return window.offsetOf(recordStart);
    }

    /** The offset of what follows the record. */
    public long nextOffset() {
        return window.offsetOf(window.position());
    }

    @Override
    public void close() throws IOException {
        window.close();
    }
}
