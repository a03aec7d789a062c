package dev.graftsql.engine.session;

import dev.graftsql.engine.session.history.PlanText;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.stream.StreamHost;
import dev.graftsql.engine.stream.plan.BatchStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.engine.table.WriteSubject;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.table.Write;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A stream's own copy of the session that started it, in which each batch is a statement. */
final class StreamSession implements StreamHost {
    private final Session session;
    private final LogicalPlan query;
    private final Cancellation cancellation = new Cancellation();

    StreamSession(Session session, LogicalPlan query) {
        this.session = session;
        this.query = query;
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public <T> Optional<T> statement(String description, Function<BatchStatement, Optional<T>> work) {
        PlanRecipe recipe = context -> {
            context.checkRequiredPlugins();
            return FramePlans.parsed(query, context);
        };
        cancellation.committing(false);
        return new StatementRun(session, description, recipe, cancellation, false, true)
                .perform(held -> work.apply(new Running(held.context(), held.execution())));
    }

    @Override
    public void cancel() {
        cancellation.cancel();
    }

    private record Running(StatementContext context, QueryExecution execution) implements BatchStatement {
        /** A cancel waits for the batch, since its thread changes files that the next run will open. */
        @Override
        public LogicalPlan query() {
            LogicalPlan analyzed = execution.analyzed();
            context.cancellation.committing(true);
            context.cancellation.check();
            return analyzed;
        }

        @Override
        public String planText() {
            return PlanText.logical(execution.views());
        }

        @Override
        public SessionContext session() {
            return context.own();
        }

        @Override
        public Tables tables() {
            return context.tables();
        }

        @Override
        public void read(LogicalPlan part, Consumer<Batch> action) {
            try (BatchReader rows = QueryExecution.ofAnalyzed(context, part).start()) {
                for (Batch batch; (batch = rows.next()) != null; ) {
                    action.accept(batch);
                }
            }
        }

        @Override
        public long write(Write write, Supplier<WriteSubject> subject, Runnable publish) {
            CommandRun run = new CommandRun(context);
            run.write(QueryExecution.ofAnalyzed(context, write), subject, publish);
            return run.written();
        }

        @Override
        public void authorizeFolder(String location) {
            if (!Locations.isFolder(location)) {
                throw GraftException.unsupported("a stream's checkpoint or files anywhere but on this machine");
            }
            context.authorize(new WriteFolder(location));
        }
    }

    /** What a stream does by itself, as a command for the policies to judge. */
    private static final class WriteFolder extends Command {
        private final String location;

        WriteFolder(String location) {
            super(List.of());
            this.location = location;
        }

        @Override
        public List<Access> accesses(SessionContext session) {
            return List.of(new Access(Access.Action.WRITE, Access.Target.PATH, List.of(), Locations.real(location)));
        }

        @Override
        public List<List<@Nullable Object>> run(CommandContext context) {
            throw GraftException.internal("A stream writes its own folders.");
        }

        @Override
        protected List<?> fields() {
            return List.of(location);
        }
    }
}
