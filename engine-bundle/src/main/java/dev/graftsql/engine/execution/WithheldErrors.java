package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.schedule.Mapping;
import dev.graftsql.error.GraftException;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Source;
import dev.graftsql.physical.Transform;
import dev.graftsql.vector.Batch;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes the message out of every error that arises within a pipeline, since a reader or an expression quotes the value
 * that it failed on. The errors of the operators that consume its rows pass as they are.
 */
final class WithheldErrors {
    private final Runnable cancellation;

    WithheldErrors(Runnable cancellation) {
        this.cancellation = cancellation;
    }

    Pipeline over(Supplier<Pipeline> opener) {
        return new Pipeline(call(opener).stages().stream()
                .map(stage -> new Pipeline.Stage(
                        source(stage.source()),
                        stage.transforms().stream().map(this::transform).toList()))
                .toList());
    }

    private Source source(Source source) {
        return () -> call(source::splits).stream()
                .<Source.Split>map(split -> () -> reader(call(split::open)))
                .toList();
    }

    private BatchReader reader(BatchReader reader) {
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                try {
                    return reader.next();
                } catch (RuntimeException e) {
                    throw withheld(e);
                }
            }

            @Override
            public void close() {
                reader.close();
            }
        };
    }

    private Transform transform(Transform transform) {
        if (transform instanceof Mapping mapping) {
            return new Mapping(
                    () -> {
                        UnaryOperator<Batch> function = call(mapping.functions());
                        return batch -> call(() -> function.apply(batch));
                    },
                    mapping.unbounded());
        }
        return downstream -> new Step(transform, downstream);
    }

    private <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw withheld(e);
        }
    }

    private GraftException withheld(RuntimeException error) {
        cancellation.run();
        String message =
                "Reading a relation that a policy restricts failed. The cause could show hidden data, so only admins are told it.";
        return error instanceof GraftException known
                ? new GraftException(known.condition(), message).withSqlState(known.sqlState())
                : new GraftException(error instanceof UncheckedIOException ? "IO_ERROR" : "INTERNAL_ERROR", message);
    }

    /** One thread's run of a transform, through which what its consumer throws comes back. */
    private final class Step implements BatchConsumer {
        private final BatchConsumer own;
        private boolean inConsumer;

        Step(Transform transform, BatchConsumer downstream) {
            own = call(() -> transform.open(batch -> {
                inConsumer = true;
                downstream.accept(batch);
                inConsumer = false;
            }));
        }

        @Override
        public void accept(Batch batch) {
            guard(() -> own.accept(batch));
        }

        @Override
        public void finish() {
            guard(own::finish);
        }

        private void guard(Runnable work) {
            inConsumer = false;
            try {
                work.run();
            } catch (RuntimeException e) {
                throw inConsumer ? e : withheld(e);
            }
        }
    }
}
