package dev.graftsql.engine.format;

import dev.graftsql.engine.format.file.FileErrors;
import dev.graftsql.engine.format.file.PartCutter;
import dev.graftsql.format.FileFormat;
import dev.graftsql.format.FormatOptions;
import dev.graftsql.format.FormatWriter;
import dev.graftsql.format.NewFile;
import dev.graftsql.physical.Workers;
import dev.graftsql.storage.Abortable;
import dev.graftsql.storage.Location;
import dev.graftsql.storage.Storage;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A new file that a format is writing. If the format has parts, spare threads encode them, and they are appended in order. */
public final class OpenFile implements NewFile {
    /** What a file is to hold, and who helps to encode it. */
    public record Encoding(FileFormat format, StructType schema, FormatOptions options, Workers workers) {}

    private interface Opener {
        OutputStream open() throws IOException;
    }

    private static final Logger LOG = LoggerFactory.getLogger(OpenFile.class);

    /** A part in flight holds its rows, and their encoding. */
    private static final int COPIES_OF_A_PART = 2;

    private final Location location;
    private final OutputStream destination;
    private final OutputStream stream;
    private final FormatWriter writer;
    private final Workers workers;
    private final @Nullable PartCutter cutter;
    private final Deque<Workers.Job<FormatWriter.Part>> inFlight = new ArrayDeque<>();
    private boolean finishing;
    private long rows;
    private long bytes;

    /** In a folder that exists. */
    public OpenFile(Path path, Encoding encoding) {
        this(Location.of(path), () -> Files.newOutputStream(path, StandardOpenOption.CREATE_NEW), encoding);
    }

    public OpenFile(Storage storage, Location location, Encoding encoding) {
        this(location, () -> storage.create(location), encoding);
    }

    private OpenFile(Location location, Opener opener, Encoding encoding) {
        this.location = location;
        this.workers = encoding.workers();
        try {
            destination = opener.open();
            stream = new BufferedOutputStream(destination, 1 << 16) {
                @Override
                public synchronized void write(int value) throws IOException {
                    super.write(value);
                    bytes++;
                }

                @Override
                public synchronized void write(byte[] data, int offset, int length) throws IOException {
                    super.write(data, offset, length);
                    bytes += length;
                }
            };
        } catch (IOException e) {
            throw FileErrors.unwritable(location, e);
        }
        try {
            writer = encoding.format().writer(stream, encoding.schema(), encoding.options());
            cutter = writer.parts().map(this::cutterFor).orElse(null);
        } catch (IOException e) {
            close();
            throw FileErrors.unwritable(location, e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private PartCutter cutterFor(FormatWriter.PartEncoder encoder) {
        return new PartCutter(
                encoder,
                (number, batches, bytes) -> start(COPIES_OF_A_PART * bytes, () -> {
                    try {
                        return encoder.encode(number, batches);
                    } catch (IOException e) {
                        throw FileErrors.unwritable(location, e);
                    }
                }));
    }

    @Override
    public void write(Batch batch) {
        try {
            if (cutter == null) {
                writer.write(batch);
            } else {
                cutter.add(batch);
            }
            rows += batch.size();
        } catch (IOException e) {
            throw FileErrors.unwritable(location, e);
        }
    }

    /** With no thread or memory to spare, this waits for the file's own parts; if it has none, it does the work itself. */
    private void start(long bytes, Supplier<FormatWriter.Part> encoding) throws IOException {
        while (!finishing || !inFlight.isEmpty()) {
            Optional<Workers.Job<FormatWriter.Part>> job = workers.tryStart(bytes, encoding);
            if (job.isPresent()) {
                inFlight.add(job.get());
                while (!inFlight.isEmpty() && inFlight.getFirst().isDone()) {
                    appendOldest();
                }
                return;
            }
            if (inFlight.isEmpty()) {
                break;
            }
            appendOldest();
        }
        encoding.get().append();
    }

    private void appendOldest() throws IOException {
        inFlight.remove().await().append();
    }

    @Override
    public long rows() {
        return rows;
    }

    @Override
    public long bytes() {
        return bytes;
    }

    @Override
    public void finish() {
        finishing = true;
        try {
            if (cutter != null) {
                cutter.cut();
            }
            while (!inFlight.isEmpty()) {
                appendOldest();
            }
            writer.finish();
            stream.close();
        } catch (IOException e) {
            throw FileErrors.unwritable(location, e);
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        try {
            Abortable.giveUp(destination);
        } catch (IOException e) {
            LOG.debug("Cannot close the unfinished file {}", location, e);
        }
    }
}
