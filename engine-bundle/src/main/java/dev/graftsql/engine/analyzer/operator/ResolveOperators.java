package dev.graftsql.engine.analyzer.operator;

import dev.graftsql.engine.analyzer.expression.ExpressionResolver;
import dev.graftsql.engine.analyzer.frame.FrameColumns;
import dev.graftsql.engine.analyzer.frame.FrameSteps;
import dev.graftsql.engine.analyzer.placeholder.CommonTableName;
import dev.graftsql.engine.analyzer.placeholder.Grouped;
import dev.graftsql.engine.analyzer.placeholder.RecursiveTable;
import dev.graftsql.engine.analyzer.relation.Policies;
import dev.graftsql.engine.analyzer.routine.OpenRoutine;
import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.analyzer.scope.HiddenColumns;
import dev.graftsql.engine.analyzer.write.RowChanges;
import dev.graftsql.engine.analyzer.write.Writes;
import dev.graftsql.engine.catalog.routine.NewRoutine;
import dev.graftsql.engine.syntax.LateralView;
import dev.graftsql.engine.syntax.PipeInput;
import dev.graftsql.engine.syntax.Qualify;
import dev.graftsql.engine.syntax.UnresolvedHaving;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Alias;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LateralJoin;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.SetOperation;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.SubqueryAlias;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.plan.UnresolvedTableFunction;
import dev.graftsql.plan.WithCte;
import dev.graftsql.table.Write;
import dev.graftsql.tree.Rule;
import dev.graftsql.type.Identifiers;
import dev.graftsql.unresolved.ColumnAliases;
import dev.graftsql.unresolved.DistributeBy;
import dev.graftsql.unresolved.FrameMark;
import dev.graftsql.unresolved.FrameStep;
import dev.graftsql.unresolved.InlineTable;
import dev.graftsql.unresolved.Pivot;
import dev.graftsql.unresolved.UnionByName;
import dev.graftsql.unresolved.Unpivot;
import dev.graftsql.unresolved.UnresolvedMerge;
import dev.graftsql.unresolved.UnresolvedWrite;
import dev.graftsql.unresolved.UsingJoin;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Operators over names → operators over columns, bound functions and casts. Its {@code switch} lists who resolves what. */
public final class ResolveOperators implements Rule<LogicalPlan> {
    private final Environment statement;
    private final Policies policies;
    private final boolean patient;
    private final Set<LogicalPlan> done = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private @Nullable GraftException failure;

    /** If {@code patient}, an operator that cannot be resolved is left for plugins' rules, and tried again in the next round. */
    public ResolveOperators(Environment environment, Policies policies, boolean patient) {
        this.policies = policies;
        this.statement = environment;
        this.patient = patient;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        failure = null;
        return resolve(plan, statement);
    }

    /** Throws the first error of the last round, unless other rules have resolved the plan since. */
    public void requireResolved(LogicalPlan plan) {
        if (failure != null) {
            throw failure;
        }
        if (!plan.isResolved()) {
            throw unknown(plan);
        }
    }

    LogicalPlan resolve(LogicalPlan plan, Environment environment) {
        if (plan.isAnalyzed() || (patient && done.contains(plan))) {
            return plan;
        }
        LogicalPlan node = resolveChildren(plan, environment);
        if (!node.childrenResolved()) {
            return node;
        }
        try {
            node = MetadataColumns.supply(node, environment.settings());
            LogicalPlan written = Pipes.complete(withFrameColumns(node, environment), environment);
            node = TimeWindows.expand(written, child -> resolve(child, environment));
            LogicalPlan resolved = Pipes.finish(
                    written,
                    resolveNode(passesHiddenColumns(node) ? node : node.mapChildren(HiddenColumns::trim), environment));

            if (!resolved.isResolved()) {
                throw unknown(resolved);
            }
            resolved =
                    resolved.origin() == null && plan.origin() != null ? resolved.withOrigin(plan.origin()) : resolved;
            if (patient) {
                done.add(resolved);
            }
            return resolved;
        } catch (GraftException e) {
            if (!patient) {
                throw e.at(plan.origin());
            }
            failure = failure == null ? e.at(plan.origin()) : failure;
            return node;
        }
    }

    private static LogicalPlan withFrameColumns(LogicalPlan node, Environment environment) {
        return FrameColumns.bind(
                node,
                environment,
                () -> node instanceof Sort || node instanceof Filter || node instanceof DistributeBy
                        ? Reach.columns(node.children().getFirst())
                        : node.input());
    }

