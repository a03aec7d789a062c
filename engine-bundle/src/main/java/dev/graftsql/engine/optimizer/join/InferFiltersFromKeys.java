package dev.graftsql.engine.optimizer.join;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.Rows;
import dev.graftsql.engine.optimizer.operator.PushDownFilters;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Window;
import dev.graftsql.tree.Rule;
import dev.graftsql.type.Storage;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Filter(a.k < 9, a) JOIN b ON a.k = b.k → the same, with Filter(b.k < 9, b): what holds of one key holds of its equal. */
public final class InferFiltersFromKeys implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformDown(Join.class, join -> {
            JoinType type = join.joinType();
            var forLeft = new ArrayList<Expression>();
            var forRight = new ArrayList<Expression>();
            for (Comparison key : Predicates.keys(join)) {
                if (type != JoinType.FULL_OUTER
                        && key.left() instanceof Attribute left
                        && key.right() instanceof Attribute right
                        && isInterchangeable(left)) {
                    Set<Expression> ofLeft = known(join.left(), Set.of(left), left);
                    Set<Expression> ofRight = known(join.right(), Set.of(right), left);
                    if (type.isInner() || type == JoinType.LEFT_SEMI || type == JoinType.RIGHT_OUTER) {
                        ofRight.stream().filter(term -> !ofLeft.contains(term)).forEach(forLeft::add);
                    }
                    if (type != JoinType.RIGHT_OUTER) {
                        ofLeft.stream()
                                .filter(term -> !ofRight.contains(term))
                                .forEach(term -> forRight.add(Projections.substitute(term, Map.of(left, right))));
                    }
                }
            }
            return join.withChildren(List.of(filter(forLeft, join.left()), filter(forRight, join.right())));
        });
    }

    /** Equal doubles can still be told apart, by the sign of zero; equal structs, by their field names. */
    private static boolean isInterchangeable(Attribute column) {
        return !column.type().exists(type -> type.storage() == Storage.DOUBLE || type instanceof StructType);
    }

    /** The terms go down at once, so that the joins beneath pass them on. */
    private static LogicalPlan filter(List<Expression> terms, LogicalPlan side) {
        return terms.isEmpty() ? side : new PushDownFilters().apply(Predicates.filter(terms, side));
    }

    /** The safe terms that hold of some columns that are equal in a plan's rows, each written over the subject. */
    private static Set<Expression> known(LogicalPlan plan, Set<Attribute> columns, Attribute subject) {
        var terms = new LinkedHashSet<Expression>();
        if (Collections.disjoint(plan.outputSet(), columns)) {
            return terms;
        }
        switch (plan) {
            case Filter filter -> {
                for (Expression term : And.terms(filter.condition())) {
                    if (term.references().size() == 1
                            && columns.containsAll(term.references())
                            && Predicates.isSafe(term)) {
                        terms.add(term.transformUp(Attribute.class, _ -> subject));
                    }
                }
                terms.addAll(known(filter.child(), columns, subject));
            }
            case Project project ->
                terms.addAll(known(project.child(), Rows.sources(project.items(), columns), subject));
            case Aggregate aggregate ->
                terms.addAll(known(aggregate.child(), Rows.sources(aggregate.items(), columns), subject));
            case Sort _, Window _, Limit _ -> terms.addAll(known(plan.children().getFirst(), columns, subject));
            case Join join
            when join.joinType().isInner() || join.joinType() == JoinType.LEFT_SEMI -> {
                var equal = new HashSet<>(columns);
                for (Comparison key : Predicates.keys(join)) {
                    if (key.left() instanceof Attribute left
                            && key.right() instanceof Attribute right
                            && (equal.contains(left) || equal.contains(right))) {
                        equal.addAll(List.of(left, right));
                    }
                }
                join.children().forEach(child -> terms.addAll(known(child, equal, subject)));
            }
            case Join join
            when join.joinType() != JoinType.FULL_OUTER ->
                terms.addAll(
                        known(join.joinType() == JoinType.RIGHT_OUTER ? join.right() : join.left(), columns, subject));
            default -> {}
        }
        return terms;
    }
}
