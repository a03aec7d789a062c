package dev.graftsql.engine.stream.sink;

import dev.graftsql.StreamDefinition.OutputMode;
import dev.graftsql.engine.stream.plan.BatchStatement;
import dev.graftsql.engine.table.WriteSubject;
import dev.graftsql.error.GraftException;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.table.StreamSink;
import dev.graftsql.table.Write;
import dev.graftsql.unresolved.UnresolvedWrite;
import dev.graftsql.unresolved.WriteTarget;
import java.util.List;
import java.util.UUID;

/** Writes each batch to a table, which notes its number in the same commit. */
record TableSink(String description, WriteTarget target, UUID stream, OutputMode mode) implements BatchSink {
    @Override
    public Written write(LogicalPlan rows, long batch, BatchStatement statement) {
        Write write = analyzed(target, rows, statement);
        StreamSink table = tableOf(write);
        if (has(batch, table.lastBatch(stream).orElse(-1))) {
            return BatchSink.discard(rows, statement);
        }
        Write numbered = new Write(
                table.inBatch(stream, batch),
                write.request(),
                () -> write.accesses(statement.session()),
                write.child());
        return Written.of(statement.write(
                numbered, () -> WriteSubject.of(write).inStream(stream, rows, statement.query()), () -> {}));
    }

    /** Refuses a table that cannot take the stream. */
    StreamSink tableOf(Write write) {
        if (!(write.target() instanceof StreamSink table)) {
            throw GraftException.unsupported("a stream into " + description);
        }
        if (mode == OutputMode.UPDATE && !table.takesUpdates()) {
            throw new GraftException(
                    "STREAMING_OUTPUT_MODE.UNSUPPORTED_DATASOURCE",
                    description + " does not take the output mode update.");
        }
        return table;
    }

    /** The rows have been analyzed, and no plugin's rule may see them twice. So the write is analyzed over their columns alone. */
    static Write analyzed(WriteTarget target, LogicalPlan rows, BatchStatement statement) {
        LogicalPlan columns = new LocalRelation(rows.output(), List.of());
        return (Write) statement
                .session()
                .resolve(new UnresolvedWrite(target, columns))
                .transformUp(LocalRelation.class, node -> node.equals(columns) ? rows : node);
    }
}
