package dev.graftsql.engine.session;

import dev.graftsql.Column;
import dev.graftsql.DataFrame;
import dev.graftsql.InsertedBatch;
import dev.graftsql.JavaValues;
import dev.graftsql.PlanView;
import dev.graftsql.QueryPlans;
import dev.graftsql.QueryResult;
import dev.graftsql.SqlStatement;
import dev.graftsql.engine.parser.Parameters;
import dev.graftsql.engine.parser.Scripts;
import dev.graftsql.engine.parser.SqlTextParser;
import dev.graftsql.engine.session.setting.Substitution;
import dev.graftsql.engine.syntax.script.ParsedScript;
import dev.graftsql.expression.Literal;
import dev.graftsql.internal.base.Unrecorded;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.type.DataType;
import dev.graftsql.type.StructType;
import dev.graftsql.unresolved.QueryText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One run of a statement, before it has begun: its text or recipe, its parameters, and the means to cancel it. */
final class Statement implements SqlStatement, Unrecorded {
    private final Session session;
    private final String text;
    private final @Nullable PlanRecipe recipe;
    private final Cancellation cancellation = new Cancellation();
    private @Nullable LogicalPlan plan;
    private Parameters parameters = Parameters.NONE;
    private Duration limit = Duration.ZERO;
    private boolean traced;
    private boolean recorded = true;
    private volatile @Nullable StatementRun run;

    private Statement(Session session, String text, @Nullable PlanRecipe recipe) {
        this.session = session;
        this.text = text;
        this.recipe = recipe;
    }

    static Statement ofText(Session session, String text) {
        return new Statement(session, text, null);
    }

    static Statement ofPlan(Session session, LogicalPlan plan) {
        Statement statement = ofRecipe(session, FramePlans.describe(plan), context -> FramePlans.parsed(plan, context));
        statement.plan = plan;
        return statement;
    }

    static Statement ofRecipe(Session session, String description, PlanRecipe recipe) {
        return new Statement(session, description, recipe);
    }

    @Override
    public Statement parameters(List<? extends @Nullable Object> values) {
        parameters = new Parameters(literals(values), Map.of());
        return this;
    }

    @Override
    public Statement parameters(Map<String, ? extends @Nullable Object> values) {
        Map<String, Literal> literals = new HashMap<>();
        values.forEach((name, value) -> literals.put(name, literal(value)));
        parameters = new Parameters(List.of(), literals);
        return this;
    }

    @Override
    public SqlStatement timeout(Duration newLimit) {
        limit = newLimit;
        return this;
    }

    @Override
    public SqlStatement traceRules() {
        traced = true;
        return this;
    }

    @Override
    public void markUnrecorded() {
        recorded = false;
    }

    @Override
    public int parameterCount() {
        return recipe != null
                ? 0
                : new SqlTextParser(session.ownSettings(), Instant.now()).countPositionalParameters(text);
    }

    /** A {@code ?} that has no value yet counts as NULL, since JDBC asks for the columns before it gives values. */
    @Override
    public StructType schema() {
        if (mayBeScript()) {
            return StructType.of();
        }
        Parameters values = parameters.equals(Parameters.NONE)
                ? new Parameters(Collections.nCopies(parameterCount(), Literal.NULL), Map.of())
                : parameters;
        return begin(values, false).inspect(query -> query.analyzed().schema());
    }

    @Override
    public QueryPlans explain() {
        return begin(parameters, true).inspect(QueryExecution::explain);
    }

    @Override
    public QueryPlans plansUpToFailure() {
        StatementRun current = run;
        QueryPlans plans = current == null ? StatementRun.noPlans() : current.plans();
        return session.isAdmin()
                ? plans
                : new QueryPlans(plans.parsed(), PlanView.NONE, PlanView.NONE, PlanView.NONE, List.of());
    }

    @Override
    public QueryResult execute() {
        if (mayBeScript()) {
            StatementRun reading = begin(parameters, false);
            if (reading.inspect(QueryExecution::parsed) instanceof ParsedScript script) {
                return new ScriptRun(new ScriptStatements(session, cancellation, parameters, this::beginPart, reading))
                        .run(script.block());
            }
        }
        return begin(parameters, traced).execute();
    }

    @Override
    public Optional<InsertedBatch> insertBatch(List<? extends List<? extends @Nullable Object>> lists) {
        if (recipe != null
                || mayBeScript()
                || lists.stream().map(List::size).distinct().count() != 1) {
            return Optional.empty();
        }
        cancellation.limit(limit);
        return new InsertBatch(
                        session,
                        lists.stream().map(Statement::literals).toList(),
                        values -> guarded(recipe(values)),
                        plan -> beginPart(text, plan))
                .run();
    }

    @Override
    public void cancel() {
        cancellation.cancel();
    }

    @Override
    public double progress() {
        StatementRun current = run;
        return current == null ? 0 : current.progress();
    }

    @Override
    public DataFrame toDataFrame() {
        if (mayBeScript()) {
            return frameOf(execute());
        }
        StatementRun checked = begin(parameters, false);
        if (!checked.executeIfCommand()) {
            return new Frame(
                    session, plan != null ? plan : new QueryText(text, parameters.positional(), parameters.named()));
        }
        return frameOf(checked);
    }

    private DataFrame frameOf(QueryResult checked) {

        try (checked) {
            return new Frame(session, checked.toBatches());
        }
    }

    /** Analyzes the statement, and looks at its plan while that is still good. */
    <T> T analyzed(BiFunction<LogicalPlan, StatementContext, T> look) {
        return begin(parameters, false).inspect(query -> look.apply(query.analyzed(), query.context()));
    }

    private StatementRun begin(Parameters values, boolean trace) {
        session.shared.abandoned.reclaim();
        cancellation.limit(limit);
        StatementRun begun = new StatementRun(session, text, guarded(recipe(values)), cancellation, trace, recorded);
        run = begun;
        return begun;
    }

    /** A plugin's parser may still claim the text. */
    private boolean mayBeScript() {
        return recipe == null && Scripts.isBlock(text);
    }

    private StatementRun beginPart(String part, PlanRecipe plan) {
        StatementRun begun = new StatementRun(session, part, plan, cancellation, traced, recorded);
        run = begun;
        return begun;
    }

    /** While a required plugin is missing, only the statements about plugins run. */
    private PlanRecipe guarded(PlanRecipe plan) {
        if (recipe == null && SqlTextParser.isPluginStatement(text)) {
            return new PluginStatement(plan);
        }
        return context -> {
            context.checkRequiredPlugins();
            return plan.build(context);
        };
    }

    private PlanRecipe recipe(Parameters values) {
        String sql = text;
        return recipe != null
                ? recipe
                : context -> {
                    LogicalPlan plan = context.parser(values).parsePlan(Substitution.apply(sql, context.settings()));
                    if (plan instanceof ParsedScript script) {
                        ScriptStatements.checkSyntax(script, values, context);
                    }
                    return plan;
                };
    }

    private static List<Literal> literals(List<? extends @Nullable Object> values) {
        List<Literal> literals = new ArrayList<>();
        values.forEach(value -> literals.add(literal(value)));
        return literals;
    }

    private static Literal literal(@Nullable Object value) {
        if (value instanceof Column column && column.expression() instanceof Literal constant) {
            return constant;
        }
        DataType type = JavaValues.typeOf(value);
        return new Literal(JavaValues.toEngine(value, type), type);
    }
}
