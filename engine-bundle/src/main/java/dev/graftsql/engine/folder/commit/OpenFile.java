package dev.graftsql.engine.folder.commit;

import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.FormatWriter;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A new file that a format is writing. */
public final class OpenFile implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(OpenFile.class);

    private final Path path;
    private final OutputStream stream;
    private final FormatWriter writer;
    private long rows;

    public OpenFile(Path path, FileFormat format, StructType schema, FormatOptions options) {
        this.path = path;
        try {
            stream = new BufferedOutputStream(Files.newOutputStream(path, StandardOpenOption.CREATE_NEW), 1 << 16);
        } catch (IOException e) {
            throw TableFiles.failure(path, e);
        }
        try {
            writer = format.writer(stream, schema, options);
        } catch (IOException e) {
            close();
            throw TableFiles.failure(path, e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    public void write(Batch batch) {
        try {
            writer.write(batch);
            rows += batch.size();
        } catch (IOException e) {
            throw TableFiles.failure(path, e);
        }
    }

    public long rows() {
        return rows;
    }

    /** Completes and closes the file. */
    public void finish() {
        try (stream) {
            writer.finish();
        } catch (IOException e) {
            throw TableFiles.failure(path, e);
        }
    }

    /** Lets go of the file, finished or not. */
    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            LOG.debug("Cannot close the unfinished file {}", path, e);
        }
    }
}
