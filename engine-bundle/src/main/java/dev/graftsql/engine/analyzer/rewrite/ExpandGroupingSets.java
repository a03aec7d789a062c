package dev.graftsql.engine.analyzer.rewrite;

import dev.graftsql.engine.analyzer.check.CheckAggregates;
import dev.graftsql.engine.analyzer.placeholder.Grouped;
import dev.graftsql.engine.analyzer.placeholder.GroupingCall;
import dev.graftsql.engine.analyzer.selectlist.ExpressionIndex;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.AggregateCall;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.In;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.OuterReference;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.tree.Rule;
import dev.graftsql.type.AtomicType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * GROUP BY ROLLUP (a, b) → GROUP BY a, b, set over an Expand that gives each row once for each set, as (a, b, 0),
 * (a, NULL, 1) and (NULL, NULL, 2). Calls of grouping and grouping_id become tests of the set's number.
 */
public final class ExpandGroupingSets implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return plan.transformUpWithSubqueries(
                Grouped.class, grouped -> grouped.sets().isEmpty() ? grouped : new Expansion(grouped).plan());
    }

    private static final class Expansion {
        private final Grouped grouped;
        private final ExpressionIndex keys;
        private final List<Attribute> keyColumns;
        private final Attribute setNumber = new Attribute("grouping_set", AtomicType.INT, false);
        /** What the aggregate calls read, as it is called above the Expand. */
        private final Map<Attribute, Attribute> passed = new LinkedHashMap<>();

        Expansion(Grouped grouped) {
            this.grouped = grouped;
            this.keys = new ExpressionIndex(grouped.keys());
            this.keyColumns = grouped.keys().stream()
                    .map(key -> new Attribute(key.sql(), key.type(), true))
                    .toList();
        }

        LogicalPlan plan() {
            grouped.keys().forEach(CheckAggregates::checkKey);
            List<NamedExpression> items = grouped.items().stream()
                    .map(item -> (NamedExpression) item.mapChildren(this::overExpand))
                    .toList();
            List<NamedExpression> below = new ArrayList<>(passed.keySet());
            List<Alias> computedKeys = grouped.keys().stream()
                    .map(key -> new Alias(key, key.sql()))
                    .toList();
            below.addAll(computedKeys);
            List<List<Expression>> projections = new ArrayList<>();
            for (List<Integer> set : grouped.sets()) {
                List<Expression> row = new ArrayList<>(passed.keySet());
                for (int i = 0; i < computedKeys.size(); i++) {
                    row.add(
                            set.contains(i)
                                    ? computedKeys.get(i).toAttribute()
                                    : Literal.nullOf(keyColumns.get(i).type()));
                }
                row.add(Literal.of(projections.size()));
                projections.add(row);
            }
            List<Attribute> groupings = new ArrayList<>(keyColumns);
            groupings.add(setNumber);
            List<Attribute> output = new ArrayList<>(passed.values());
            output.addAll(groupings);
            return new Aggregate(
                    groupings, items, new Expand(projections, output, new Project(below, grouped.child())));
        }

        /** An aggregate call sees the input's values, never the NULLs that stand for a key outside its set. */
        private Expression overExpand(Expression expression) {
            int key = keys.indexOf(expression);
            if (key >= 0) {
                return keyColumns.get(key);
            }
            return switch (expression) {
                case AggregateCall _ -> insideAggregate(expression);
                case GroupingCall call -> bySet(call);
                default -> expression.mapChildren(this::overExpand);
            };
        }

        private Expression insideAggregate(Expression expression) {
            return switch (expression) {
                case Attribute column -> pass(column);
                case GroupingCall call -> bySet(call);
                case SubqueryExpression subquery -> passInto(subquery).mapChildren(this::insideAggregate);
                default -> expression.mapChildren(this::insideAggregate);
            };
        }

        private Attribute pass(Attribute column) {
            return passed.computeIfAbsent(column, Attribute::withNewId);
        }

        private Expression passInto(SubqueryExpression subquery) {
            Set<Attribute> input = grouped.child().outputSet();
            return subquery.withPlan(subquery.plan()
                    .transformAllExpressions(
                            OuterReference.class,
                            outer ->
                                    input.contains(outer.column()) ? new OuterReference(pass(outer.column())) : outer));
        }

        /** A bit for each key, the first one's highest: 1 if the set lacks it. */
        private Expression bySet(GroupingCall call) {
            List<Integer> all = IntStream.range(0, keyColumns.size()).boxed().toList();
            List<Integer> asked = call.keys().isEmpty()
                    ? all
                    : call.keys().stream().map(keys::indexOf).toList();
            if (call.allKeys() ? !asked.equals(all) : asked.contains(-1)) {
                throw new GraftException(
                                call.allKeys() ? "GROUPING_ID_COLUMN_MISMATCH" : "GROUPING_COLUMN_MISMATCH",
                                call.sql() + " does not match the keys "
                                        + grouped.keys().stream()
                                                .map(Expression::sql)
                                                .toList() + ".")
                        .at(call.origin());
            }
            if (asked.size() > Long.SIZE) {
                throw new GraftException(
                                "GROUPING_SIZE_LIMIT_EXCEEDED",
                                "grouping_id has room for 64 keys, not " + asked.size() + ".")
                        .at(call.origin());
            }
            Map<Long, List<Expression>> setsByValue = new LinkedHashMap<>();
            for (int number = 0; number < grouped.sets().size(); number++) {
                long bits = 0;
                for (int key : asked) {
                    bits = bits << 1 | (grouped.sets().get(number).contains(key) ? 0 : 1);
                }
                setsByValue.computeIfAbsent(bits, _ -> new ArrayList<>()).add(Literal.of(number));
            }
            List<Literal> values = setsByValue.keySet().stream()
                    .map(bits -> new Literal(bits, call.type()))
                    .toList();
            return new CaseWhen(
                    setsByValue.values().stream()
                            .map(sets -> new In(setNumber, sets))
                            .toList(),
                    values,
                    values.getLast());
        }
    }
}
