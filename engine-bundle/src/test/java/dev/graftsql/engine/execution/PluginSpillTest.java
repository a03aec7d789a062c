package dev.graftsql.engine.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.extension.PhysicalRuleBuilder;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.physical.MemoryReservation;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.physical.Source;
import dev.graftsql.physical.SpilledBatches;
import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class PluginSpillTest {
    private static final AtomicInteger SPILLED = new AtomicInteger();

    /** Holds back all of its input, in memory while that lasts. */
    private static final class HoldExec extends PhysicalPlan {
        HoldExec(List<PhysicalPlan> child) {
            super(child);
        }

        @Override
        public Pipeline open(ExecutionContext context) {
            MemoryReservation memory = context.newReservation();
            SpilledBatches disk = context.newSpill(schema().types());
            List<Supplier<Batch>> held = new ArrayList<>();
            long bytes = 0;
            try (BatchReader rows = context.stream(context.open(children().getFirst()))) {
                for (Batch batch; (batch = rows.next()) != null; ) {
                    Batch kept = batch;
                    held.add(() -> kept);
                    bytes += batch.retainedBytes();
                    if (!memory.tryResize(bytes)) {
                        held.replaceAll(one -> disk.add(one.get()));
                        SPILLED.incrementAndGet();
                        memory.release();
                        bytes = 0;
                    }
                }
            }
            return Pipeline.of(() -> held.stream()
                    .<Source.Split>map(one -> () -> BatchReader.of(List.of(one.get())))
                    .toList());
        }

        @Override
        protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
            return new HoldExec(children);
        }
    }

    @Test
    void aPluginsOperatorSpillsWhatDoesNotFit() {
        PhysicalRuleBuilder holding = _ -> plan -> new HoldExec(List.of(plan));
        try (TestSession session = TestPlatform.shared().sessionWith(holding)) {
            String query = "SELECT id, repeat('x', CAST(id % 500 AS INT)) FROM range(30000)";
            List<String> inMemory = session.rows(query);
            assertThat(SPILLED).hasValue(0);

            session.execute("SET graft.memory.limit = 4m");

            assertThat(session.rows(query)).isEqualTo(inMemory).hasSize(30_000);
            assertThat(SPILLED).hasPositiveValue();
        }
    }
}
