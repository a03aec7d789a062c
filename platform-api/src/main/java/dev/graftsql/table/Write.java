package dev.graftsql.table;

import dev.graftsql.annotation.Experimental;
import dev.graftsql.expression.StoredValue;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores its child's rows in a table. The analyzer makes it of INSERT, CREATE TABLE AS, COPY, DELETE, UPDATE, MERGE and a
 * DataFrame's writes. The child has the target's {@linkplain Writable#declaredSchema columns} in their order, with defaults
 * filled in and a {@link StoredValue} wherever a value needs a cast or a check.
 *
 * <p>Unlike other commands it is optimized and planned as a whole, so a strategy can take it. Its operator then gives no
 * rows, and reports through {@link ExecutionContext#command}.
 */
@Experimental
public final class Write extends Command {
    private final Writable target;
    private final WriteRequest request;
    private final Supplier<List<Access>> accesses;

    /** The accesses are asked for only when a policy is active, since finding them may list partitions. */
    public Write(Writable target, WriteRequest request, Supplier<List<Access>> accesses, LogicalPlan child) {
        super(List.of(child));
        this.target = target;
        this.request = request;
        this.accesses = accesses;
    }

    public Writable target() {
        return target;
    }

    public WriteRequest request() {
        return request;
    }

    public LogicalPlan child() {
        return children().getFirst();
    }

    public Write withChild(LogicalPlan newChild) {
        return successor(new Write(target, request, accesses, newChild));
    }

    @Override
    public List<Access> accesses(SessionContext session) {
        return accesses.get();
    }

    @Override
    public List<List<@Nullable Object>> run(CommandContext context) {
        context.read(this).close();
        return List.of();
    }

    @Override
    public boolean commits(SessionContext session) {
        return true;
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> children) {
        return new Write(target, request, accesses, children.getFirst());
    }

    @Override
    protected List<?> fields() {
        return List.of(target, request);
    }

    @Override
    protected String details() {
        return (request.mode() + " " + target.description() + " "
                        + String.join(".", target.context().name()))
                .strip();
    }
}
