package dev.graftsql.engine.table;

import dev.graftsql.DataAddress;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** What a write means to its user, which for a stream is not the write that runs. The parts are {@link dev.graftsql.WriteRecord}'s. */
public record WriteSubject(
        DataAddress target, WriteRequest.Mode mode, StructType columns, LogicalPlan plan, Optional<UUID> stream) {
    public static WriteSubject of(Write write) {
        List<StructField> columns =
                new ArrayList<>(write.target().declaredSchema().fields());
        columns.addAll(write.request().addedColumns());
        return new WriteSubject(
                Addresses.of(write.target().context()),
                write.request().mode(),
                new StructType(columns),
                write.child(),
                Optional.empty());
    }

    /** With the stream's whole query in place of one batch's rows, in which stateful operators have hidden their inputs. */
    public WriteSubject inStream(UUID id, LogicalPlan rows, LogicalPlan query) {
        return new WriteSubject(target, mode, columns, replaced(plan, rows, query), Optional.of(id));
    }

    /** For files that are written aside and then moved into a folder. */
    public WriteSubject appendedTo(Path folder) {
        return new WriteSubject(
                new DataAddress(List.of(), target.format(), List.of(Locations.of(folder)), target.options()),
                WriteRequest.Mode.APPEND,
                columns,
                plan,
                stream);
    }

    private static LogicalPlan replaced(LogicalPlan node, LogicalPlan old, LogicalPlan query) {
        return node.equals(old) ? query : node.mapChildren(child -> replaced(child, old, query));
    }
}
