package dev.graftsql.engine.session;

import dev.graftsql.QueryPlans;
import dev.graftsql.QueryRecord;
import dev.graftsql.QueryResult;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Closes the results that their readers dropped while open. It has no thread: each statement looks as it begins, which is
 * when the memory is wanted.
 */
final class AbandonedResults {
    private final ReferenceQueue<QueryResult> dropped = new ReferenceQueue<>();
    private final Set<Watch> watches = ConcurrentHashMap.newKeySet();

    /** The run as its reader gets it. Workers and the session keep the run itself alive, but never this. */
    QueryResult handOut(StatementRun run) {
        var handle = new Handle(run);
        var watch = new Watch(handle, run, dropped);
        watches.add(watch);
        run.whenEnded(() -> {
            watches.remove(watch);
            // In the queue, it would keep the run's plugins loaded until the next statement.
            watch.clear();
        });
        return handle;
    }

    void reclaim() {
        for (Reference<?> next = dropped.poll(); next != null; next = dropped.poll()) {
            ((Watch) next).run.close();
        }
    }

    private static final class Watch extends PhantomReference<QueryResult> {
        final StatementRun run;

        Watch(QueryResult handle, StatementRun run, ReferenceQueue<QueryResult> dropped) {
            super(handle, dropped);
            this.run = run;
        }
    }

    private static final class Handle implements QueryResult {
        private final StatementRun run;

        Handle(StatementRun run) {
            this.run = run;
        }

        @Override
        public @Nullable Batch next() {
            try {
                return run.next();
            } finally {
                Reference.reachabilityFence(this);
            }
        }

        @Override
        public boolean hasRows() {
            return run.hasRows();
        }

        @Override
        public StructType schema() {
            return run.schema();
        }

        @Override
        public long updateCount() {
            return run.updateCount();
        }

        @Override
        public List<String> warnings() {
            return run.warnings();
        }

        @Override
        public ZoneId zone() {
            return run.zone();
        }

        @Override
        public String text(@Nullable Object value, DataType type) {
            return run.text(value, type);
        }

        @Override
        public QueryPlans plans() {
            return run.plans();
        }

        @Override
        public QueryRecord record() {
            return run.record();
        }

        @Override
        public void close() {
            run.close();
        }
    }
}
