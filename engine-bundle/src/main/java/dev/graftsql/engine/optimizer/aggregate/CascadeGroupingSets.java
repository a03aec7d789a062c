package dev.graftsql.engine.optimizer.aggregate;

import dev.graftsql.engine.optimizer.algebra.Aggregates;
import dev.graftsql.engine.optimizer.algebra.BuiltInCalls;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.cost.Estimator;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.RecursiveUnion;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Aggregate(Expand([(a, b), (a), ()], x)) → the union of ab = x grouped by a and b, a = ab grouped by a, and the total of a: each
 * grouping set is computed from the smallest finer one, instead of from a copy of every row.
 */
public final class CascadeGroupingSets implements Rule<LogicalPlan> {
    private static final double LEAST_ROWS = 1000;
    private static final int MAX_SETS = 64;

    /** The groups of one set of keys, with the keys first. */
    private record Level(List<Attribute> keys, CteDefinition groups) {
        CteReference read() {
            return new CteReference(
                    groups.id(),
                    groups.name(),
                    groups.output().stream().map(Attribute::withNewId).toList());
        }

        Map<Attribute, Attribute> keysIn(CteReference reference) {
            return Projections.zip(keys, reference.output());
        }
    }

    private final Estimator estimator;
    private final BuiltInCalls builtIns;

    public CascadeGroupingSets(Estimator estimator, BuiltInCalls builtIns) {
        this.estimator = estimator;
        this.builtIns = builtIns;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!plan.contains(Expand.class) || plan.contains(RecursiveUnion.class)) {
            return plan;
        }
        return plan.transformUp(
                Aggregate.class,
                aggregate -> aggregate.child() instanceof Expand expand
                                && expand.projections().size() <= MAX_SETS
                                && Partials.canSplit(aggregate)
                                && estimator.rows(expand.child()) >= LEAST_ROWS
                        ? cascade(aggregate, expand)
                        : aggregate);
    }

    private LogicalPlan cascade(Aggregate aggregate, Expand expand) {
        var partials = new Partials(aggregate, builtIns, false);
        List<Map<Attribute, Expression>> rows = expand.projections().stream()
                .map(row -> Projections.<Expression>zip(expand.output(), row))
                .toList();
        List<Expression> calls = Projections.substitute(partials.calls(), rows.getFirst());
        List<List<Expression>> keys = rows.stream()
                .map(row -> Projections.substitute(aggregate.groupings(), row))
                .toList();
        if (!rows.stream()
                        .allMatch(row ->
                                Projections.substitute(partials.calls(), row).equals(calls))
                || !areGroupingSets(keys)) {
            return aggregate;
        }
        List<Set<Attribute>> sets =
                keys.stream().map(CascadeGroupingSets::columnsOf).toList();
        List<Attribute> finest = sets.stream().flatMap(Set::stream).distinct().toList();
        Aggregate first = Partials.group(finest, calls, expand.child());
        if (finest.isEmpty()
                || !sets.contains(Set.copyOf(finest)) && estimator.rows(first) > estimator.rows(expand.child()) / 2) {
            return aggregate;
        }

        var levels = new LinkedHashMap<Set<Attribute>, Level>();
        levels.put(Set.copyOf(finest), level(finest, first));
        for (Set<Attribute> set : sets.stream()
                .sorted(Comparator.comparingInt(set -> -set.size()))
                .toList()) {
            if (!levels.containsKey(set)) {
                levels.put(set, coarsen(List.copyOf(levels.values()), List.copyOf(set), partials));
            }
        }
        var branches = new ArrayList<LogicalPlan>();
        for (int i = 0; i < sets.size(); i++) {
            Level level = Objects.requireNonNull(levels.get(sets.get(i)));
            CteReference groups = level.read();
            Map<Attribute, Expression> keyValues = Projections.zip(
                    Aggregates.keys(aggregate), Projections.substitute(keys.get(i), level.keysIn(groups)));
            branches.add(Projections.project(
                    aggregate.output().stream().map(Attribute::withNewId).toList(),
                    partials.finish(partials.resultsOf(groups), keyValues),
                    groups));
        }
        return new WithCte(
                levels.values().stream().map(Level::groups).toList(), new Union(branches, aggregate.output()));
    }

    private Level coarsen(List<Level> finer, List<Attribute> keys, Partials partials) {
        Level source = finer.reversed().stream()
                .filter(level -> level.keys.containsAll(keys))
                .findFirst()
                .orElseThrow();
        CteReference rows = source.read();
        // With no keys there must still be no group for no rows.
        List<NamedExpression> groupings = keys.isEmpty()
                ? List.of(new Alias(Literal.of(0), "all"))
                : keys.stream()
                        .<NamedExpression>map(key -> rows.output().get(source.keys.indexOf(key)))
                        .toList();
        return level(
                keys,
                Partials.group(
                        Projections.of(groupings),
                        partials.combine(partials.resultsOf(rows)),
                        Projections.append(rows, groupings)));
    }

    private static Level level(List<Attribute> keys, Aggregate groups) {
        return new Level(keys, new CteDefinition(NamedExpression.newId(), "groups", groups));
    }

    /** Whether each key is a column or a constant, and the keys that are constant throughout keep the copies' groups apart. */
    private static boolean areGroupingSets(List<List<Expression>> keys) {
        List<Integer> constant = IntStream.range(0, keys.getFirst().size())
                .filter(i -> keys.stream().allMatch(row -> row.get(i) instanceof Literal))
                .boxed()
                .toList();
        return keys.stream().flatMap(List::stream).allMatch(Projections::isFree)
                && keys.stream()
                                .map(row -> constant.stream().map(row::get).toList())
                                .distinct()
                                .count()
                        == keys.size();
    }

    private static Set<Attribute> columnsOf(List<Expression> keys) {
        var columns = new LinkedHashSet<Attribute>();
        keys.forEach(key -> columns.addAll(key.references()));
        return columns;
    }
}
