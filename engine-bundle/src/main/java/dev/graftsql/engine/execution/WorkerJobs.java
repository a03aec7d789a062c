package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.memory.OperatorMemory;
import dev.graftsql.engine.execution.schedule.Tasks;
import dev.graftsql.physical.Workers;
import java.util.Optional;
import java.util.function.Supplier;

/** The statement's spare threads, with what their jobs hold counted as one operator's memory. */
record WorkerJobs(Tasks tasks, OperatorMemory memory) implements Workers {
    @Override
    public <T> Optional<Job<T>> tryStart(long bytes, Supplier<T> work) {
        OperatorMemory.Reservation held = memory.newReservation();
        Optional<Job<T>> started = held.tryResize(bytes) ? tasks.tryStart(work) : Optional.empty();
        if (started.isEmpty()) {
            held.release();
        }
        return started.map(job -> new Job<>() {
            @Override
            public boolean isDone() {
                return job.isDone();
            }

            @Override
            public T await() {
                try {
                    return job.await();
                } finally {
                    held.release();
                }
            }
        });
    }
}
