package dev.graftsql.engine.optimizer.cost;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.Rows;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Range;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.WithCte;
import dev.graftsql.source.ColumnStatistics;
import dev.graftsql.source.Statistics;
import dev.graftsql.source.TableSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Estimates the plans of one statement, each node once. */
public final class Estimator {
    private static final double UNKNOWN_ROWS = 100_000;
    private static final double BYTES_PER_ROW = 50;
    private static final double ROWS_PER_GENERATOR = 4;
    /** An anti join is thought to keep at least this share: its writer expects that some rows have no match. */
    private static final double LEAST_UNMATCHED = 0.2;

    /** HAVING mostly looks for the unusual groups, so it keeps fewer rows than a like WHERE. */
    private static final double SHARE_OF_HAVING = 0.25;

    private final IdentityHashMap<LogicalPlan, Estimate> known = new IdentityHashMap<>();
    private final IdentityHashMap<TableSource, Statistics> statistics = new IdentityHashMap<>();
    private final Map<Long, LogicalPlan> definitions = new HashMap<>();

    /** Notes what the references beneath a plan read. */
    public void learnDefinitions(LogicalPlan plan) {
        plan.collectWithSubqueries(CteDefinition.class)
                .forEach(definition -> definitions.put(definition.id(), definition.child()));
    }

    public double rows(LogicalPlan plan) {
        return of(plan).rows();
    }

    public Estimate of(LogicalPlan plan) {
        Estimate estimate = known.get(plan);
        if (estimate == null) {
            estimate = compute(plan);
            known.put(plan, estimate);
        }
        return estimate;
    }

    private Estimate compute(LogicalPlan plan) {
        return switch (plan) {
            case Relation relation -> scan(relation);
            case LocalRelation local -> sized(local.rows().size());
            case Range range -> sized((double) range.count());
            case Filter filter -> filter(filter);
            case Project project -> project(project.items(), of(project.child()));
            case Aggregate aggregate -> aggregate(aggregate);
            case Join join -> join(join);
            case Union union -> union(union);
            case Expand expand -> expand(expand);
            case Limit limit
            when Rows.count(limit.count()) >= 0 ->
                of(limit.child()).withRows(Math.min(rows(limit.child()), (double) Rows.count(limit.count())));
            case Sample sample -> of(sample.child()).withRows(rows(sample.child()) * sample.fraction());
            case Generate generate -> of(generate.child()).withRows(rows(generate.child()) * ROWS_PER_GENERATOR);
            case WithCte with -> of(with.child());
            case CteReference reference -> read(reference);
            default ->
                plan.children().stream()
                        .map(this::of)
                        .max(Comparator.comparingDouble(Estimate::rows))
                        .orElseGet(() -> sized(UNKNOWN_ROWS));
        };
    }

    private Estimate filter(Filter filter) {
        Estimate passed = Selectivity.filter(filter.condition(), of(filter.child()));
        return filter.child() instanceof Aggregate ? passed.withRows(passed.rows() * SHARE_OF_HAVING) : passed;
    }

    private Estimate read(CteReference reference) {
        LogicalPlan query = definitions.get(reference.id());
        return query == null || query.output().size() != reference.output().size()
                ? sized(UNKNOWN_ROWS)
                : project(
                        Projections.project(reference.output(), query.output(), query)
                                .items(),
                        of(query));
    }

    private static Estimate sized(double rows) {
        return new Estimate(rows, Estimate.bounded(rows), Map.of());
    }

    private Estimate scan(Relation relation) {
        Statistics table = statistics.computeIfAbsent(relation.source(), TableSource::statistics);
        double rows = Estimate.bounded(
                table.rows().isPresent()
                        ? (double) table.rows().getAsLong()
                        : table.bytes().isPresent() ? table.bytes().getAsLong() / BYTES_PER_ROW : UNKNOWN_ROWS);
        var columns = new HashMap<Attribute, ColumnEstimate>();
        for (Attribute column : relation.output()) {
            columns.put(
                    column,
                    ColumnEstimate.of(table.columns().getOrDefault(column.name(), ColumnStatistics.UNKNOWN), rows));
        }
        return new Estimate(rows, rows, columns);
    }

    private static Estimate project(List<NamedExpression> items, Estimate input) {
        var columns = new HashMap<Attribute, ColumnEstimate>();
        items.forEach(item -> columns.put(item.toAttribute(), input.of(Projections.value(item))));
        return new Estimate(input.rows(), input.unfilteredRows(), columns);
    }

