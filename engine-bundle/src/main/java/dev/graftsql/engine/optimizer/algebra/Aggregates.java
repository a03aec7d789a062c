package dev.graftsql.engine.optimizer.algebra;

import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The plain form of an aggregation: it groups by columns, and each item is one of them or one aggregate call under an alias. */
public final class Aggregates {
    private Aggregates() {}

    public static boolean isPlain(Aggregate aggregate) {
        for (Expression grouping : aggregate.groupings()) {
            if (!(grouping instanceof Attribute)) {
                return false;
            }
        }
        for (NamedExpression item : aggregate.items()) {
            if (!(item instanceof Attribute) && !(Projections.value(item) instanceof AggregateCall)) {
                return false;
            }
        }
        return true;
    }

    /** The groupings of a plain aggregation. */
    public static List<Attribute> keys(Aggregate plain) {
        return plain.groupings().stream().map(Attribute.class::cast).toList();
    }

    public static List<AggregateCall> calls(Aggregate aggregate) {
        var calls = new ArrayList<AggregateCall>();
        aggregate.items().forEach(item -> calls.addAll(item.collect(AggregateCall.class)));
        return calls;
    }

    /** The plan's rows without repeats. */
    public static LogicalPlan distinct(LogicalPlan plan) {
        if (plan.output().isEmpty()) {
            return new Limit(1, plan);
        }
        return new Aggregate(List.copyOf(plan.outputSet()), plan.output(), plan);
    }

    /** A plain aggregation that also groups by, and gives, more columns of a new child. */
    public static Aggregate alsoBy(Aggregate plain, Collection<Attribute> keys, LogicalPlan child) {
        return new Aggregate(
                Projections.including(plain.groupings(), keys), Projections.including(plain.items(), keys), child);
    }
}