    /** Some children see what their earlier siblings define. */
    private LogicalPlan resolveChildren(LogicalPlan plan, Environment environment) {
        return switch (plan) {
            case WithCte with -> new CommonTables(this, environment).resolveChildren(with);
            case RecursiveTable table -> new CommonTables(this, environment).resolveChildren(table);
            case LateralJoin join -> {
                LogicalPlan left = resolve(join.left(), environment);
                left = left.isResolved()
                        ? MetadataColumns.supplyLeft(left, join.right(), environment.settings())
                        : left;
                yield join.withChildren(List.of(
                        left,
                        left.isResolved()
                                ? resolve(join.right(), environment.inside(environment.columns(left.output())))
                                : join.right()));
            }
            default -> plan.mapChildren(child -> resolve(child, environment));
        };
    }

    /** For an operator that was built over resolved children. */
    private LogicalPlan resolveOne(LogicalPlan node, Environment environment) {
        return resolveNode(TimeWindows.expand(node, child -> resolve(child, environment)), environment);
    }

    private LogicalPlan resolveNode(LogicalPlan node, Environment environment) {
        return switch (node) {
            case Relation _, LocalRelation _, SubqueryAlias _, Grouped _, PipeInput _ -> node;
            case Project project -> SelectList.resolve(project, environment);
            case Aggregate aggregate -> GroupBy.resolve(aggregate, environment);
            case UnresolvedHaving having -> GroupBy.having(having, environment);
            case Qualify qualify -> Qualifications.resolve(qualify, environment);
            case Filter filter -> Filters.resolve(filter, environment);
            case Sort sort -> OrderBy.resolve(sort, environment);
            case DistributeBy distribute -> OrderBy.distribute(distribute, environment);
            case UsingJoin join -> UsingJoins.resolve(join, environment);
            case Union union -> SetOperations.union(union, environment);
            case UnionByName union -> UnionsByName.resolve(union, environment);
            case Limit _, Offset _ -> RowCounts.narrow(overInput(node, environment), environment);
            case SetOperation operation -> SetOperations.resolve(operation, environment);
            case InlineTable table -> InlineTables.resolve(table, environment);
            case FrameMark mark -> FrameColumns.remember(mark);
            case FrameStep step -> FrameSteps.resolve(step, environment, built -> resolveOne(built, environment));
            case ColumnAliases aliases -> SelectList.rename(aliases);
            case LateralView view -> TableFunctions.lateralView(view, environment);
            case UnresolvedTableFunction call -> TableFunctions.resolve(call, environment);
            case NewRoutine created -> OpenRoutine.check(created, environment);
            case Pivot pivot -> Pivots.resolve(pivot, null, environment);
            case Unpivot unpivot -> Unpivots.resolve(unpivot, environment);
            case UnresolvedWrite write -> new Writes(environment, policies).resolve(write);
            case UnresolvedMerge merge -> new RowChanges(environment, policies).resolve(merge);
            case WithCte with
            when with.child() instanceof Write write ->
                write.withChild(resolveNode(new WithCte(with.definitions(), write.child()), environment));
            case WithCte with -> new CommonTables(this, environment).resolve(with);
            case RecursiveTable table -> RecursiveTables.resolve(table, environment);
            case CommonTableName name ->
                Objects.requireNonNull(environment.commonTables().get(name.id()))
                        .get();
            case UnresolvedRelation relation -> {
                // It refuses a name that is in no catalog.
                var _ = environment.catalog().tableName(relation.nameParts(), environment.scope());
                throw new GraftException(
                        "TABLE_OR_VIEW_NOT_FOUND",
                        "There is no table or view named " + Identifiers.quote(relation.nameParts()) + ".");
            }
            default -> overInput(node, environment);
        };
    }

    /** Any other node, a plugin's included, reads its children's columns. */
    private static LogicalPlan overInput(LogicalPlan node, Environment environment) {
        if (node.expressions().isEmpty()) {
            return node;
        }
        ExpressionResolver resolver = new ExpressionResolver(environment, environment.columns(node.input()));
        return node.mapExpressions(expression -> expression instanceof Alias
                ? expression.mapChildren(resolver::resolve)
                : resolver.resolveValueOrGenerator(expression));
    }

    private static boolean passesHiddenColumns(LogicalPlan node) {
        return node instanceof Project
                || node instanceof Aggregate
                || node instanceof Filter
                || node instanceof Sort
                || node instanceof Join
                || node instanceof UsingJoin
                || node instanceof LateralJoin
                || node instanceof LateralView
                || node instanceof Sample
                || node instanceof DistributeBy
                || node instanceof Generate
                || node instanceof Grouped
                || node instanceof Qualify
                || node instanceof PipeInput
                || node instanceof FrameMark
                || (node instanceof FrameStep step && FrameSteps.passesHiddenColumns(step))
                || MetadataColumns.isTable(node);
    }

    private static GraftException unknown(LogicalPlan plan) {
        for (LogicalPlan child : plan.children()) {
            if (!child.isResolved()) {
                return unknown(child);
            }
        }
        return new GraftException("UNRESOLVED_OPERATOR", "No rule gives a meaning to " + plan.nodeName() + ".")
                .at(plan.origin());
    }
}
