package dev.graftsql.engine.optimizer.aggregate;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinHint;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.source.TableSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A plan of inner joins and filters, taken apart into its tables and its terms. Columns are renamed to ids that all such plans share. */
final class FilteredTables {
    /** The column of a name in the table at a position. */
    record Slot(int table, TableSource source, String name) {}

    final List<Relation> tables = new ArrayList<>();
    /** The terms on each table alone. */
    final List<Set<Expression>> filters = new ArrayList<>();

    final Set<Expression> joinTerms = new LinkedHashSet<>();

    private final Map<Slot, Attribute> slots;
    private final Map<Attribute, Expression> values = new HashMap<>();

    private FilteredTables(Map<Slot, Attribute> slots) {
        this.slots = slots;
    }

    /** Null if the plan has other nodes, or terms that may not move. */
    static @Nullable FilteredTables of(LogicalPlan plan, Map<Slot, Attribute> slots) {
        var parts = new FilteredTables(slots);
        return parts.add(plan) ? parts : null;
    }

    /** An expression over the plan's columns, as one over the shared columns. */
    Expression shared(Expression expression) {
        return Projections.substitute(expression, values);
    }

    private boolean add(LogicalPlan plan) {
        if (!plan.expressions().stream().allMatch(Predicates::isSafe)
                || !plan.subqueries().isEmpty()) {
            return false;
        }
        return switch (plan) {
            case Relation relation -> {
                List<Attribute> columns = relation.output().stream()
                        .map(column -> slots.computeIfAbsent(
                                new Slot(tables.size(), relation.source(), column.name()), _ -> column.withNewId()))
                        .toList();
                values.putAll(Projections.zip(relation.output(), columns));
                tables.add(relation.withOutput(columns));
                yield filters.add(new LinkedHashSet<>());
            }
            case Filter filter
            when filter.child() instanceof Relation ->
                add(filter.child()) && addTerms(filter.condition(), filters.getLast());
            case Join join
            when join.joinType().isInner() && join.hint() == JoinHint.NONE ->
                add(join.left()) && add(join.right()) && addTerms(join.condition(), joinTerms);
            case Project project
            when project.items().stream().allMatch(Attribute.class::isInstance) -> add(project.child());
            default -> false;
        };
    }

    private boolean addTerms(@Nullable Expression condition, Set<Expression> terms) {
        And.terms(condition).forEach(term -> terms.add(shared(term)));
        return true;
    }
}
