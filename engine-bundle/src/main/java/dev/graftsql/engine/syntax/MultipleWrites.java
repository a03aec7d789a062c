package dev.graftsql.engine.syntax;

import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code FROM source INSERT ... INSERT ...}: a write for each child. As in Spark, each commits by itself. */
public final class MultipleWrites extends Command {
    public MultipleWrites(List<LogicalPlan> writes) {
        super(writes);
    }

    @Override
    public List<Access> accesses(SessionContext session) {
        return children().stream()
                .flatMap(write -> ((Command) write).accesses(session).stream())
                .toList();
    }

    @Override
    public List<List<@Nullable Object>> run(CommandContext context) {
        children().forEach(write -> context.read(write).close());
        return List.of();
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> children) {
        return new MultipleWrites(children);
    }
}
