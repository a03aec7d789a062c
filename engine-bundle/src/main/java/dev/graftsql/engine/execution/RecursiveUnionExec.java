package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.memory.RowStore;
import dev.graftsql.engine.execution.schedule.Chunks;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.physical.Pipeline;
import dev.graftsql.setting.Setting;
import dev.graftsql.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs its step on the rows of the round before, a round at a time as rows are asked for, so that a LIMIT can end it. */
public final class RecursiveUnionExec extends BuiltInExec {
    public static final Setting<Long> ROW_LIMIT = Setting.ofLong(
            "spark.sql.cteRecursionRowLimit",
            1_000_000,
            -1,
            "The most rows of a recursive common table that is read without a LIMIT; -1 for no limit.");

    private final long id;
    private final int maxRounds;
    private final boolean limitsRows;
    private final List<Attribute> output;
    private final PhysicalPlan anchor;
    private final PhysicalPlan step;

    public RecursiveUnionExec(
            long id,
            int maxRounds,
            boolean limitsRows,
            List<Attribute> output,
            PhysicalPlan anchor,
            PhysicalPlan step) {
        super(List.of(anchor, step));
        this.id = id;
        this.maxRounds = maxRounds;
        this.limitsRows = limitsRows;
        this.output = List.copyOf(output);
        this.anchor = anchor;
        this.step = step;
    }

    /** For beneath a LIMIT, which takes the place of {@link #ROW_LIMIT}. */
    public RecursiveUnionExec beneathLimit() {
        return new RecursiveUnionExec(id, maxRounds, false, output, anchor, step);
    }

    public long id() {
        return id;
    }

    public int maxRounds() {
        return maxRounds;
    }

    @Override
    public List<Attribute> output() {
        return output;
    }

    public PhysicalPlan anchor() {
        return anchor;
    }

    public PhysicalPlan step() {
        return step;
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new RecursiveUnionExec(id, maxRounds, limitsRows, output, children.get(0), children.get(1));
    }

    @Override
    protected List<?> fields() {
        return List.of(id, maxRounds, limitsRows, output);
    }

    @Override
    Pipeline start(OperatorRun run) {
        return Pipeline.of(() -> List.of(() -> new Rounds(run)));
    }

    private final class Rounds implements BatchReader {
        private final OperatorRun run;
        private RowStore latest;
        private BatchReader unread;
        private final long maxRows;
        private int rounds = 1;
        private long rows;

        Rounds(OperatorRun run) {
            this.run = run;
            this.maxRows = limitsRows ? run.session().settings().get(ROW_LIMIT) : -1;
            latest = new RowStore(run.stream(run.open(anchor)), typesOf(output), run.memory);
            unread = Chunks.chain(latest.source().splits());
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = unread.next();
            while (batch == null && latest.rows() > 0) {
                if (maxRounds >= 0 && rounds++ > maxRounds) {
                    throw new GraftException(
                                    "RECURSION_LEVEL_LIMIT_EXCEEDED",
                                    "The recursive query still gives rows after " + maxRounds
                                            + " rounds. Raise spark.sql.cteRecursionLevelLimit, or give it a MAX RECURSION LEVEL.")
                            .at(origin());
                }
                RowStore previous = latest;
                run.query.ctes.put(id, () -> previous);
                latest = new RowStore(run.stream(run.open(step)), typesOf(output), run.memory);
                previous.release();
                unread = Chunks.chain(latest.source().splits());
                batch = unread.next();
            }
            rows += batch == null ? 0 : batch.size();
            if (maxRows >= 0 && rows > maxRows) {
                throw new GraftException(
                                "RECURSION_ROW_LIMIT_EXCEEDED",
                                "The recursive query gives more than " + maxRows + " rows. Raise " + ROW_LIMIT.key()
                                        + ", or select from it with a LIMIT.")
                        .at(origin());
            }
            return batch;
        }

        @Override
        public void close() {
            latest.release();
        }
    }
}