    private Estimate aggregate(Aggregate aggregate) {
        Estimate input = of(aggregate.child());
        double groups = 1;
        double possible = 1;
        for (Expression key : aggregate.groupings()) {
            groups = Math.min(input.rows(), groups * input.of(key).distinct());
            possible = Math.min(input.unfilteredRows(), possible * input.of(key).domain());
        }
        List<NamedExpression> keys = aggregate.items().stream()
                .filter(item -> !item.contains(AggregateCall.class))
                .toList();
        return new Estimate(
                groups, Math.max(groups, possible), project(keys, input).columns());
    }

    private Estimate join(Join join) {
        Estimate left = of(join.left());
        Estimate right = of(join.right());
        Estimate pairs = left.times(right);
        double product = 1;
        double largest = 1;
        double rightKeys = 1;
        double residual = 1;
        var met = new HashMap<Attribute, ColumnEstimate>();
        for (Expression term : And.terms(join.condition())) {
            Comparison key = Predicates.asKey(term, join.left(), join.right());
            if (key == null) {
                residual *= Selectivity.of(term, pairs);
                continue;
            }
            ColumnEstimate leftKey = left.of(key.left());
            ColumnEstimate rightKey = right.of(key.right());
            product *= leftKey.pairsPerMatch(rightKey);
            largest = Math.max(largest, leftKey.pairsPerMatch(rightKey));
            rightKeys = Math.min(right.rows(), rightKeys * rightKey.distinct());
            if (key.left() instanceof Attribute column) {
                met.put(column, leftKey.meet(rightKey));
            }
            if (key.right() instanceof Attribute column) {
                met.put(column, rightKey.meet(leftKey));
            }
        }
        double pairsPerMatch = left.pairsPerMatch(right, product, largest);
        double matches = left.rows() * right.rows() * residual / pairsPerMatch;
        double matchedShare = Math.min(1, Math.min(rightKeys / pairsPerMatch, matches / left.rows()));
        if (join.joinType().isInner() || join.joinType() == JoinType.LEFT_SEMI) {
            pairs.columns().putAll(met);
        }
        return switch (join.joinType()) {
            case INNER, CROSS -> pairs.withRows(matches);
            case LEFT_OUTER -> pairs.withRows(Math.max(matches, left.rows()));
            case RIGHT_OUTER -> pairs.withRows(Math.max(matches, right.rows()));
            case FULL_OUTER -> pairs.withRows(Math.max(matches, left.rows() + right.rows()));
            case LEFT_SINGLE -> pairs.withRows(left.rows());
            case LEFT_SEMI -> new Estimate(left.rows() * matchedShare, left.unfilteredRows(), pairs.columns());
            case LEFT_ANTI -> left.withRows(left.rows() * Math.max(LEAST_UNMATCHED, 1 - matchedShare));
            case LEFT_MARK -> left;
        };
    }

    private Estimate union(Union union) {
        double rows = 0;
        double unfiltered = 0;
        var columns = new HashMap<Attribute, ColumnEstimate>();
        for (LogicalPlan branch : union.children()) {
            Estimate estimate = of(branch);
            rows += estimate.rows();
            unfiltered += estimate.unfilteredRows();
            for (int i = 0; i < union.output().size(); i++) {
                columns.merge(union.output().get(i), estimate.of(branch.output().get(i)), Estimator::either);
            }
        }
        return new Estimate(rows, unfiltered, columns);
    }

    private Estimate expand(Expand expand) {
        Estimate input = of(expand.child());
        var columns = new HashMap<Attribute, ColumnEstimate>();
        for (List<Expression> row : expand.projections()) {
            for (int i = 0; i < row.size(); i++) {
                columns.merge(expand.output().get(i), input.of(row.get(i)), Estimator::either);
            }
        }
        return new Estimate(input.rows() * expand.projections().size(), input.unfilteredRows(), columns);
    }

    /** Branches mostly draw on one domain, or each give a constant of their own. */
    private static ColumnEstimate either(ColumnEstimate first, ColumnEstimate second) {
        double distinct = second.domain() == 1 ? first.distinct() + 1 : Math.max(first.distinct(), second.distinct());
        return new ColumnEstimate(
                distinct,
                Math.max(distinct, Math.max(first.domain(), second.domain())),
                Math.min(first.min(), second.min()),
                Math.max(first.max(), second.max()),
                first.nullShare(),
                first.measured() && second.measured());
    }
}
