package dev.graftsql.engine.session;

import dev.graftsql.PlanView;
import dev.graftsql.QueryPlans;
import dev.graftsql.QueryRecord;
import dev.graftsql.QueryResult;
import dev.graftsql.engine.session.StatementResources.Held;
import dev.graftsql.engine.session.history.Progress;
import dev.graftsql.engine.session.setting.DataSettings;
import dev.graftsql.error.GraftException;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.plan.Command;
import dev.graftsql.table.TableWrite;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructType;
import dev.graftsql.type.ValueText;
import dev.graftsql.value.BinaryStyle;
import dev.graftsql.vector.Batch;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A statement from its lease to its end, and its result. It ends once: at its last row, its first error or
 * {@link #close}. What it holds is released when it has ended and no thread is still at work for it.
 */
final class StatementRun implements QueryResult {
    private static final Logger LOG = LoggerFactory.getLogger(StatementRun.class);

    private static final int ATTEMPTS = 20;
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    /** Planning leads to any other state, and Streaming to Exhausted or Stopped. The last three are ends. */
    private sealed interface State {}

    /** It is being analyzed or planned, or its command is running. */
    private record Planning() implements State {}

    /** A query whose rows are computed as they are read. */
    private record Streaming(BatchReader rows, boolean needsDeepStack) implements State {}

    /** A command that has done its work. Its rows are in memory, and outlast the statement's resources. */
    private record Answered(BatchReader rows, long written) implements State {}

    /** A query that has given its last row. */
    private record Exhausted() implements State {}

    /** It failed, or was closed early. */
    private record Stopped(@Nullable GraftException failure) implements State {}

    private final Session session;
    private final Cancellation cancellation;
    private final Progress progress;
    private final boolean recorded;
    private final ZoneId zone;
    private final BinaryStyle binaryStyle;
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private final StatementResources resources;
    private final AtomicReference<State> state = new AtomicReference<>(new Planning());
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile Supplier<QueryPlans> plans = StatementRun::noPlans;
    private volatile StructType schema = StructType.of();

    StatementRun(
            Session session,
            String text,
            PlanRecipe recipe,
            Cancellation cancellation,
            boolean traced,
            boolean recorded) {
        this.session = session;
        this.cancellation = cancellation;
        this.recorded = recorded;
        this.progress = session.shared.history.begin(session.user());
        StatementContext context = null;
        try {
            context = new StatementContext(session, progress, cancellation, warnings::add, recipe);
            zone = context.settings().zone();
            binaryStyle = context.settings().get(DataSettings.BINARY_STYLE);
            QueryExecution execution = new QueryExecution(context, recipe, traced);
            resources = new StatementResources(new Held(context, execution), this::detachPlans);
            if (traced) {
                plans = execution::views;
            }
            progress.describe(text, context.settings().declarations()::isSecret);
            session.started(this);
        } catch (RuntimeException e) {
            session.shared.history.end(progress, null, false);
            if (context != null) {
                context.close();
            }
            throw e;
        }
    }

    /** Plans a query, or runs a command. */
    QueryResult execute() {
        if (onStatementThread(held -> repeating(held, this::start)) instanceof Answered) {
            end(null, true);
            return this;
        }
        return session.shared.abandoned.handOut(this);
    }

    boolean isCommand() {
        return state.get() instanceof Answered;
    }

    /** Runs an action when the statement ends, or now if it has. */
    void whenEnded(Runnable action) {
        var _ = ended.thenRun(action);
    }

    /** Runs a command and returns true, or only analyzes a query. Either way the statement ends. */
    boolean executeIfCommand() {
        boolean ran = onStatementThread(first -> repeating(
                first, held -> held.execution().analyzed() instanceof Command && start(held) instanceof Answered));
        end(null, ran);
        return ran;
    }

    /** Looks at the plans without running anything, and ends. */
    <T> T inspect(Function<QueryExecution, T> look) {
        T seen = onStatementThread(first -> repeating(first, held -> look.apply(held.execution())));
        end(null, false);
        return seen;
    }

    /** Does work of the engine's own as this statement, which is recorded only if the work gives something, and ends. */
    <T> Optional<T> perform(Function<Held, Optional<T>> work) {
        Optional<T> result = onStatementThread(first -> repeating(first, work));
        end(null, result.isPresent());
        return result;
    }

    /** Stops the statement because its session is closing. */
    void abort() {
        cancellation.cancel();
        end(new GraftException("QUERY_CANCELLED", "The statement's session was closed."), true);
    }

    double progress() {
        Held held = resources.peek();
        return held == null ? 1 : held.execution().progress();
    }

    @Override
    public boolean hasRows() {
        return !(state.get() instanceof Answered) || schema.size() > 0;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public @Nullable Batch next() {
        return switch (Objects.requireNonNull(state.get())) {
            case Streaming streaming -> read(streaming);
            case Answered answered -> answered.rows().next();
            case Exhausted _ -> null;
            case Stopped stopped -> throw Objects.requireNonNullElseGet(stopped.failure(), StatementRun::closedError);
            case Planning _ -> throw new IllegalStateException("The statement has not been executed.");
        };
    }

    @Override
    public long updateCount() {
        return state.get() instanceof Answered answered ? answered.written() : 0;
    }

    @Override
    public List<String> warnings() {
        synchronized (warnings) {
            return List.copyOf(warnings);
        }
    }

    @Override
    public String text(@Nullable Object value, DataType type) {
        return ValueText.printed(value, type, zone, binaryStyle);
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public QueryPlans plans() {
        return plans.get();
    }

    @Override
    public QueryRecord record() {
        return progress.record();
    }

    @Override
    public void close() {
        if (resources.hasWorkers()) {
            cancellation.cancel();
        }
        end(null, true);
    }

    /** Runs the statement again when another has changed a table beneath it, after a random while so that they take turns. */
    private <T> T repeating(Held first, Function<Held, T> work) {
        Held held = first;
        for (int attempt = 1; ; attempt++) {
            long start = System.nanoTime();
            try {
                return work.apply(held);
            } catch (GraftException e) {
                if (!e.condition().equals(TableWrite.CONFLICT)
                        || !held.execution().isRepeatable()
                        || attempt == ATTEMPTS) {
                    held.context().writes.giveUp();
                    throw e;
                }
            }
            cancellation.committing(false);
            LockSupport.parkNanos(ThreadLocalRandom.current()
                    .nextLong(1 + Math.min(LONGEST_PAUSE.toNanos(), attempt * (System.nanoTime() - start))));
            cancellation.check();
            held = resources.renew(held);
        }
    }

    private State start(Held held) {
        QueryExecution execution = held.execution();
        schema = execution.analyzed().schema();
        plans = execution::views;
        if (execution.analyzed() instanceof Command) {
            CommandRun run = new CommandRun(held.context());
            State answered = new Answered(BatchReader.of(run.run(execution)), run.written());
            // Even if the statement was stopped meanwhile, since the work has been done.
            state.set(answered);
            return answered;
        }
        BatchReader rows = execution.start();
        resources.own(rows);
        return state.updateAndGet(now -> now instanceof Planning ? new Streaming(rows, execution.isDeep()) : now);
    }

    private @Nullable Batch read(Streaming streaming) {
        Function<Held, Optional<Batch>> read =
                held -> Optional.ofNullable(held.execution().next(streaming.rows()));
        Optional<Batch> batch = streaming.needsDeepStack() ? onStatementThread(read) : onThisThread(read);
        if (batch.isEmpty()) {
            state.set(new Exhausted());
            end(null, true);
        }
        return batch.orElse(null);
    }

    private <T> T onStatementThread(Function<Held, T> work) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        return onThisThread(_ -> {
            session.shared.threads.execute(() -> runHeld(work, outcome));
            cancellation.await(outcome);
            if (outcome.isCompletedExceptionally()) {
                throw Failures.explain(outcome.exceptionNow());
            }
            return outcome.resultNow();
        });
    }

    /** The thread holds the lease itself, so that a plugin that hangs on it is not unloaded beneath it. */
    private <T> void runHeld(Function<Held, T> work, CompletableFuture<T> outcome) {
        try {
            outcome.complete(holding(work));
        } catch (Throwable e) {
            outcome.completeExceptionally(Failures.explain(e));
        }
    }

    private <T> T onThisThread(Function<Held, T> work) {
        try {
            return holding(work);
        } catch (Throwable e) {
            GraftException explained = Failures.explain(e);
            end(explained, true);
            throw explained;
        }
    }

    private <T> T holding(Function<Held, T> work) {
        Held held = resources.enter();
        if (held == null) {
            throw closedError();
        }
        try {
            cancellation.check();
            return work.apply(held);
        } finally {
            resources.leave();
        }
    }

    private void end(@Nullable GraftException error, boolean remembered) {
        if (!session.shared.history.end(progress, error, remembered && recorded)) {
            return;
        }
        state.updateAndGet(now -> now instanceof Planning || now instanceof Streaming ? new Stopped(error) : now);
        session.ended(this);
        ended.complete(true);
        Held held = resources.peek();
        if (remembered && recorded && held != null) {
            WriteReports.tell(held.context().extensions().listeners, listener -> listener.onEnd(progress.record()));
        }
        resources.leave();
    }

    /** A host may keep a closed result, which must then not keep plugins' nodes alive. */
    private void detachPlans(Held held) {
        if (!held.context().extensions().holdsPlugins()) {
            return;
        }
        Supplier<QueryPlans> live = plans;
        plans = StatementRun::noPlans;
        try {
            QueryPlans views = live.get();
            plans = () -> views;
        } catch (StackOverflowError _) {
            LOG.debug("The plans are too deep to be kept");
        }
    }

    static QueryPlans noPlans() {
        return new QueryPlans(PlanView.NONE, PlanView.NONE, PlanView.NONE, PlanView.NONE, List.of());
    }

    private static GraftException closedError() {
        return new GraftException("QUERY_CANCELLED", "The statement's result was closed.");
    }
}
