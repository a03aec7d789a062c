package dev.graftsql.engine.optimizer;

import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;

/** A plan's joins with their kinds, sides and conditions, its aggregations, and the tables beneath them. All else is left out. */
final class JoinOutline {
    private final StringBuilder text = new StringBuilder();

    private JoinOutline() {}

    static String of(LogicalPlan plan) {
        var outline = new JoinOutline();
        outline.add(plan, "");
        return outline.text.toString();
    }

    private void add(LogicalPlan node, String indent) {
        String line = switch (node) {
            case Join join ->
                join.joinType() + " " + join.hint() + (join.condition() == null ? "" : " on " + join.condition());
            case Aggregate aggregate -> "group by " + aggregate.groupings();
            case Relation relation -> relation.name().getLast();
            case CteDefinition table -> "define " + table.name();
            case CteReference table -> "read " + table.name();
            default -> null;
        };
        if (line != null) {
            text.append(indent).append(line.replaceAll("#\\d+", "")).append('\n');
        }
        node.children().forEach(child -> add(child, line == null ? indent : indent + "  "));
    }
}
