package dev.graftsql.engine.analyzer.selectlist;

import dev.graftsql.engine.analyzer.placeholder.Grouped;
import dev.graftsql.engine.analyzer.placeholder.GroupingCall;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.OuterReference;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Rewrites expressions over a grouped query's input into expressions over its items, adding the items that they need. */
public final class GroupColumns {
    private final List<NamedExpression> items;
    private final ExpressionIndex computed;
    private final ExpressionIndex keys;
    private final Set<Attribute> input;

    /** Starts from the given items, which are used where they fit. */
    public GroupColumns(Grouped grouped, List<NamedExpression> items) {
        this.items = new ArrayList<>(items);
        this.computed =
                new ExpressionIndex(items.stream().map(GroupColumns::valueOf).toList());
        this.keys = new ExpressionIndex(grouped.keys());
        this.input = grouped.child().outputSet();
    }

    public static Expression valueOf(NamedExpression item) {
        return item instanceof Alias alias ? alias.child() : item;
    }

    /** Whether the call belongs to the query around this one, since it reads only that one's columns. */
    public static boolean isOuterAggregate(Expression expression) {
        return expression instanceof AggregateCall
                && expression.contains(OuterReference.class)
                && expression.references().isEmpty();
    }

    public List<NamedExpression> items() {
        return items;
    }

    public boolean isKey(Expression expression) {
        return keys.indexOf(expression) >= 0;
    }

    /** A column that is neither grouped nor aggregated becomes an item too, for the check of aggregates to refuse. */
    public Expression lift(Expression expression) {
        if (expression.isFoldable() || isOuterAggregate(expression)) {
            return expression;
        }
        if (expression instanceof AggregateCall
                || expression instanceof GroupingCall
                || isKey(expression)
                || (computed.indexOf(expression) >= 0 && expression.isDeterministic())
                || (expression instanceof Attribute column && input.contains(column))) {
            return column(expression);
        }
        Expression lifted = expression.mapChildren(this::lift);
        return lifted instanceof SubqueryExpression subquery && subquery.isCorrelated()
                ? subquery.withPlan(liftOuterReferences(subquery.plan()))
                : lifted;
    }

    /** In a subquery's WHERE or HAVING, {@code max(outer column)} is an aggregate of this query. */
    private LogicalPlan liftOuterReferences(LogicalPlan plan) {
        Set<Attribute> read = new HashSet<>(plan.outerReferences());
        read.retainAll(input);
        return plan.transformUpWithSubqueries(
                LogicalPlan.class,
                node -> node.mapExpressions(expression -> {
                    boolean condition = node instanceof Filter
                            || (node instanceof Grouped inner && expression.equals(inner.having()));
                    return liftOuterReferences(expression, read, condition);
                }));
    }

    private Expression liftOuterReferences(Expression expression, Set<Attribute> read, boolean withAggregates) {
        if ((expression instanceof OuterReference || (withAggregates && isOuterAggregate(expression)))
                && expression.collect(OuterReference.class).stream().allMatch(outer -> read.contains(outer.column()))) {
            return new OuterReference(column(expression.transformUp(OuterReference.class, OuterReference::column)));
        }
        return expression.mapChildren(child -> liftOuterReferences(child, read, withAggregates));
    }

    private Attribute column(Expression value) {
        int position = computed.indexOf(value);
        if (position < 0) {
            position = items.size();
            computed.add(value);
            items.add(new Alias(value, value.sql()));
        }
        return items.get(position).toAttribute().withNullable(true);
    }
}
