package dev.graftsql.engine.optimizer;

import dev.graftsql.engine.optimizer.aggregate.AggregateBeforeJoins;
import dev.graftsql.engine.optimizer.aggregate.CascadeGroupingSets;
import dev.graftsql.engine.optimizer.aggregate.JoinPartitionTotals;
import dev.graftsql.engine.optimizer.aggregate.MergeGlobalAggregates;
import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.cost.Estimator;
import dev.graftsql.engine.optimizer.cte.FilterCtes;
import dev.graftsql.engine.optimizer.cte.InlineCtes;
import dev.graftsql.engine.optimizer.cte.InlineLargeCtes;
import dev.graftsql.engine.optimizer.cte.ShareRepeatedAggregates;
import dev.graftsql.engine.optimizer.cte.UnshareFailingWork;
import dev.graftsql.engine.optimizer.join.ChooseBuildSides;
import dev.graftsql.engine.optimizer.join.DeriveJoinInputFilters;
import dev.graftsql.engine.optimizer.join.InferFiltersFromKeys;
import dev.graftsql.engine.optimizer.join.ReorderJoins;
import dev.graftsql.engine.optimizer.normalize.ExpandCalls;
import dev.graftsql.engine.optimizer.normalize.ReadFileColumns;
import dev.graftsql.engine.optimizer.normalize.ReadSpecialDates;
import dev.graftsql.engine.optimizer.normalize.RemoveAliases;
import dev.graftsql.engine.optimizer.normalize.RewriteDistinct;
import dev.graftsql.engine.optimizer.normalize.RewriteSetOperations;
import dev.graftsql.engine.optimizer.normalize.SplitAggregates;
import dev.graftsql.engine.optimizer.normalize.UpdateNullability;
import dev.graftsql.engine.optimizer.normalize.UseCollationKeys;
import dev.graftsql.engine.optimizer.operator.CollapseProjects;
import dev.graftsql.engine.optimizer.operator.ConvertToAntiJoins;
import dev.graftsql.engine.optimizer.operator.MergeUnions;
import dev.graftsql.engine.optimizer.operator.NarrowInputs;
import dev.graftsql.engine.optimizer.operator.PropagateEmptyRelations;
import dev.graftsql.engine.optimizer.operator.PruneColumns;
import dev.graftsql.engine.optimizer.operator.PushDownFilters;
import dev.graftsql.engine.optimizer.operator.PushDownLimits;
import dev.graftsql.engine.optimizer.operator.RemoveUnseenSorts;
import dev.graftsql.engine.optimizer.operator.SimplifyBoundedPlans;
import dev.graftsql.engine.optimizer.operator.SimplifyOuterJoins;
import dev.graftsql.engine.optimizer.scalar.FactorDisjunctions;
import dev.graftsql.engine.optimizer.scalar.FoldConstants;
import dev.graftsql.engine.optimizer.scalar.MergeEqualitiesIntoIn;
import dev.graftsql.engine.optimizer.scalar.SimplifyBooleans;
import dev.graftsql.engine.optimizer.scalar.SimplifyComparisons;
import dev.graftsql.engine.optimizer.scalar.SimplifyConditionals;
import dev.graftsql.engine.optimizer.scalar.UnwrapCasts;
import dev.graftsql.engine.optimizer.subquery.Decorrelate;
import dev.graftsql.engine.optimizer.subquery.JoinRecursiveSubqueries;
import dev.graftsql.extension.OptimizerRuleBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.tree.Rule;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A batch of built-in rules, before plugins' rules join it.
 *
 * @param door the batch of the API whose rules run here, if any
 */
