package dev.graftsql.engine.command;

import dev.graftsql.engine.syntax.statement.Named;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.policy.Access;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command of the engine's own, bound to the statement that runs it. A subclass declares its accesses, gives its columns
 * in {@link #deriveOutput} if it has a result, and does its work in {@link #execute}. Its class's name is what plans and
 * audit logs show.
 *
 * @param <S> the record of what was written
 */
public abstract class BuiltInCommand<S> extends Command {
    protected final S statement;
    protected final Tables tables;

    protected BuiltInCommand(S statement, Tables tables) {
        super(List.of());
        this.statement = statement;
        this.tables = tables;
    }

    /** What it does, for the policies. */
    protected abstract List<Access> accesses(Accesses declare);

    /** Does the work, once it has been authorized, and adds the rows of its result. */
    protected abstract void execute(CommandScope scope, Rows rows);

    /** Whether it loads code or changes backends. */
    public boolean needsAdmin() {
        return false;
    }

    /** Whether losing a conflict with another writer leaves nothing behind, so that the statement can run again. */
    public boolean isRepeatable() {
        return true;
    }

    /** Unless it says otherwise, a command either changes something or gives rows. */
    @Override
    public boolean commits(SessionContext session) {
        return output().isEmpty();
    }

    @Override
    public final List<Access> accesses(SessionContext session) {
        try {
            return accesses(new Accesses(tables));
        } catch (GraftException e) {
            throw e.at(origin());
        }
    }

    @Override
    public final List<List<@Nullable Object>> run(CommandContext context) {
        // A plugin's command can call this directly.
        tables.catalog().environment().authorizer().accept(this);
        Rows rows = new Rows();
        try {
            execute(new CommandScope(context, tables), rows);
        } catch (GraftException e) {
            throw e.at(origin());
        }
        return rows.all();
    }

    @Override
    protected List<?> fields() {
        return List.of(statement);
    }

    @Override
    protected final String details() {
        return Named.shown(statement);
    }
}
