package dev.graftsql.engine.optimizer.algebra;

import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.tree.TreeNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Substitutes and renames columns. */
public final class Projections {
    private Projections() {}

    public static Expression substitute(Expression expression, Map<Attribute, ? extends Expression> values) {
        if (values.isEmpty()) {
            return expression;
        }
        return expression.transformUp(Attribute.class, column -> {
            Expression value = values.get(column);
            return value == null ? column : value;
        });
    }

    public static List<Expression> substitute(
            List<? extends Expression> expressions, Map<Attribute, ? extends Expression> values) {
        var result = new ArrayList<Expression>(expressions.size());
        expressions.forEach(expression -> result.add(substitute(expression, values)));
        return result;
    }

    /** What each alias of a select list stands for. */
    public static Map<Attribute, Expression> definitions(List<NamedExpression> items) {
        var definitions = new HashMap<Attribute, Expression>();
        for (NamedExpression item : items) {
            if (item instanceof Alias alias) {
                definitions.put(alias.toAttribute(), alias.child());
            }
        }
        return definitions;
    }

    /** Each column with the value at the same position. */
    public static <V> Map<Attribute, V> zip(List<Attribute> columns, List<? extends V> values) {
        var pairs = new HashMap<Attribute, V>();
        for (int i = 0; i < columns.size(); i++) {
            pairs.put(columns.get(i), values.get(i));
        }
        return pairs;
    }

    /** An item that gives a value the name and id of a column. */
    public static NamedExpression define(NamedExpression column, Expression value) {
        return value instanceof Attribute same && same.id() == column.id()
                ? same.name().equals(column.name()) ? same : same.withName(column.name())
                : new Alias(value, column.name(), column.id());
    }

    /** An item that gives the value: the column itself, or a new one. */
    public static NamedExpression named(Expression value, String name) {
        return value instanceof Attribute column ? column : new Alias(value, name);
    }

    /** An item without its name. */
    public static Expression value(NamedExpression item) {
        return item instanceof Alias alias ? alias.child() : item;
    }

    public static List<Attribute> of(List<? extends NamedExpression> items) {
        return items.stream().map(NamedExpression::toAttribute).toList();
    }

    /** The plan with exactly these of its columns. */
    public static LogicalPlan select(List<Attribute> columns, LogicalPlan plan) {
        return plan.output().equals(columns) ? plan : new Project(columns, plan);
    }

    /** The plan with its columns, by position, under the names and ids of others. */
    public static LogicalPlan rename(List<Attribute> columns, LogicalPlan plan) {
        return project(columns, plan.output(), plan);
    }

    /** A projection that gives each column the value at the same position. */
    public static Project project(List<Attribute> columns, List<? extends Expression> values, LogicalPlan plan) {
        var items = new ArrayList<NamedExpression>();
        for (int i = 0; i < columns.size(); i++) {
            items.add(define(columns.get(i), values.get(i)));
        }
        return new Project(items, plan);
    }

    /** The plan with those of the items that it lacks after its own columns. */
    public static LogicalPlan append(LogicalPlan plan, Collection<? extends NamedExpression> items) {
        List<NamedExpression> all = including(plan.output(), items);
        return all.size() == plan.output().size() ? plan : new Project(all, plan);
    }

    /** The first list, then what it lacks of the second. */
    public static <E> List<E> including(List<? extends E> first, Collection<? extends E> second) {
        var all = new ArrayList<E>(first);
        var present = new HashSet<E>(first);
        for (E item : second) {
            if (present.add(item)) {
                all.add(item);
            }
        }
        return all;
    }

    /** Whether the plan has every column that the expression reads. */
    public static boolean covers(LogicalPlan plan, Expression expression) {
        return plan.outputSet().containsAll(expression.references());
    }

    /** Whether computing the expression twice costs no more than computing it once. */
    public static boolean isFree(Expression expression) {
        return expression instanceof Attribute || expression instanceof Literal;
    }

    /** The number of nodes. */
    public static int size(TreeNode<?> tree) {
        int size = 1;
        for (TreeNode<?> child : tree.children()) {
            size += size(child);
        }
        return size;
    }
}
