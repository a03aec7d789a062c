package dev.graftsql.engine.optimizer.cte;

import dev.graftsql.engine.function.aggregate.PartialSums;
import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.operator.PruneColumns;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.expression.WindowCall;
import dev.graftsql.function.Binding;
import dev.graftsql.function.SqlFunction;
import dev.graftsql.function.Trait;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the readers of each common table want of it. */
final class Demand {
    /** The columns that a reader uses and the terms that it tests, both over the definition's own columns. */
    private record Reader(Set<Attribute> columns, Set<Expression> terms) {}

    private record Part(long table, List<Attribute> columns) {}

    private final Set<Attribute> used;
    private final Map<Long, List<CteReference>> references;
    private final Map<LogicalPlan, Expression> conditions = new HashMap<>();
    private final Map<Long, CteDefinition> tables = new HashMap<>();
    private final Map<Part, Double> counted = new HashMap<>();

    Demand(LogicalPlan plan) {
        used = PruneColumns.usedIn(plan);
        references = plan.collectWithSubqueries(CteReference.class).stream()
                .collect(Collectors.groupingBy(CteReference::id));
        plan.collectWithSubqueries(CteDefinition.class).forEach(table -> tables.put(table.id(), table));
        for (Filter filter : plan.collectWithSubqueries(Filter.class)) {
            if (filter.child() instanceof CteReference reference) {
                conditions.put(reference, filter.condition());
            }
        }
    }

    int readers(CteDefinition table) {
        return references.getOrDefault(table.id(), List.of()).size();
    }

    /** Whether, computed once for all, the table could fail on a value that no reader would compute for itself. */
    boolean isExceededBy(CteDefinition table) {
        List<Reader> readers = references.getOrDefault(table.id(), List.of()).stream()
                .map(reference -> reader(reference, table))
                .toList();
        double all = failures(table, readers);
        if (all == 0) {
            return false;
        }
        List<Reader> unfiltered =
                readers.stream().filter(reader -> reader.terms.isEmpty()).toList();
        if (!unfiltered.isEmpty()) {
            return failures(table, unfiltered) < all;
        }
        return !filtersAddUp(readers) || readers.stream().anyMatch(reader -> failures(table, List.of(reader)) < all);
    }

    private Reader reader(CteReference reference, CteDefinition table) {
        Map<Attribute, Attribute> own = Projections.zip(reference.output(), table.output());
        return new Reader(
                reference.output().stream().filter(used::contains).map(own::get).collect(Collectors.toSet()),
                Set.copyOf(Projections.substitute(And.terms(conditions.get(reference)), own)));
    }

    /** Whether {@link FilterCtes}, which takes each column alone, leaves just the rows that some reader wants. */
    private static boolean filtersAddUp(List<Reader> readers) {
        List<Expression> terms =
                readers.stream().flatMap(reader -> reader.terms.stream()).toList();
        return terms.stream()
                        .allMatch(term -> term.references().size() == 1
                                && Predicates.isSafe(term)
                                && !term.contains(SubqueryExpression.class))
                && terms.stream()
                                .filter(term -> !readers.stream().allMatch(reader -> reader.terms.contains(term)))
                                .map(Expression::references)
                                .distinct()
                                .count()
                        <= 1;
    }

    private double failures(CteDefinition table, List<Reader> readers) {
        return failures(table, column -> readers.stream().anyMatch(reader -> reader.columns.contains(column)));
    }

    /** How many things can fail in computing some of a table's columns, there and in the tables that it reads. */
    private double failures(CteDefinition table, Predicate<Attribute> wanted) {
        var part = new Part(table.id(), table.output().stream().filter(wanted).toList());
        Double known = counted.get(part);
        if (known != null) {
            return known;
        }
        LogicalPlan query = Projections.select(part.columns, table.child());
        Set<Attribute> read = PruneColumns.usedIn(query);
        double count = 0;
        for (LogicalPlan node : new PruneColumns().apply(query).collect(LogicalPlan.class)) {
            count += failures(node);
        }
        for (CteReference reference : query.collect(CteReference.class)) {
            CteDefinition source = tables.get(reference.id());
            if (source != null) {
                Map<Attribute, Attribute> asRead = Projections.zip(source.output(), reference.output());
                count += failures(source, column -> read.contains(asRead.get(column)));
            }
        }
        counted.put(part, count);
        return count;
    }

    /** How many things can fail in the node itself. */
    static long failures(LogicalPlan node) {
        return node.expressions().stream().filter(Demand::canFail).count()
                + (node instanceof Join join && join.joinType() == JoinType.LEFT_SINGLE ? 1 : 0);
    }

    private static boolean canFail(Expression expression) {
        return switch (expression) {
            case Alias _, SortOrder _ -> expression.children().stream().anyMatch(Demand::canFail);
            case AggregateCall call -> canFail(call, call.binding(), call.arguments());
            case WindowCall call
            when call.function().kind() == SqlFunction.Kind.WINDOW ->
                call.children().stream().anyMatch(Demand::canFail);
            case WindowCall call -> canFail(call, call.binding(), call.arguments());
            default -> Predicates.canFail(expression);
        };
    }

    private static boolean canFail(Expression call, Binding aggregate, List<Expression> arguments) {
        boolean hasRoom = (aggregate.has(Trait.ADDITIVE) || aggregate.has(Trait.MEAN))
                && arguments.stream().map(Expression::type).allMatch(PartialSums::hasHeadroom);
        return !aggregate.has(Trait.CANNOT_FAIL) && !hasRoom
                || call.children().stream().anyMatch(Demand::canFail);
    }
}
