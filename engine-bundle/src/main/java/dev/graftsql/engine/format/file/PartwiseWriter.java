package dev.graftsql.engine.format.file;

import dev.graftsql.format.FormatWriter;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A writer that knows only how to encode parts. Batches that it is given directly become parts on the caller's thread. */
public abstract class PartwiseWriter implements FormatWriter, FormatWriter.PartEncoder {
    private @Nullable PartCutter cutter;

    @Override
    public final Optional<PartEncoder> parts() {
        return Optional.of(this);
    }

    @Override
    public final void write(Batch batch) throws IOException {
        if (cutter == null) {
            cutter = new PartCutter(
                    this, (number, rows, _) -> encode(number, rows).append());
        }
        cutter.add(batch);
    }

    @Override
    public final void finish() throws IOException {
        if (cutter != null) {
            cutter.cut();
        }
        writeEnd();
    }

    /** Writes what follows the last part. */
    protected abstract void writeEnd() throws IOException;
}
