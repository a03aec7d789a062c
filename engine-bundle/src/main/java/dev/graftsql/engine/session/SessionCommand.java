package dev.graftsql.engine.session;

import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.policy.Access;

/** A command about the session or the platform, which needs more of its statement than the tables. */
abstract class SessionCommand<S> extends BuiltInCommand<S> {
    final StatementContext context;

    SessionCommand(S statement, StatementContext context) {
        super(statement, context.tables());
        this.context = context;
    }

    /** A setting counts too. What else concerns only the session, such as filling its cache, may be left half done. */
    @Override
    public final boolean commits(SessionContext session) {
        return accesses(session).stream()
                .anyMatch(access ->
                        access.action() != Access.Action.DESCRIBE && access.target() != Access.Target.SESSION);
    }

    @Override
    public final boolean isRepeatable() {
        return false;
    }
}
