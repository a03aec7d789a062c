package dev.graftsql.engine.optimizer.cte;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** x reading the aggregation q twice → WithCte([t = q], x reading t twice), as if the writer had named it. */
public final class ShareRepeatedAggregates implements Rule<LogicalPlan> {
    /** Fingerprints cost a copy of the plan, so only aggregations that look alike get one. */
    private record Outline(int groupings, int calls, int nodes) {}

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        List<Sharing.Candidate> candidates = Sharing.candidates(plan);
        if (candidates.size() < 2) {
            return plan;
        }
        var alike = new LinkedHashMap<Outline, List<Aggregate>>();
        for (Sharing.Candidate candidate : candidates) {
            Aggregate aggregate = candidate.aggregate();
            alike.computeIfAbsent(
                            new Outline(
                                    aggregate.groupings().size(),
                                    Aggregates.calls(aggregate).size(),
                                    candidate.nodes()),
                            _ -> new ArrayList<>())
                    .add(aggregate);
        }
        var sharing = new Sharing();
        Set<LogicalPlan> covered = Collections.newSetFromMap(new IdentityHashMap<>());
        for (List<Aggregate> similar : alike.values()) {
            similar.removeIf(covered::contains);
            if (similar.size() < 2) {
                continue;
            }
            for (List<Aggregate> same : similar.stream()
                    .collect(Collectors.groupingBy(
                            aggregate -> fingerprint(withAllKeys(aggregate)), LinkedHashMap::new, Collectors.toList()))
                    .values()) {
                if (same.size() > 1) {
                    CteDefinition shared = sharing.define(PlanIds.renewed(withAllKeys(same.getFirst())));
                    for (Aggregate aggregate : same) {
                        sharing.replace(
                                aggregate,
                                Projections.select(
                                        aggregate.output(),
                                        new CteReference(
                                                shared.id(),
                                                shared.name(),
                                                withAllKeys(aggregate).output())));
                        covered.addAll(aggregate.collectWithSubqueries(Aggregate.class));
                    }
                }
            }
        }
        return sharing.applyTo(plan);
    }

    /** A value that is equal for two plans that differ only in their ids and aliases. */
    private static Object fingerprint(LogicalPlan plan) {
        // Columns are equal by id alone, but a relation reads them by name.
        return List.of(
                PlanIds.numbered(plan),
                plan.collectWithSubqueries(Relation.class).stream()
                        .map(Relation::schema)
                        .toList(),
                plan.output().stream().map(Attribute::type).toList());
    }

    /** Readers may want different keys of the same groups. */
    private static Aggregate withAllKeys(Aggregate plain) {
        return plain.withItems(Projections.<NamedExpression>including(Aggregates.keys(plain), plain.items()));
    }
}
