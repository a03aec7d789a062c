package dev.graftsql.engine.session;

import dev.graftsql.PlanView;
import dev.graftsql.QueryPlans;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.datetime.TimeOfDay;
import dev.graftsql.engine.execution.QueryRun;
import dev.graftsql.engine.execution.WriteExec;
import dev.graftsql.engine.session.history.Phase;
import dev.graftsql.engine.session.history.PlanViews;
import dev.graftsql.engine.session.history.Reads;
import dev.graftsql.engine.table.stream.StreamInput;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.CommandContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.QueryPlan;
import dev.graftsql.table.Write;
import dev.graftsql.tree.TreeNode;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The four plans of one statement. Each is made from the one before when it is first asked for. */
final class QueryExecution {
    /** The height of plan and expressions that a host's own thread is trusted to have the stack for. */
    private static final int SHALLOW = 100;

    private final StatementContext context;
    private final PlanRecipe recipe;
    private final RuleTrace trace;
    private boolean measured;
    private boolean deep;

    private volatile @Nullable LogicalPlan parsed;
    private volatile @Nullable LogicalPlan analyzed;

    /** Noted before the optimizer can drop one. A plan that reads any can be explained, and runs only in a batch. */
    private volatile List<StreamInput> streams = List.of();

    private volatile @Nullable LogicalPlan optimized;
    private volatile @Nullable PhysicalPlan physical;
    private volatile @Nullable QueryRun run;

    QueryExecution(StatementContext context, PlanRecipe recipe, boolean traced) {
        this.context = context;
        this.recipe = recipe;
        this.trace = new RuleTrace(context, traced);
        this.measured = traced;
    }

    /** For a query that a statement runs as a part of its work. */
    static QueryExecution ofAnalyzed(StatementContext context, LogicalPlan plan) {
        QueryExecution execution = new QueryExecution(context, _ -> plan, false);
        execution.parsed = plan;
        execution.analyzed = plan;
        context.progress.addReads(Reads.ofAnalyzed(plan));
        return execution;
    }

    StatementContext context() {
        return context;
    }

    LogicalPlan parsed() {
        LogicalPlan plan = parsed;
        if (plan == null) {
            plan = timed(Phase.PARSE, () -> recipe.build(context));
            parsed = plan;
        }
        return plan;
    }

    LogicalPlan analyzed() {
        LogicalPlan plan = analyzed;
        if (plan == null) {
            LogicalPlan statement = SessionCommands.of(parsed(), context);
            plan = recipe.isAnalyzed()
                    ? statement
                    : timed(Phase.ANALYZE, () -> context.analyzer(trace).analyze(statement));
            context.progress.addReads(Reads.ofAnalyzed(plan));
            analyzed = plan;
        }
        return plan;
    }

    /** Only once the statement has been planned. */
    LogicalPlan optimized() {
        return Objects.requireNonNull(optimized);
    }

    /** Plans without running. A command's query is optimized too, which when it runs is left to the command. */
    PhysicalPlan planOnly() {
        analyzed().collectWithSubqueries(Command.class).forEach(context.authorizer()::authorize);
        return plan(optimize(context.withCachedRows(analyzed(), false)));
    }

    QueryPlans explain() {
        planOnly();
        return views();
    }

    /** Authorizes every command of a plan that is about to run. */
    void authorize() {
        analyzed().collectWithSubqueries(Command.class).forEach(context::authorize);
    }

    /** Plans a query and makes it ready to give rows. */
    QueryRun start() {
        authorize();
        analyzed().output().forEach(column -> TimeOfDay.requireEnabled(column.type(), context.settings()));
        return start(planWithCache(), null, context.cancellation::check);
    }

    QueryRun startUncached() {
        return start(plan(optimize(analyzed())), null, context.cancellation::check);
    }

    /** Like {@link #start()}, with metrics for each operator. */
    QueryRun startMeasured() {
        measured = true;
        return start();
    }

