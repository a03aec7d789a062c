package dev.graftsql.engine.optimizer.operator;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Lambda;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Project([b * 2], Project([a + 1 AS b], x)) → Project([(a + 1) * 2], x), unless that computes something twice; and Project(x's columns, x) → x. */
public final class CollapseProjects implements Rule<LogicalPlan> {
    /** A larger expression keeps its own step, so that a long chain of projections makes no deep tree. */
    private static final int MAX_INLINED_SIZE = 64;

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUp(Project.class, project -> {
            Project merged = switch (project.child()) {
                case Project inner -> merge(project, inner);
                case Filter filter
                when filter.child() instanceof Project inner && onlyRenames(inner) ->
                    merge(
                            project,
                            inner.withChild(new Filter(
                                    Projections.substitute(filter.condition(), Projections.definitions(inner.items())),
                                    inner.child())));
                default -> project;
            };
            return changesNothing(merged) ? merged.child() : merged;
        });
    }

    private static Project merge(Project outer, Project inner) {
        Map<Attribute, Expression> values = Projections.definitions(inner.items());
        var used = new HashSet<Attribute>();
        for (NamedExpression item : outer.items()) {
            for (Attribute column : item.collect(Attribute.class)) {
                Expression value = values.get(column);
                if (value != null
                        && !Projections.isFree(value)
                        && (!used.add(column)
                                || !(Projections.value(item) instanceof Attribute) && !mayNest(value, item))) {
                    return outer;
                }
            }
        }
        var items = new ArrayList<NamedExpression>();
        for (NamedExpression item : outer.items()) {
            items.add(
                    values.isEmpty()
                            ? item
                            : Projections.define(item, Projections.substitute(Projections.value(item), values)));
        }
        return outer.withItems(items).withChild(inner.child());
    }

    /** Such a projection is merged across a filter, so that a long chain of views has each condition renamed once. */
    private static boolean onlyRenames(Project project) {
        return project.items().stream().allMatch(item -> Projections.value(item) instanceof Attribute);
    }

    /** A lambda runs its body once for each element. */
    private static boolean mayNest(Expression value, Expression item) {
        return value.isDeterministic() && !item.contains(Lambda.class) && Projections.size(value) <= MAX_INLINED_SIZE;
    }

    private static boolean changesNothing(Project project) {
        List<Attribute> input = project.child().output();
        return project.items().equals(input)
                && IntStream.range(0, input.size())
                        .allMatch(i -> input.get(i)
                                .name()
                                .equals(project.items().get(i).name()));
    }
}