record Stage(String name, boolean toFixedPoint, OptimizerRuleBuilder.@Nullable Batch door, List<Step> steps) {
    /** Every built-in rule, in running order. */
    static List<Stage> all(Supplier<SessionContext> session) {
        var calls = new BuiltInCalls(session);
        var estimator = new Estimator();
        return List.of(
                new Stage("Early", false, OptimizerRuleBuilder.Batch.EARLY, List.of()),
                once(
                        "Normalize",
                        required(new RemoveAliases()),
                        required(new ExpandCalls()),
                        required(new ReadSpecialDates(session)),
                        required(new SplitAggregates()).onWholePlan(),
                        required(new RewriteDistinct()),
                        required(new UpdateNullability()),
                        required(new RewriteSetOperations(calls)),
                        required(new UseCollationKeys(calls)),
                        required(new InlineCtes()).onWholePlan(),
                        required(new ReadFileColumns())),
                once(
                        "Subqueries",
                        optional(new FoldConstants()),
                        optional(new FactorDisjunctions()),
                        required(new Decorrelate(calls)),
                        required(new InlineCtes()).onWholePlan(),
                        required(new JoinRecursiveSubqueries()),
                        optional(new PruneColumns()).onWholePlan(),
                        optional(new CollapseProjects())),
                new Stage(
                        "Operators",
                        true,
                        OptimizerRuleBuilder.Batch.OPERATORS,
                        List.of(
                                optional(new FoldConstants()),
                                optional(new SimplifyConditionals()),
                                optional(new SimplifyComparisons()),
                                optional(new UnwrapCasts()),
                                optional(new SimplifyBooleans()),
                                optional(new FactorDisjunctions()),
                                optional(new MergeEqualitiesIntoIn()),
                                optional(new SimplifyBoundedPlans()),
                                optional(new SimplifyOuterJoins()),
                                optional(new ConvertToAntiJoins()),
                                optional(new PushDownFilters()),
                                optional(new CollapseProjects()),
                                optional(new MergeUnions()),
                                optional(new PushDownLimits()),
                                optional(new RemoveUnseenSorts()),
                                optional(new PropagateEmptyRelations()))),
                once(
                        "Sharing",
                        optional(new PruneColumns()).onWholePlan(),
                        optional(new CollapseProjects()),
                        optional(new InlineLargeCtes(estimator)).onWholePlan(),
                        optional(new MergeGlobalAggregates()).onWholePlan(),
                        optional(new ShareRepeatedAggregates()).onWholePlan(),
                        optional(new PushDownFilters())),
                once(
                        "Derived filters",
                        optional(new DeriveJoinInputFilters()),
                        optional(new PushDownFilters()),
                        optional(new InferFiltersFromKeys()),
                        optional(new UnshareFailingWork()).onWholePlan(),
                        optional(new FilterCtes()),
                        optional(new PushDownFilters()),
                        optional(new FoldConstants()),
                        optional(new SimplifyBooleans()),
                        optional(new MergeEqualitiesIntoIn()),
                        optional(new PropagateEmptyRelations()),
                        optional(new PruneColumns()).onWholePlan(),
                        optional(new CollapseProjects())),
                new Stage("Before join order", false, OptimizerRuleBuilder.Batch.BEFORE_JOIN_ORDER, List.of()),
                once(
                        "Join order",
                        optional(new ReorderJoins(estimator)),
                        optional(new CascadeGroupingSets(estimator, calls)),
                        optional(new AggregateBeforeJoins(estimator, calls)),
                        optional(new JoinPartitionTotals(estimator)),
                        optional(new PruneColumns()).onWholePlan(),
                        optional(new ChooseBuildSides(estimator)),
                        optional(new NarrowInputs()),
                        optional(new CollapseProjects())),
                new Stage("Last", false, OptimizerRuleBuilder.Batch.LAST, List.of()));
    }

    /**
     * A built-in rule.
     *
     * @param seesSubqueries whether it walks into subqueries itself; otherwise it is run on each, inner ones first
     */
    record Step(Rule<LogicalPlan> rule, boolean excludable, boolean seesSubqueries) {
        String name() {
            return rule.getClass().getSimpleName();
        }

        Step onWholePlan() {
            return new Step(rule, excludable, true);
        }
    }

    private static Stage once(String name, Step... steps) {
        return new Stage(name, false, null, List.of(steps));
    }

    private static Step required(Rule<LogicalPlan> rule) {
        return new Step(rule, false, false);
    }

    private static Step optional(Rule<LogicalPlan> rule) {
        return new Step(rule, true, false);
    }
}
