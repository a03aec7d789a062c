package dev.graftsql.engine.optimizer.aggregate;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.cte.Sharing;
import dev.graftsql.engine.optimizer.scalar.FactorDisjunctions;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.Or;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.source.TableSource;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * sum(a) of Filter(p, t), and max(b) of Filter(q, t) → sum(a) FILTER (p) and max(b) FILTER (q) of Filter(p OR q, t): one pass serves
 * all aggregations without keys that read the same tables, joined alike and filtered differently in one of them at most.
 */
public final class MergeGlobalAggregates implements Rule<LogicalPlan> {
    /** Each merged aggregation tests every row that any of them wants. */
    private static final int MAX_MERGED = 32;

    private record Member(Aggregate aggregate, FilteredTables input) {}

    private record Shape(List<TableSource> sources, Set<Expression> joinTerms) {}

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        List<Aggregate> candidates = Sharing.candidates(plan).reversed().stream()
                .map(Sharing.Candidate::aggregate)
                .filter(MergeGlobalAggregates::isMergeable)
                .toList();
        if (candidates.size() < 2) {
            return plan;
        }
        var slots = new HashMap<FilteredTables.Slot, Attribute>();
        var alike = new LinkedHashMap<Shape, List<Member>>();
        for (Aggregate aggregate : candidates) {
            FilteredTables input = FilteredTables.of(aggregate.child(), slots);
            if (input != null) {
                alike.computeIfAbsent(
                                new Shape(
                                        input.tables.stream()
                                                .map(Relation::source)
                                                .toList(),
                                        input.joinTerms),
                                _ -> new ArrayList<>())
                        .add(new Member(aggregate, input));
            }
        }
        var sharing = new Sharing();
        for (List<Member> members : alike.values()) {
            for (int from = 0; from + 1 < members.size(); from += MAX_MERGED) {
                merge(members.subList(from, Math.min(members.size(), from + MAX_MERGED)), sharing);
            }
        }
        return sharing.applyTo(plan);
    }

    private static boolean isMergeable(Aggregate aggregate) {
        return aggregate.groupings().isEmpty()
                && aggregate.subqueries().isEmpty()
                && Aggregates.calls(aggregate).stream()
                        .allMatch(call -> call.children().stream().allMatch(Predicates::isSafe));
    }

    private static void merge(List<Member> members, Sharing sharing) {
        FilteredTables first = members.getFirst().input;
        int[] differing = IntStream.range(0, first.tables.size())
                .filter(table -> members.stream()
                        .anyMatch(member -> !member.input.filters.get(table).equals(first.filters.get(table))))
                .toArray();
        if (differing.length > 1) {
            return;
        }
        int table = differing.length == 0 ? 0 : differing[0];
        var common = new HashSet<>(first.filters.get(table));
        members.forEach(member -> common.retainAll(member.input.filters.get(table)));

        var tests = new LinkedHashMap<Expression, Alias>();
        var calls = new LinkedHashMap<Expression, Alias>();
        var columnsOfMember = new ArrayList<List<Alias>>();
        for (Member member : members) {
            Expression own = And.of(member.input.filters.get(table).stream()
                    .filter(term -> !common.contains(term))
                    .toList());
            Attribute wanted =
                    tests.computeIfAbsent(own, _ -> new Alias(own, "wanted")).toAttribute();
            columnsOfMember.add(Aggregates.calls(member.aggregate).stream()
                    .map(call -> calls.computeIfAbsent(
                            restrict(
                                    (AggregateCall) member.input.shared(call),
                                    own.equals(Literal.TRUE) ? Literal.TRUE : wanted),
                            merged -> new Alias(merged, call.name())))
                    .toList());
        }
        var merged = new Aggregate(List.of(), List.copyOf(calls.values()), joined(members, table, tests.values()));
        CteDefinition shared = sharing.define(PlanIds.renewed(merged));
        for (int i = 0; i < members.size(); i++) {
            var row = new CteReference(
                    shared.id(),
                    shared.name(),
                    merged.output().stream().map(Attribute::withNewId).toList());
            Aggregate aggregate = members.get(i).aggregate;
            sharing.replace(
                    aggregate,
                    Projections.project(
                            aggregate.output(),
                            Projections.substitute(
                                    Projections.of(columnsOfMember.get(i)),
                                    Projections.zip(merged.output(), row.output())),
                            row));
        }
    }

    private static AggregateCall restrict(AggregateCall call, Expression wanted) {
        return call.withFilter(
                Predicates.condition(Projections.including(And.terms(wanted), And.terms(call.filter()))));
    }

    /** The tables with every member's columns and rows. The members' tests are computed on the table in which they differ. */
    private static LogicalPlan joined(List<Member> members, int differing, Collection<Alias> tests) {
        FilteredTables first = members.getFirst().input;
        var inputs = new ArrayList<LogicalPlan>();
        for (int i = 0; i < first.tables.size(); i++) {
            int table = i;
            Relation relation = first.tables
                    .get(i)
                    .withOutput(members.stream()
                            .flatMap(member -> member.input.tables.get(table).output().stream())
                            .distinct()
                            .toList());
            Expression any = Or.of(members.stream()
                    .map(member -> And.of(List.copyOf(member.input.filters.get(table))))
                    .distinct()
                    .toList());
            LogicalPlan rows =
                    Predicates.filter(And.terms(any instanceof Or or ? FactorDisjunctions.factor(or) : any), relation);
            inputs.add(i == differing ? Projections.append(rows, tests) : rows);
        }
        return Predicates.filter(
                List.copyOf(first.joinTerms),
                inputs.stream()
                        .reduce((left, right) -> new Join(left, right, JoinType.INNER, null))
                        .orElseThrow());
    }
}
