package dev.graftsql.engine.execution.memory;

import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Source;
import dev.graftsql.type.DataType;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that are written once, in order, and read many times. They stay in memory while it lasts, and go to disk after. */
public final class RowStore {
    private static final int CHUNKS_A_SPLIT = 8;

    private final List<DataType> types;
    private final OperatorMemory memory;
    private final KeptDictionaries dictionaries;
    private final OperatorMemory.Reservation reservation;
    private final List<Supplier<Batch>> chunks = new ArrayList<>();
    private @Nullable SpillFile file;
    private long heldBytes;
    private long rows;

    /** Stores all that the reader gives, and closes it. */
    public RowStore(BatchReader input, List<DataType> types, OperatorMemory memory) {
        this.types = types;
        this.memory = memory;
        dictionaries = new KeptDictionaries(types);
        reservation = memory.newReservation();
        var buffer = new RowBuffer(dictionaries::concat);
        try (input) {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                buffer.add(batch);
                if (buffer.bytes() > 0) {
                    buffer.take().forEach(this::keep);
                }
            }
        }
        buffer.take().forEach(this::keep);
    }

    private void keep(Batch chunk) {
        rows += chunk.size();
        long bytes = dictionaries.weigh(chunk);
        if (reservation.tryResize(heldBytes + bytes)) {
            heldBytes += bytes;
            chunks.add(() -> chunk);
            return;
        }
        SpillFile disk = file == null ? memory.newSpillFile(types) : file;
        file = disk;
        chunks.add(disk.add(chunk));
    }

    public long rows() {
        return rows;
    }

    public Source source() {
        var splits = new ArrayList<Source.Split>();
        for (int from = 0; from < chunks.size(); from += CHUNKS_A_SPLIT) {
            List<Supplier<Batch>> share = chunks.subList(from, Math.min(chunks.size(), from + CHUNKS_A_SPLIT));
            splits.add(() -> {
                Iterator<Supplier<Batch>> rest = share.iterator();
                return () -> rest.hasNext() ? rest.next().get() : null;
            });
        }
        return () -> splits;
    }

    public void release() {
        chunks.clear();
        reservation.release();
        if (file != null) {
            file.close();
        }
    }
}
