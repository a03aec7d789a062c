package dev.graftsql.engine.session;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.SessionStatement;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.policy.Access;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CACHE TABLE, UNCACHE TABLE, CLEAR CACHE and REFRESH. Each resolves its table as a query would, policies included. */
final class CacheCommands {
    private CacheCommands() {}

    static final class CacheTable extends SessionCommand<SessionStatement.Cache> {
        private final @Nullable LogicalPlan createView;

        CacheTable(SessionStatement.Cache statement, @Nullable LogicalPlan createView, StatementContext context) {
            super(statement, context);
            this.createView = createView;
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return declare.session(Access.Action.USE);
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            if (createView != null) {
                new CommandRun(context).run(new QueryExecution(context, _ -> createView, false));
            }
            try (StatementContext step = context.reopened()) {
                LogicalPlan table = resolve(statement.name(), step);
                context.session.shared.cache.mark(table, context.session.id);
                if (!statement.lazy()) {
                    step.withCachedRows(table, true);
                }
            }
        }

        @Override
        protected List<?> fields() {
            return Arrays.asList(statement, createView);
        }
    }

    static final class UncacheTable extends SessionCommand<SessionStatement.Uncache> {
        UncacheTable(SessionStatement.Uncache statement, StatementContext context) {
            super(statement, context);
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return declare.session(Access.Action.USE);
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            if (!statement.ifExists()
                    || tables.relations()
                            .find(statement.name(), Map.of(), scope.catalog().scope())
                            .isPresent()) {
                context.session.shared.cache.unmark(resolve(statement.name(), context), context.session.id);
            }
        }
    }

    static final class ClearCache extends SessionCommand<SessionStatement.ClearCache> {
        ClearCache(SessionStatement.ClearCache statement, StatementContext context) {
            super(statement, context);
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return declare.session(Access.Action.USE);
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            context.session.shared.cache.clear();
        }
    }

    /** With no name it is a path that has changed, which any cached rows may have come from. */
    static final class Refresh extends SessionCommand<SessionStatement.Refresh> {
        Refresh(SessionStatement.Refresh statement, StatementContext context) {
            super(statement, context);
        }

        @Override
        protected List<Access> accesses(Accesses declare) {
            return declare.session(Access.Action.USE);
        }

        @Override
        protected void execute(CommandScope scope, Rows rows) {
            if (statement.name().isEmpty()) {
                context.session.shared.cache.invalidateAll();
            } else {
                context.session.shared.cache.refresh(resolve(statement.name(), context));
            }
        }
    }

    private static LogicalPlan resolve(List<String> name, StatementContext context) {
        return context.own().resolve(new UnresolvedRelation(name));
    }
}
