package dev.graftsql.engine.optimizer.cte;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.WithCte;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/** Replaces the references to chosen definitions by their queries, in one walk. */
final class CteInlining {
    private final BiPredicate<CteDefinition, Integer> chosen;
    private final Map<Long, Integer> readers = new HashMap<>();
    private final Map<Long, LogicalPlan> inlined = new HashMap<>();

    private CteInlining(BiPredicate<CteDefinition, Integer> chosen) {
        this.chosen = chosen;
    }

    /** The test is given each definition's query, with earlier choices made, and the number of its readers. */
    static LogicalPlan inline(LogicalPlan plan, BiPredicate<LogicalPlan, Integer> chosen) {
        return inlineWhere(plan, (definition, readers) -> chosen.test(definition.child(), readers));
    }

    static LogicalPlan inline(LogicalPlan plan, Set<Long> ids) {
        return inlineWhere(plan, (definition, _) -> ids.contains(definition.id()));
    }

    private static LogicalPlan inlineWhere(LogicalPlan plan, BiPredicate<CteDefinition, Integer> chosen) {
        var inlining = new CteInlining(chosen);
        inlining.count(plan);
        return inlining.rewrite(plan);
    }

    /** What an unread definition reads does not count. */
    private void count(LogicalPlan plan) {
        switch (plan) {
            case CteReference reference -> readers.merge(reference.id(), 1, Integer::sum);
            case WithCte with -> {
                count(with.child());
                for (CteDefinition definition : with.definitions().reversed()) {
                    if (readers.containsKey(definition.id())) {
                        count(definition.child());
                    }
                }
            }
            default -> {
                plan.children().forEach(this::count);
                plan.subqueries().forEach(subquery -> count(subquery.plan()));
            }
        }
    }

    private LogicalPlan rewrite(LogicalPlan plan) {
        return switch (plan) {
            case CteReference reference -> {
                LogicalPlan query = inlined.get(reference.id());
                yield query == null
                        ? reference
                        : Projections.rename(
                                reference.output(),
                                readers.getOrDefault(reference.id(), 0) == 1 ? query : PlanIds.renewed(query));
            }
            case WithCte with -> rewrite(with);
            default -> {
                LogicalPlan node = plan.mapChildren(this::rewrite);
                yield !plan.mayHaveExpression(SubqueryExpression.class)
                        ? node
                        : node.transformExpressionsUp(SubqueryExpression.class, subquery -> {
                            LogicalPlan inner = rewrite(subquery.plan());
                            return inner == subquery.plan() ? subquery : subquery.withPlan(inner);
                        });
            }
        };
    }

    private LogicalPlan rewrite(WithCte with) {
        var kept = new ArrayList<CteDefinition>();
        for (CteDefinition definition : with.definitions()) {
            Integer count = readers.get(definition.id());
            if (count == null) {
                continue;
            }
            LogicalPlan query = rewrite(definition.child());
            CteDefinition rewritten = query == definition.child() ? definition : definition.withChild(query);
            if (chosen.test(rewritten, count)) {
                inlined.put(definition.id(), query);
            } else {
                kept.add(rewritten);
            }
        }
        LogicalPlan child = rewrite(with.child());
        if (kept.isEmpty()) {
            return child;
        }
        return child == with.child() && kept.equals(with.definitions()) ? with : new WithCte(kept, child);
    }
}
