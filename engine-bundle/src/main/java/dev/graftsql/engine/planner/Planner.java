package dev.graftsql.engine.planner;

import dev.graftsql.engine.execution.PlannedSubquery;
import dev.graftsql.engine.rule.NamedRule;
import dev.graftsql.engine.rule.PlanChecks;
import dev.graftsql.engine.rule.PluginCalls;
import dev.graftsql.engine.rule.RuleBatch;
import dev.graftsql.engine.rule.RuleExecutor;
import dev.graftsql.engine.rule.RuleObserver;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.extension.PhysicalRuleBuilder;
import dev.graftsql.extension.PlannerStrategy;
import dev.graftsql.extension.PlannerStrategyBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.internal.Provided;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one statement's optimized plans into physical ones: strategies for each node from the root down, then physical rules. */
public final class Planner {
    private static final String STRATEGIES = "Strategies";
    private static final String PHYSICAL_RULES = "Physical rules";

    /** One line of SHOW RULES. */
    public record Entry(String batch, String name, @Nullable String plugin) {}

    private record Strategy(String name, @Nullable String plugin, PlannerStrategy strategy) {}

    private final List<Strategy> strategies = new ArrayList<>();
    private final RuleBatch<PhysicalPlan> physicalRules;
    private final RuleExecutor<PhysicalPlan> executor;
    private final RuleObserver observer;
    private final Map<LogicalPlan, PlannedSubquery> subqueries = new HashMap<>();

    private final boolean admin;

    /** Whether what is being planned may lie beneath a barrier, where a trace must not show it to this user. */
    private boolean hidden;

    /** The builders are in running order. */
    public Planner(
            SessionContext session,
            List<Provided<PlannerStrategyBuilder>> strategyBuilders,
            List<Provided<PhysicalRuleBuilder>> ruleBuilders,
            Function<String, SessionContext> contextOfPlugin,
            RuleObserver observer) {
        this.observer = observer;
        this.admin = session.isAdmin();
        for (Provided<PlannerStrategyBuilder> builder : strategyBuilders) {
            PlannerStrategy strategy = PluginCalls.call(
                    builder.pluginId(),
                    builder.name(),
                    () -> builder.extension().build(contextOfPlugin.apply(builder.pluginId())));
            strategies.add(new Strategy(builder.name(), builder.pluginId(), strategy));
        }
        Stream.of(
                        new PlanScans(session.settings()),
                        new PlanLimits(),
                        new PlanJoins(),
                        new PlanAggregates(),
                        new PlanWindows(),
                        new PlanWrites(),
                        new PlanBasicOperators())
                .forEach(strategy ->
                        strategies.add(new Strategy(strategy.getClass().getSimpleName(), null, strategy)));
        var rules = new ArrayList<NamedRule<PhysicalPlan>>();
        for (Provided<PhysicalRuleBuilder> builder : ruleBuilders) {
            Rule<PhysicalPlan> rule = PluginCalls.call(
                    builder.pluginId(),
                    builder.name(),
                    () -> builder.extension().build(contextOfPlugin.apply(builder.pluginId())));
            rules.add(new NamedRule<>(builder.name(), builder.pluginId(), rule));
        }
        physicalRules = RuleBatch.once(PHYSICAL_RULES, rules);
        executor = new RuleExecutor<>("planner", PlanChecks::sameOutput, session.settings(), observer);
    }

    public PhysicalPlan plan(LogicalPlan optimized) {
        LogicalPlan prepared = optimized;
        for (Strategy strategy : strategies) {
            if (strategy.plugin != null) {
                prepared = prepare(strategy, strategy.plugin, prepared);
            }
        }
        return planWithSubqueries(prepared);
    }

    private LogicalPlan prepare(Strategy strategy, String plugin, LogicalPlan plan) {
        observer.starting(new NamedRule<LogicalPlan>(strategy.name, plugin, same -> same));
        LogicalPlan prepared = PluginCalls.call(plugin, strategy.name, () -> strategy.strategy.prepare(plan));
        if (prepared != plan) {
            PluginCalls.call(plugin, strategy.name, () -> PlanChecks.sameColumns(plan, prepared))
                    .ifPresent(fault -> {
                        throw PluginCalls.blame(plugin, strategy.name, fault, null);
                    });
        }
        return prepared;
    }

    private PhysicalPlan planWithSubqueries(LogicalPlan optimized) {
        boolean outer = hidden;
        PhysicalPlan planned = plan(optimized, 0);
        hidden |= !admin && optimized.contains(Barrier.class);
        planned = planned.transformAllExpressions(ScalarSubquery.class, this::planSubquery);
        hidden = outer;
        return executor.run(physicalRules, planned);
    }

    public List<Entry> ruleNames() {
        return Stream.concat(
                        strategies.stream().map(strategy -> new Entry(STRATEGIES, strategy.name, strategy.plugin)),
                        physicalRules.rules().stream()
                                .map(rule -> new Entry(PHYSICAL_RULES, rule.name(), rule.plugin())))
                .toList();
    }

    private PlannedSubquery planSubquery(ScalarSubquery subquery) {
        PlannedSubquery planned = subqueries.get(subquery.plan());
        if (planned == null) {
            planned =
                    new PlannedSubquery(planWithSubqueries(subquery.plan()), NamedExpression.newId(), subquery.type());
            subqueries.put(subquery.plan(), planned);
        }
        return planned;
    }

    private PhysicalPlan plan(LogicalPlan node, int firstStrategy) {
        for (int i = firstStrategy; i < strategies.size(); i++) {
            int next = i + 1;
            Strategy strategy = strategies.get(i);
            Function<LogicalPlan, PhysicalPlan> planner =
                    other -> other == node ? plan(other, next) : planBeneath(node, other);
            Optional<PhysicalPlan> planned = strategy.plugin == null
                    ? strategy.strategy.plan(node, planner)
                    : askPlugin(strategy, strategy.plugin, node, planner);
            if (planned.isPresent()) {
                return planned.get();
            }
        }
        throw GraftException.unsupported(
                        "running a " + node.nodeName() + " node, for which no planner strategy is installed")
                .at(node.origin());
    }

    private PhysicalPlan planBeneath(LogicalPlan parent, LogicalPlan node) {
        boolean outer = hidden;
        hidden |= !admin && parent instanceof Barrier;
        PhysicalPlan planned = plan(node, 0);
        hidden = outer;
        return planned;
    }

    private Optional<PhysicalPlan> askPlugin(
            Strategy strategy, String plugin, LogicalPlan node, Function<LogicalPlan, PhysicalPlan> planner) {
        var rule = new NamedRule<LogicalPlan>(strategy.name, plugin, plan -> plan);
        observer.starting(rule);
        long start = System.nanoTime();
        Optional<PhysicalPlan> planned =
                PluginCalls.call(plugin, strategy.name, () -> strategy.strategy.plan(node, planner));
        if (planned.isPresent()) {
            PluginCalls.call(plugin, strategy.name, () -> PlanChecks.sameColumns(node, planned.get()))
                    .ifPresent(fault -> {
                        throw PluginCalls.blame(plugin, strategy.name, fault, null);
                    });
            if (!hidden) {
                observer.fired("planner", STRATEGIES, rule, System.nanoTime() - start, node, planned.get());
            }
        }
        return planned;
    }
}
