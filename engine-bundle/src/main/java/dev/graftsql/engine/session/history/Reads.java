package dev.graftsql.engine.session.history;

import dev.graftsql.engine.table.Resolved;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.View;
import dev.graftsql.setting.Secrets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the tables, views and paths that a plan reads, with the columns that it reads of each. */
public final class Reads {
    private Reads() {}

    /** Every relation and view of an analyzed plan. A relation's columns are known only after they have been pruned. */
    public static Map<String, Set<String>> ofAnalyzed(LogicalPlan plan) {
        Map<String, Set<String>> reads = new LinkedHashMap<>();
        plan.collectWithSubqueries(Relation.class).forEach(relation -> columnsOf(reads, name(relation)));
        List<View> views = plan.collectWithSubqueries(View.class);
        if (!views.isEmpty()) {
            Set<Attribute> used = new HashSet<>(plan.output());
            collectUsed(plan, used);
            for (View view : views) {
                Set<String> columns = columnsOf(reads, String.join(".", view.name()));
                view.output().stream().filter(used::contains).forEach(column -> columns.add(column.name()));
            }
        }
        return reads;
    }

    public static Map<String, Set<String>> ofOptimized(LogicalPlan plan) {
        Map<String, Set<String>> reads = new LinkedHashMap<>();
        for (Relation relation : plan.collectWithSubqueries(Relation.class)) {
            Set<String> columns = columnsOf(reads, name(relation));
            relation.output().forEach(column -> columns.add(column.name()));
        }
        return reads;
    }

    /** What a view's own definition uses of its columns does not count. */
    private static void collectUsed(LogicalPlan plan, Set<Attribute> used) {
        if (!(plan instanceof View) && !plan.children().isEmpty()) {
            used.addAll(plan.references());
            plan.subqueries().forEach(subquery -> collectUsed(subquery.plan(), used));
            plan.children().forEach(child -> collectUsed(child, used));
        }
    }

    private static Set<String> columnsOf(Map<String, Set<String>> reads, String name) {
        return reads.computeIfAbsent(name, _ -> new LinkedHashSet<>());
    }

    private static String name(Relation relation) {
        return relation.name().isEmpty()
                ? Secrets.hide(relation.tag(Resolved.PATHS).orElseGet(relation.source()::description))
                : String.join(".", relation.name());
    }
}
