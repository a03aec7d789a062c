package dev.graftsql.engine.analyzer.selectlist;

import dev.graftsql.engine.analyzer.placeholder.GeneratedField;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** [a + 1 AS x, x + 1 AS y] → Project [x, x + 1 AS y] over Project [a, a + 1 AS x]: an item is computed before those that read it. */
public final class LayeredProjects {
    private LayeredProjects() {}

    public static LogicalPlan of(List<NamedExpression> items, LogicalPlan child) {
        Map<Attribute, Integer> layerOf = new HashMap<>();
        Set<Attribute> readByItems = new HashSet<>();
        List<List<NamedExpression>> layers = new ArrayList<>();
        for (NamedExpression item : items) {
            int layer = 0;
            for (Attribute read : item.references()) {
                layer = Math.max(layer, layerOf.getOrDefault(read, -1) + 1);
            }
            if (item instanceof Alias) {
                layerOf.put(item.toAttribute(), layer);
            }
            if (layer == layers.size()) {
                layers.add(new ArrayList<>());
            }
            layers.get(layer).add(item);
            readByItems.addAll(item.references());
        }
        LogicalPlan plan = child;
        Set<Attribute> computed = new HashSet<>();
        for (List<NamedExpression> layer : layers.subList(0, Math.max(0, layers.size() - 1))) {
            List<NamedExpression> needed = new ArrayList<>(plan.output());
            for (NamedExpression item : layer) {
                // The columns of one generator must stay together, whichever of them is read.
                if (item instanceof Alias
                        && (readByItems.contains(item.toAttribute()) || item.contains(GeneratedField.class))) {
                    needed.add(item);
                    computed.add(item.toAttribute());
                }
            }
            plan = new Project(needed, plan);
        }
        return new Project(
                items.stream()
                        .map(item -> computed.contains(item.toAttribute()) ? item.toAttribute() : item)
                        .toList(),
                plan);
    }
}
