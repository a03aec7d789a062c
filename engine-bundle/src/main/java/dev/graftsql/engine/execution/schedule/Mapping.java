package dev.graftsql.engine.execution.schedule;

import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.Transform;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A transform that gives at most one row for each row. Each thread gets its own function. If the result has {@code unbounded}
 * columns, whose values it makes and which may be of any size, wide rows are mapped a few at a time.
 */
public record Mapping(Supplier<UnaryOperator<Batch>> functions, List<Integer> unbounded) implements Transform {
    public Mapping(Supplier<UnaryOperator<Batch>> functions) {
        this(functions, List.of());
    }

    @Override
    public BatchConsumer open(BatchConsumer downstream) {
        UnaryOperator<Batch> function = functions.get();
        if (unbounded.isEmpty()) {
            return batch -> downstream.accept(function.apply(batch));
        }
        var portions = new Portions();
        return batch -> {
            for (int from = 0; from < batch.size(); ) {
                Batch portion = portions.of(batch, from);
                Batch result = function.apply(portion);
                long bytes = 0;
                for (int column : unbounded) {
                    bytes += OwnBytes.of(result.column(column));
                }
                portions.learn(portion, bytes);
                from += portion.size();
                downstream.accept(result);
            }
        };
    }
}
