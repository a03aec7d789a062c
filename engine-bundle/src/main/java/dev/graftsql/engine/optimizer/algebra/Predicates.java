package dev.graftsql.engine.optimizer.algebra;

import dev.graftsql.engine.evaluation.Constants;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.In;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.Not;
import dev.graftsql.expression.Or;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes conditions apart, and says which parts may move. */
public final class Predicates {
    private Predicates() {}

    /** The terms of a conjunction that move beneath a node, and those that stay above it, each in written order. */
    public record Split(List<Expression> moved, List<Expression> kept) {}

    /** Moves the deterministic terms that pass the test, but none that can fail past a term that stays. */
    public static Split split(List<Expression> terms, Predicate<Expression> movable) {
        var split = new Split(new ArrayList<>(), new ArrayList<>());
        for (Expression term : terms) {
            boolean moves = movable.test(term) && term.isDeterministic() && (split.kept.isEmpty() || !canFail(term));
            (moves ? split.moved : split.kept).add(term);
        }
        return split;
    }

    /** Whether some row makes the expression raise an error. An uncorrelated subquery has run before the first row. */
    public static boolean canFail(Expression expression) {
        return expression.canFail()
                && expression
                        .transformUp(
                                ScalarSubquery.class,
                                subquery -> subquery.isCorrelated() ? subquery : Literal.nullOf(subquery.type()))
                        .canFail();
    }

    /** Whether the expression may be computed anywhere, any number of times. */
    public static boolean isSafe(Expression expression) {
        return expression.isDeterministic() && !canFail(expression);
    }

    public static LogicalPlan filter(List<Expression> terms, LogicalPlan plan) {
        return terms.isEmpty() ? plan : new Filter(And.of(terms), plan);
    }

    /** The condition of a join that has these terms. */
    public static @Nullable Expression condition(List<Expression> terms) {
        return terms.isEmpty() ? null : And.of(terms);
    }

    public static Expression isNotNull(Expression value) {
        return new Not(new IsNull(value));
    }

    /** A term for each position, under which NULL equals NULL. */
    public static List<Expression> same(List<? extends Expression> left, List<? extends Expression> right) {
        var terms = new ArrayList<Expression>();
        for (int i = 0; i < left.size(); i++) {
            terms.add(new Comparison(Comparison.Operator.NULL_SAFE_EQUAL, left.get(i), right.get(i)));
        }
        return terms;
    }

    public static boolean isEquality(Comparison comparison) {
        return comparison.operator() == Comparison.Operator.EQUAL
                || comparison.operator() == Comparison.Operator.NULL_SAFE_EQUAL;
    }

    /** The term with the left plan's side first, if it is an equality that a hash join of the two can use. */
    public static @Nullable Comparison asKey(Expression term, LogicalPlan left, LogicalPlan right) {
        if (!(term instanceof Comparison equality)
                || !isEquality(equality)
                || equality.left().references().isEmpty()
                || equality.right().references().isEmpty()) {
            return null;
        }
        if (Projections.covers(left, equality.left()) && Projections.covers(right, equality.right())) {
            return equality;
        }
        return Projections.covers(right, equality.left()) && Projections.covers(left, equality.right())
                ? equality.mirrored()
                : null;
    }

    /** The hash keys of a join, each with the left side first. */
    public static List<Comparison> keys(Join join) {
        var keys = new ArrayList<Comparison>();
        for (Expression term : And.terms(join.condition())) {
            Comparison key = asKey(term, join.left(), join.right());
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    /** A safe condition on just these columns that holds wherever the given one does; TRUE if there is none. */
    public static Expression implied(Expression condition, Set<Attribute> columns) {
        if (Collections.disjoint(columns, condition.references())) {
            return Literal.TRUE;
        }
        if (columns.containsAll(condition.references()) && isSafe(condition)) {
            return condition;
        }
        if (!(condition instanceof And) && !(condition instanceof Or)) {
            return Literal.TRUE;
        }
        var parts = new LinkedHashSet<Expression>();
        condition.children().forEach(child -> parts.add(implied(child, columns)));
        boolean someUnknown = parts.remove(Literal.TRUE);
        if (condition instanceof And) {
            return And.of(List.copyOf(parts));
        }
        return someUnknown ? Literal.TRUE : Or.of(List.copyOf(parts));
    }

    /** Whether the condition cannot be true while all these columns are NULL. */
    public static boolean rejectsNulls(Expression condition, Set<Attribute> columns) {
        return switch (condition) {
            case And and -> and.children().stream().anyMatch(term -> rejectsNulls(term, columns));
            case Or or -> or.children().stream().allMatch(term -> rejectsNulls(term, columns));
            case Not not when not.child() instanceof IsNull test -> isNullWith(test.child(), columns);
            default -> isNullWith(condition, columns) || failsOnNulls(condition, columns);
        };
    }

    /** For a test such as {@code coalesce(a, 0) > 0}, tries it. */
    private static boolean failsOnNulls(Expression condition, Set<Attribute> columns) {
        if (condition.references().isEmpty() || !columns.containsAll(condition.references()) || condition.canFail()) {
            return false;
        }
        Expression constant = condition.transformUp(Attribute.class, column -> Literal.nullOf(column.type()));
        return constant.isFoldable() && !Objects.equals(Constants.evaluate(constant), true);
    }

    /** Whether the value is NULL whenever all these columns are. */
    public static boolean isNullWith(Expression value, Set<Attribute> columns) {
        return switch (value) {
            case Attribute column -> columns.contains(column);
            case In in -> isNullWith(in.value(), columns) && !in.list().isEmpty();
            case Coalesce coalesce -> coalesce.children().stream().allMatch(child -> isNullWith(child, columns));
            default ->
                value.propagatesNull() && value.children().stream().anyMatch(child -> isNullWith(child, columns));
        };
    }
}
