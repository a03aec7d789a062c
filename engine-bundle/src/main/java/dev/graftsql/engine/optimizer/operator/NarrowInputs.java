package dev.graftsql.engine.optimizer.operator;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Window;
import dev.graftsql.tree.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Join(Filter(b > 1, x[a, b]), y) → Join(Project([a], Filter(b > 1, x)), y): a column is dropped after its last use, before anything copies or holds it. */
public final class NarrowInputs implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return narrow(plan, new HashSet<>(plan.output()));
    }

    private static LogicalPlan narrow(LogicalPlan node, Set<Attribute> used) {
        if (node.children().isEmpty()) {
            return node;
        }
        used.addAll(node.references());
        return switch (node) {
            case Join _, Sort _, Window _, Generate _, Aggregate _, Expand _, Barrier _ ->
                node.mapChildren(child -> {
                    List<Attribute> needed =
                            child.output().stream().filter(used::contains).toList();
                    return Projections.select(needed, narrow(child, used));
                });
            case Project _, Filter _, Limit _, Offset _, Sample _ -> node.mapChildren(child -> narrow(child, used));
            default -> {
                used.addAll(node.input());
                yield node.mapChildren(child -> narrow(child, used));
            }
        };
    }
}
