package dev.graftsql.engine.session;

import dev.graftsql.expression.Attribute;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.policy.Access;
import dev.graftsql.value.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement about the session or the platform, ready to run: what it declares, its columns and its work. */
final class SessionCommand extends Command {
    /** The work of a command, which gives the rows of its result. */
    interface Work extends Function<CommandRun, List<? extends List<? extends @Nullable Object>>> {}

    private final String name;
    private final Access access;
    private final List<Attribute> columns;
    private final Work work;

    SessionCommand(String name, Access access, List<Attribute> columns, Work work) {
        super(List.of());
        this.name = name;
        this.access = access;
        this.columns = columns;
        this.work = work;
    }

    /** A command without a result. */
    static SessionCommand of(String name, Access access, Consumer<CommandRun> action) {
        return new SessionCommand(name, access, List.of(), context -> {
            action.accept(context);
            return List.of();
        });
    }

    static List<Attribute> texts(String... names) {
        return textColumns(names);
    }

    static List<@Nullable Object> textRow(@Nullable String... values) {
        List<@Nullable Object> row = new ArrayList<>();
        for (String value : values) {
            row.add(value == null ? null : Bytes.of(value));
        }
        return row;
    }

    /** A setting counts too. What else concerns only the session, such as filling its cache, may be left half done. */
    @Override
    public boolean commits(SessionContext session) {
        return access.action() != Access.Action.DESCRIBE && access.target() != Access.Target.SESSION;
    }

    @Override
    public List<Access> accesses(SessionContext session) {
        return List.of(access);
    }

    @Override
    public List<? extends List<? extends @Nullable Object>> run(CommandContext context) {
        return work.apply((CommandRun) context);
    }

    @Override
    public List<Attribute> output() {
        return columns;
    }

    @Override
    public String nodeName() {
        return name;
    }

    @Override
    protected List<?> fields() {
        return List.of(name, work);
    }
}
