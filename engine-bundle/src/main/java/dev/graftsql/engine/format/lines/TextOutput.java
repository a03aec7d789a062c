package dev.graftsql.engine.format.lines;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.FormatWriter;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a text file, with the options compression and encoding. */
public final class TextOutput implements FormatWriter {
    /** The options that every text format takes. */
    public static final Set<String> OPTIONS = Set.of("compression", "encoding", "charset", "lineSep");

    private static final int CHUNK_CHARACTERS = 1 << 16;

    private final Writer writer;
    private final Charset charset;
    private final TextLayout layout;
    private final @Nullable ReadBack readBack;
    private final StringBuilder chunk = new StringBuilder();
    private final List<List<@Nullable Object>> chunkRows = new ArrayList<>();
    private boolean hasRows;

    /** {@code readBack} is null for a file that is not a table's. */
    public TextOutput(OutputStream out, FormatOptions options, TextLayout layout, @Nullable ReadBack readBack)
            throws IOException {
        this.charset = TextFile.charsetOf(options);
        this.writer = new OutputStreamWriter(
                TextCompression.ofOption(options).compress(new KeptOpen(out)), charset.newEncoder());
        this.layout = layout;
        this.readBack = readBack;
    }

    /** Refuses what no text format can write. */
    public static void check(String format, StructType schema, FormatOptions options) {
        if (schema.size() == 0) {
            throw new GraftException(
                    "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE", "A " + format + " file needs at least one column.");
        }
        for (StructField column : schema.fields()) {
            if (column.type().exists(type -> type == AtomicType.CALENDAR_INTERVAL)) {
                throw FileErrors.unsupportedColumn(format, column);
            }
        }
        if (!TextFile.charsetOf(options).canEncode()) {
            throw options.invalid("encoding", "a character set that can be written");
        }
        var _ = TextCompression.ofOption(options);
    }

    @Override
    public void write(Batch batch) throws IOException {
        for (int index = 0; index < batch.size(); index++) {
            List<@Nullable Object> row = batch.row(index);
            layout.printer().accept(row, chunk.append(chunkRows.isEmpty() ? "" : layout.separator()));
            chunk.append(layout.terminator());
            chunkRows.add(row);
            if (chunk.length() >= CHUNK_CHARACTERS || index == batch.size() - 1) {
                writeChunk();
            }
        }
    }

    private void writeChunk() throws IOException {
        String text = chunk.toString();
        try {
            writer.write(hasRows ? layout.separator() : layout.opening());
            writer.write(text);
            if (readBack != null) {
                readBack.check((layout.opening() + text + layout.closing()).getBytes(charset), chunkRows);
            }
        } catch (CharacterCodingException e) {
            throw unwritable(e);
        }
        hasRows = true;
        chunk.setLength(0);
        chunkRows.clear();
    }

    @Override
    public void finish() throws IOException {
        try (writer) {
            writer.append(hasRows ? "" : layout.opening()).append(layout.closing());
        } catch (CharacterCodingException e) {
            throw unwritable(e);
        }
    }

    private GraftException unwritable(CharacterCodingException cause) {
        return new GraftException(
                "MALFORMED_CHARACTER_CODING",
                "A value has a character that " + charset + " lacks. Write with the encoding UTF-8.",
                cause);
    }

    /** Lets the compression be closed while the engine's stream stays open. */
    private static final class KeptOpen extends FilterOutputStream {
        KeptOpen(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
