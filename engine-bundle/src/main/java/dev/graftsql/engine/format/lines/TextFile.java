package dev.graftsql.engine.format.lines;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.file.ScanThreads;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.DataFile;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.storage.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A text file, read as UTF-8 whatever its compression and character set. Offsets count the bytes of that UTF-8. */
public final class TextFile {
    private static final int RANGE_BYTES = 4 << 20;

    private final DataFile file;
    private final FormatOptions options;
    private final Charset charset;
    private final TextCompression compression;

    public TextFile(DataFile file, FormatOptions options) {
        this.file = file;
        this.options = options;
        this.charset = charsetOf(options);
        this.compression = TextCompression.ofName(file.location().path());
    }

    int threads() {
        return ScanThreads.of(options::setting);
    }

    public static Charset charsetOf(FormatOptions options) {
        String option = options.get("encoding").isPresent() ? "encoding" : "charset";
        try {
            return options.get(option).map(Charset::forName).orElse(StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw options.invalid(option, "a character set such as UTF-8, UTF-16 or windows-1252");
        }
    }

    public Location location() {
        return file.location();
    }

    public String extension() {
        return TextCompression.extensionOf(file.location().path());
    }

    public void checkCancelled() {
        options.checkCancelled();
    }

    private boolean isSeekable() {
        return compression == TextCompression.NONE && charset.equals(StandardCharsets.UTF_8);
    }

    /** Ranges that can be read at once and cover the text from {@code start}, where a record begins. */
    public List<TextRange> ranges(long start) {
        if (!isSeekable()) {
            return List.of(new TextRange(start, Long.MAX_VALUE, true));
        }
        List<TextRange> ranges = new ArrayList<>();
        for (long from = start; from < file.size(); from += RANGE_BYTES) {
            ranges.add(new TextRange(from, Math.min(from + RANGE_BYTES, file.size()), from == start));
        }
        return ranges;
    }

    /** About how many bytes a range has. */
    long sizeOf(TextRange range) {
        return isSeekable() ? Math.min(range.end(), file.size()) - range.start() : Math.max(1 << 16, file.size() * 4);
    }

    public InputStream open(long offset) throws IOException {
        if (isSeekable() || file.size() == 0) {
            return file.newStream(offset);
        }
        InputStream stored = file.newStream();
        try {
            InputStream plain = compression.decompress(stored);
            InputStream text = charset.equals(StandardCharsets.UTF_8) ? plain : new Utf8Transcoder(plain, charset);
            text.skipNBytes(offset);
            return text;
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw new IOException("it is not valid " + compression + " data", e);
        }
    }

    /** "Line N of FILE". Lines are counted only now, since a range does not know how many came before it. */
    public String place(long offset) {
        long line = 1;
        try (InputStream in = open(0)) {
            byte previous = 0;
            byte[] block = new byte[1 << 16];
            for (long left = offset; left > 0; left -= block.length) {
                int count = in.readNBytes(block, 0, (int) Math.min(left, block.length));
                for (int i = 0; i < count; i++) {
                    line += block[i] == '\r' || (block[i] == '\n' && previous != '\r') ? 1 : 0;
                    previous = block[i];
                }
            }
        } catch (IOException e) {
            throw FileErrors.unreadable(file.location(), e);
        }
        return "Line " + line + " of " + file;
    }

    /** The error for a record; {@code problem} goes on from "Line N of FILE". */
    public GraftException malformed(long offset, String problem) {
        return new GraftException("MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION", place(offset) + " " + problem);
    }

    /** The end of the message for bytes that are not text. */
    public String encodingProblem(String function) {
        return "is not valid " + charset + ". Name its encoding, as in " + function
                + "(path, encoding => 'windows-1252') or encoding => 'UTF-16'.";
    }
}