    /** A write is planned as a query is. Any other command plans the queries that it reads, and they check for a cancel. */
    QueryRun startCommand(CommandRun command) {
        if (analyzed() instanceof Write) {
            return start(planWithCache(), command, command::checkCancelled);
        }
        optimized = analyzed();
        return start(plan(analyzed()), command, () -> {});
    }

    /** Whether a failure has left nothing behind, so that the statement can run again. */
    boolean isRepeatable() {
        LogicalPlan plan = analyzed;
        return !(plan instanceof Command)
                || plan instanceof Write
                || (plan instanceof BuiltInCommand<?> own && own.isRepeatable());
    }

    /** Whether the engine's own operator does the write, and not one of a plugin's strategy. */
    boolean writesItself() {
        PhysicalPlan plan = physical;
        return plan != null && plan.contains(WriteExec.class);
    }

    /** The same statement from its start, in another context. */
    QueryExecution repeatedIn(StatementContext other) {
        return new QueryExecution(other, recipe, measured);
    }

    private PhysicalPlan planWithCache() {
        return plan(optimize(timed(Phase.EXECUTE, () -> context.withCachedRows(analyzed(), true))));
    }

    /** Reads a batch of the statement's result, and counts its time and rows. */
    @Nullable
    Batch next(BatchReader rows) {
        context.progress.enter(Phase.EXECUTE);
        try {
            Batch batch = rows.next();
            context.progress.addRows(batch == null ? 0 : batch.size());
            return batch;
        } finally {
            context.progress.enter(null);
        }
    }

    /** Whether running the plan needs a larger stack than a host's thread may have. */
    boolean isDeep() {
        return deep;
    }

    double progress() {
        QueryRun current = run;
        return current == null ? 0 : current.progress();
    }

    /** The plans that have been made so far. */
    QueryPlans views() {
        PlanViews views = new PlanViews(context.session.isAdmin());
        Function<@Nullable QueryPlan<?>, PlanView> view =
                plan -> plan == null ? PlanView.NONE : views.of(plan, this::metrics);
        return new QueryPlans(
                view.apply(parsed), view.apply(analyzed), view.apply(optimized), view.apply(physical), trace.firings());
    }

    private Map<String, Long> metrics(QueryPlan<?> node) {
        QueryRun current = run;
        return measured && current != null && node instanceof PhysicalPlan operator
                ? current.metrics(operator)
                : Map.of();
    }

    private LogicalPlan optimize(LogicalPlan input) {
        streams = StreamInput.in(input);

        LogicalPlan plan = timed(Phase.OPTIMIZE, () -> context.optimizer().optimize(input, trace));
        context.policies().checkAdded(input, plan, context.own());
        context.progress.addReads(Reads.ofOptimized(plan));
        optimized = plan;
        deep = isHigherThan(plan, SHALLOW);
        return plan;
    }

    private PhysicalPlan plan(LogicalPlan input) {
        PhysicalPlan plan = timed(Phase.PLAN, () -> context.planner(trace).plan(input));
        physical = plan;
        return plan;
    }

    private QueryRun start(PhysicalPlan plan, @Nullable CommandContext commands, Runnable check) {
        StreamInput.requireRows(streams);
        QueryRun started = timed(
                Phase.EXECUTE,
                () -> context.session.shared.executor.start(plan, context.own(), check, commands, measured));
        run = started;
        return started;
    }

    private <T> T timed(Phase phase, Supplier<T> work) {
        context.cancellation.check();
        Phase outer = context.progress.enter(phase);
        try {
            return work.get();
        } finally {
            context.progress.enter(outer);
        }
    }

    private static boolean isHigherThan(TreeNode<?> node, int height) {
        if (height == 0) {
            return true;
        }
        List<TreeNode<?>> parts = new ArrayList<>(node.children());
        if (node instanceof QueryPlan<?> plan) {
            parts.addAll(plan.expressions());
        } else if (node instanceof SubqueryExpression subquery) {
            parts.add(subquery.plan());
        }
        for (TreeNode<?> part : parts) {
            if (isHigherThan(part, height - 1)) {
                return true;
            }
        }
        return false;
    }
}
