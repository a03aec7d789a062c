package dev.graftsql.plan;

import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.policy.Access;
import dev.graftsql.type.AtomicType;
import dev.graftsql.vector.VectorBuilder;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A statement that does something rather than only computing rows. It needs no planner strategy: the engine authorizes what
 * it declares, then runs it once, on the statement's thread. Its children are queries, which are analyzed with it.
 */
public abstract class Command extends LogicalPlan {
    protected Command(List<? extends LogicalPlan> children) {
        super(children);
    }

    /** What this command does, for policies to judge. While a policy is active, a command that declares nothing is refused. */
    public List<Access> accesses(SessionContext session) {
        return List.of();
    }

    /**
     * Whether it changes something that outlasts it. A cancel waits for such a command, so that nobody hears that a statement
     * was cancelled which then takes effect; any other is left behind on its thread. By default its accesses decide.
     */
    public boolean commits(SessionContext session) {
        return accesses(session).stream().anyMatch(access -> access.action().changesObject());
    }

    /** Does the work, and returns the result's rows, boxed as {@link VectorBuilder#append} takes them. */
    public abstract List<? extends List<? extends @Nullable Object>> run(CommandContext context);

    /** The columns of the result; by default there is none. */
    @Override
    protected List<Attribute> deriveOutput() {
        return List.of();
    }

    /** New string columns, for {@link #deriveOutput}. */
    protected static List<Attribute> textColumns(String... names) {
        return Stream.of(names)
                .map(name -> new Attribute(name, AtomicType.STRING, true))
                .toList();
    }
}
