package dev.graftsql.engine.session;

import dev.graftsql.engine.rule.Authors;
import dev.graftsql.engine.session.cache.TableCache;
import dev.graftsql.engine.syntax.script.ParsedScript;
import dev.graftsql.engine.table.WriteSubject;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.table.TableHandle;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.unresolved.LocalBatches;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Authorizes and runs one command, and is what the command may use meanwhile. */
final class CommandRun implements CommandContext {
    private final StatementContext context;
    private SessionContext session;
    private @Nullable String pluginId;
    private @Nullable TableHandle overwritten;
    private long written;
    private boolean counted;
    private volatile boolean committing;

    CommandRun(StatementContext context) {
        this(context, null);
    }

    private CommandRun(StatementContext context, @Nullable String pluginId) {
        this.context = context;
        this.pluginId = pluginId;
        this.session = pluginId == null ? context.own() : context.ofPlugin(pluginId);
    }

    /** Returns the whole result. */
    List<Batch> run(QueryExecution execution) {
        if (execution.analyzed() instanceof Write write) {
            write(execution, () -> WriteSubject.of(write), () -> {});
            return List.of();
        }
        execution.authorize();
        return perform(execution);
    }

    /** Runs a write and then what makes it visible, and tells the listeners how that went. */
    void write(QueryExecution execution, Supplier<WriteSubject> subject, Runnable publish) {
        execution.authorize();
        if (context.transaction != null && execution.analyzed() instanceof Write held) {
            // Listeners hear of the commit.
            wrote(context.transaction.hold(held, context));
            return;
        }
        try {
            var _ = perform(execution);
            publish.run();
        } catch (RuntimeException | Error e) {
            context.writes.ended(subject, OptionalLong.empty(), Failures.explain(e));
            throw e;
        }
        // The engine's operator counts every write that it does not leave out.
        if (counted || !execution.writesItself()) {
            context.writes.ended(subject, counted ? OptionalLong.of(written) : OptionalLong.empty(), null);
        }
    }

    private List<Batch> perform(QueryExecution execution) {
        Command command = (Command) execution.analyzed();
        Authors.of(command).ifPresent(plugin -> {
            pluginId = plugin;
            session = context.ofPlugin(plugin);
        });
        if (command instanceof Write write
                && write.request().mode() != WriteRequest.Mode.APPEND
                && write.request().mode() != WriteRequest.Mode.CREATE) {
            overwritten = write.target();
        }
        TableCache cache = context.session.shared.cache;
        List<Access> changes = cache.isEmpty() ? List.of() : command.accesses(session);
        List<Batch> batches = new ArrayList<>();
        boolean commits = command.commits(session);
        try (BatchReader rows = execution.startCommand(this)) {
            context.cancellation.committing(commits);
            context.cancellation.check();
            for (Batch batch = execution.next(rows); batch != null; batch = execution.next(rows)) {
                batches.add(batch);
            }
        }
        if (command instanceof Write write) {
            context.tables().noteWrite(write.target());
        }
        if (!changes.isEmpty()) {
            cache.forgetReplaced(changes, context.session.id);
        }
        return batches;
    }

    long written() {
        return written;
    }

    @Override
    public SessionContext session() {
        return session;
    }

    /** While plugins' rules run, nothing is being committed, so a cancel need not wait for one that hangs. */
    @Override
    public BatchReader read(LogicalPlan query) {
        if (query instanceof Command command) {
            return runInner(command);
        }
        boolean waitedFor = context.cancellation.committing(false);
        BatchReader rows;
        try {
            rows = admitted(query).start();
        } finally {
            context.cancellation.committing(waitedFor);
        }
        try {
            context.cancellation.check();
        } catch (GraftException e) {
            rows.close();
            throw e;
        }
        return rows;
    }

    @Override
    public List<List<@Nullable Object>> execute(String sql) {
        return inStep(step -> step.runToEnd(sql));
    }

    @Override
    public <T> T step(Function<CommandContext, T> work) {
        return inStep(work);
    }

    private <T> T inStep(Function<? super CommandRun, T> work) {
        try (StatementContext next = context.nextStep(committing ? new Cancellation() : context.cancellation)) {
            CommandRun step = new CommandRun(next, pluginId);
            try {
                return work.apply(step);
            } finally {
                written += step.written;
                committing |= step.committing;
            }
        }
    }

    private List<List<@Nullable Object>> runToEnd(String sql) {
        QueryExecution execution =
                new QueryExecution(context, _ -> context.parser().parsePlan(sql), false);
        if (execution.parsed() instanceof ParsedScript) {
            throw GraftException.unsupported("a script inside a command");
        }
        LogicalPlan plan = execution.analyzed();
        List<Batch> batches = new ArrayList<>();
        try (BatchReader rows = read(plan)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                batches.add(batch);
            }
        }
        return new LocalBatches(plan.schema(), batches).rows();
    }

    @Override
    public void beginCommit() {
        context.cancellation.check();
        if (overwritten != null && !committing) {
            context.tables().requireReadsUnchanged(overwritten);
        }
        committing = true;
    }

    /** A command that has begun to commit must not be reported as cancelled. */
    void checkCancelled() {
        if (!committing) {
            context.cancellation.check();
        }
    }

    @Override
    public void wrote(long rows) {
        written += rows;
        counted = true;
        context.progress.addRows(rows);
    }

    /** Once an inner command has committed, the outer one is not left behind either. */
    private BatchReader runInner(Command command) {
        boolean waitedFor = context.cancellation.committing(false);
        CommandRun inner = new CommandRun(context, pluginId);
        try {
            return BatchReader.of(inner.run(admitted(command)));
        } finally {
            written += inner.written;
            if (waitedFor) {
                context.cancellation.committing(true);
            }
        }
    }

    private QueryExecution admitted(LogicalPlan plan) {
        return QueryExecution.ofAnalyzed(context, context.resolver().admit(plan));
    }
}
