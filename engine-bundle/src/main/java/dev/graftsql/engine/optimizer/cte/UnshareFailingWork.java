package dev.graftsql.engine.optimizer.cte;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.operator.PushDownFilters;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.expression.WindowFrame;
import dev.graftsql.function.Trait;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.Window;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * WithCte([t = Project([k, 10 / k AS x], q)], Filter(k = 1, t) and a count of t) → the same with t = q, and the division in the
 * reader that wants it: no expression fails on a row or in a column that nobody reads. Where such an expression lies beneath a join
 * or an aggregation, each reader gets a copy of the whole query.
 */
public final class UnshareFailingWork implements Rule<LogicalPlan> {
    /** Copies of tables that read each other multiply, so a plan of this many nodes gets no more. */
    private static final int MAX_PLAN_SIZE = 2048;

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        LogicalPlan current = plan;
        for (CteDefinition table = next(current); table != null; table = next(current)) {
            current = pushDownFilters(unshare(current, table));
        }
        return current;
    }

    /** Later tables come first, since their copies tell what is wanted of those that they read. */
    private static @Nullable CteDefinition next(LogicalPlan plan) {
        List<CteDefinition> tables = plan.collectWithSubqueries(CteDefinition.class);
        if (tables.stream().noneMatch(table -> table.exists(node -> Demand.failures(node) > 0))) {
            return null;
        }
        var demand = new Demand(plan);
        int size = plan.collectWithSubqueries(LogicalPlan.class).size();
        return tables.reversed().stream()
                .filter(table -> table.child().isDeterministic())
                .filter(table -> sharedPart(table.child()) != table.child() || isRepeatable(table.child()))
                .filter(table -> size + demand.readers(table) * Projections.size(table) <= MAX_PLAN_SIZE)
                .filter(demand::isExceededBy)
                .findFirst()
                .orElse(null);
    }

    private static LogicalPlan unshare(LogicalPlan plan, CteDefinition table) {
        LogicalPlan shared = sharedPart(table.child());
        LogicalPlan split = shared == table.child()
                ? plan
                : plan.transformUpWithSubqueries(WithCte.class, with -> split(with, table, shared));
        return CteInlining.inline(split, Set.of(table.id()));
    }

    /** Defines the shared part as a table of its own, just before the one that now reads it. */
    private static WithCte split(WithCte with, CteDefinition table, LogicalPlan shared) {
        var definitions = new ArrayList<CteDefinition>();
        for (CteDefinition definition : with.definitions()) {
            if (definition.id() != table.id()) {
                definitions.add(definition);
                continue;
            }
            var part = new CteDefinition(NamedExpression.newId(), table.name(), PlanIds.renewed(shared));
            definitions.add(part);
            definitions.add(table.withChild(
                    replace(table.child(), shared, new CteReference(part.id(), part.name(), shared.output()))));
        }
        return new WithCte(definitions, with.child());
    }

    private static LogicalPlan replace(LogicalPlan chain, LogicalPlan end, LogicalPlan replacement) {
        return chain == end ? replacement : chain.mapChildren(child -> replace(child, end, replacement));
    }

    /** What lies beneath the lowest of the query's top projections and filters that can fail; the query itself if none can. */
    private static LogicalPlan sharedPart(LogicalPlan query) {
        LogicalPlan shared = query;
        for (LogicalPlan node = query;
                node instanceof Project || node instanceof Filter;
                node = node.children().getFirst()) {
            if (Demand.failures(node) > 0) {
                shared = node.children().getFirst();
            }
        }
        return shared;
    }

    /** Whether all copies give the same rows. Among equal rows, a limit or a call that depends on order may pick others each time. */
    private static boolean isRepeatable(LogicalPlan query) {
        return !query.exists(node -> switch (node) {
            case Limit _, Offset _, Sample _ -> true;
            case Aggregate aggregate ->
                Aggregates.calls(aggregate).stream()
                        .anyMatch(call -> call.binding().has(Trait.ORDER_SENSITIVE));
            case Window window ->
                window.items().stream()
                        .flatMap(item -> item.collect(WindowCall.class).stream())
                        .anyMatch(call -> call.binding().has(Trait.ORDER_SENSITIVE)
                                || call.frame().unit() == WindowFrame.Unit.ROWS
                                        && !call.orderBy().isEmpty());
            default -> false;
        });
    }

    private static LogicalPlan pushDownFilters(LogicalPlan plan) {
        return new PushDownFilters().apply(plan.mapSubqueries(UnshareFailingWork::pushDownFilters));
    }
}
