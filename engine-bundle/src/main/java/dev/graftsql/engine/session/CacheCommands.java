package dev.graftsql.engine.session;

import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.session.cache.TableCache;
import dev.graftsql.engine.syntax.SessionStatement;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.UnresolvedRelation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CACHE TABLE, UNCACHE TABLE, CLEAR CACHE and REFRESH. Each resolves its table as a query would, policies included. */
final class CacheCommands {
    private final StatementContext context;
    private final TableCache cache;

    CacheCommands(StatementContext context) {
        this.context = context;
        this.cache = context.session.shared.cache;
    }

    Command cache(SessionStatement.Cache request, @Nullable LogicalPlan createView) {
        return SessionCommand.of("CacheTable", SessionCommands.CHANGE_SESSION, run -> {
            if (createView != null) {
                run.run(new QueryExecution(context, _ -> createView, false));
            }
            try (StatementContext step = context.reopened()) {
                LogicalPlan table = step.own().resolve(new UnresolvedRelation(request.name()));
                cache.mark(table, context.session.id);
                if (!request.lazy()) {
                    step.withCachedRows(table, true);
                }
            }
        });
    }

    Command uncache(SessionStatement.Uncache request) {
        return SessionCommand.of("UncacheTable", SessionCommands.CHANGE_SESSION, _ -> {
            StatementCatalog catalog = context.catalog();
            if (!request.ifExists()
                    || context.tables()
                            .relations()
                            .find(request.name(), Map.of(), catalog.scope())
                            .isPresent()) {
                cache.unmark(resolve(request.name()), context.session.id);
            }
        });
    }

    Command clear() {
        return SessionCommand.of("ClearCache", SessionCommands.CHANGE_SESSION, _ -> cache.clear());
    }

    /** With no name it is a path that has changed, which any cached rows may have come from. */
    Command refresh(List<String> name) {
        return SessionCommand.of("Refresh", SessionCommands.CHANGE_SESSION, _ -> {
            if (name.isEmpty()) {
                cache.invalidateAll();
            } else {
                cache.refresh(resolve(name));
            }
        });
    }

    private LogicalPlan resolve(List<String> name) {
        return context.own().resolve(new UnresolvedRelation(name));
    }
}
