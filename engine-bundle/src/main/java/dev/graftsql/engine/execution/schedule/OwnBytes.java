package dev.graftsql.engine.execution.schedule;

import dev.graftsql.vector.ArrayVector;
import dev.graftsql.vector.Batch;
import dev.graftsql.vector.BytesVector;
import dev.graftsql.vector.FlatVector;
import dev.graftsql.vector.MapVector;
import dev.graftsql.vector.StructVector;
import dev.graftsql.vector.Vector;

/** About what a column's rows would hold if they were copied. A view keeps more alive, but shares that with other batches. */
public final class OwnBytes {
    private OwnBytes() {}

    public static long of(Batch batch) {
        long bytes = 0;
        for (int column = 0; column < batch.width(); column++) {
            bytes += of(batch.column(column));
        }
        return bytes;
    }

    static long of(Vector column) {
        return column instanceof FlatVector flat ? ofFirst(flat, flat.size()) : (long) Long.BYTES * column.size();
    }

    /** The elements of collections are judged by as many from the start of their vector, which may hold a whole table's. */
    private static long ofFirst(FlatVector column, long wanted) {
        int rows = (int) Math.min(wanted, column.size());
        return (long) Long.BYTES * rows
                + switch (column) {
                    case BytesVector strings -> Math.min(strings.data().length, sum(strings.lengths(), rows));
                    case ArrayVector arrays -> ofFirst(arrays.elements(), sum(arrays.lengths(), rows));
                    case MapVector maps -> {
                        long entries = sum(maps.lengths(), rows);
                        yield ofFirst(maps.keys(), entries) + ofFirst(maps.values(), entries);
                    }
                    case StructVector structs ->
                        structs.fields().stream()
                                .mapToLong(field -> ofFirst(field, rows))
                                .sum();
                    default -> 0;
                };
    }

    private static long sum(int[] lengths, int size) {
        long sum = 0;
        for (int row = 0; row < size; row++) {
            sum += lengths[row];
        }
        return sum;
    }
}
