package dev.graftsql.engine.optimizer.subquery;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.Rows;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.CaseWhen;
import dev.graftsql.expression.Coalesce;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Exists;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.InSubquery;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.Not;
import dev.graftsql.expression.Or;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Window;
import dev.graftsql.type.AtomicType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Joins subqueries onto one plan, one after another, and gives the expressions that stand for them. */
final class SubqueryJoiner {
    private final DependentJoins joins;
    private final Map<Expression, Expression> joined = new HashMap<>();
    private LogicalPlan plan;

    SubqueryJoiner(DependentJoins joins, LogicalPlan plan) {
        this.joins = joins;
        this.plan = plan;
    }

    /** The plan's rows, with the columns that the rewritten expressions read. */
    LogicalPlan plan() {
        return plan;
    }

    static boolean needsRewrite(Expression expression) {
        return expression.collect(SubqueryExpression.class).stream()
                .anyMatch(subquery -> !(subquery instanceof ScalarSubquery) || subquery.isCorrelated());
    }

    /** Keeps the rows that pass a term. */
    void filter(Expression term) {
        Expression test = term instanceof Not not ? not.child() : term;
        JoinType type = term instanceof Not ? JoinType.LEFT_ANTI : JoinType.LEFT_SEMI;
        if (test instanceof Exists exists && exists.isCorrelated() && !isSingleRow(forExistence(exists.plan()))) {
            plan = joins.join(plan, PlanIds.renewed(forExistence(exists.plan())), type, List.of(), null);
        } else if (test instanceof InSubquery in && !isSingleRow(in.plan())) {
            join(in.values().stream().map(this::rewrite).toList(), in.plan(), type, type == JoinType.LEFT_ANTI, null);
        } else {
            Expression condition = rewrite(term);
            plan = new Filter(condition, plan);
        }
    }

    /** As in Spark, an IN or a NOT IN whose outcome is unknown is FALSE here, not NULL. */
    Expression rewrite(Expression expression) {
        return rewrite(expression, false);
    }

    /** For the condition of an outer join, the one place where Spark can let IN be NULL. */
    Expression rewriteThreeValued(SubqueryExpression subquery) {
        if (!(subquery instanceof InSubquery in)) {
            return rewrite(subquery);
        }
        return new CaseWhen(
                List.of(rewrite(in, false), rewrite(in, true)),
                List.of(Literal.TRUE, Literal.nullOf(AtomicType.BOOLEAN)),
                Literal.FALSE);
    }

    private Expression rewrite(Expression expression, boolean negated) {
        return switch (expression) {
            case Not _ -> expression.mapChildren(child -> rewrite(child, !negated));
            case And _, Or _ -> expression.mapChildren(child -> rewrite(child, negated));
            case InSubquery in ->
                membership(in.values().stream().map(this::rewrite).toList(), in.plan(), negated);
            case Exists exists ->
                joined.computeIfAbsent(exists, _ -> existence(PlanIds.renewed(forExistence(exists.plan()))));
            case ScalarSubquery scalar
            when scalar.isCorrelated() -> joined.computeIfAbsent(scalar, _ -> value(PlanIds.renewed(scalar.plan())));
            default -> expression.mapChildren(this::rewrite);
        };
    }

    private Expression value(LogicalPlan query) {
        if (isSingleRow(query)) {
            return singleRow(query).valueOrNull(0);
        }
        plan = joins.join(plan, query, JoinType.LEFT_SINGLE, List.of(), null);
        return query.output().getFirst().withNullable(true);
    }

    private Expression existence(LogicalPlan query) {
        if (query.outerReferences().isEmpty()) {
            return Predicates.isNotNull(
                    new ScalarSubquery(new Project(List.of(new Alias(Literal.TRUE, "found")), new Limit(1, query))));
        }
        return isSingleRow(query) ? isTrue(singleRow(query).conditions()) : mark(List.of(), query, false);
    }

    private Expression membership(List<Expression> values, LogicalPlan query, boolean unknownMatches) {
        if (!isSingleRow(query)) {
            return mark(values, query, unknownMatches);
        }
        DependentJoins.SingleRow row = singleRow(PlanIds.renewed(query));
        return isTrue(Projections.including(row.conditions(), matches(values, row.values(), unknownMatches)));
    }

    private DependentJoins.SingleRow singleRow(LogicalPlan query) {
        DependentJoins.SingleRow row = joins.singleRow(plan, query);
        plan = row.plan();
        return row;
    }

    private Attribute mark(List<Expression> values, LogicalPlan query, boolean unknownMatches) {
        var mark = new Attribute("exists", AtomicType.BOOLEAN, false);
        join(values, query, JoinType.LEFT_MARK, unknownMatches, mark);
        return mark;
    }

    private void join(
            List<Expression> values,
            LogicalPlan query,
            JoinType type,
            boolean unknownMatches,
            @Nullable Attribute mark) {
        LogicalPlan copy = PlanIds.renewed(query);
        plan = joins.join(plan, copy, type, matches(values, copy.output(), unknownMatches), mark);
    }

    private static List<Expression> matches(
            List<Expression> values, List<? extends Expression> columns, boolean unknownMatches) {
        var terms = new ArrayList<Expression>();
        for (int i = 0; i < values.size(); i++) {
            Comparison equal = Comparison.equal(values.get(i), columns.get(i));
            terms.add(unknownMatches && equal.nullable() ? new Or(List.of(equal, new IsNull(equal))) : equal);
        }
        return terms;
    }

    private static Expression isTrue(List<Expression> conditions) {
        return new Coalesce(List.of(And.of(conditions), Literal.FALSE));
    }

    private static boolean isSingleRow(LogicalPlan query) {
        return !query.outerReferences().isEmpty() && DependentJoins.isSingleRow(query);
    }

    /** The query without the top nodes that cannot change whether it has a row. */
    private static LogicalPlan forExistence(LogicalPlan query) {
        return switch (query) {
            case Project _, Sort _, Window _ -> forExistence(query.children().getFirst());
            case Aggregate aggregate when !aggregate.groupings().isEmpty() -> forExistence(aggregate.child());
            case Limit limit when Rows.count(limit.count()) > 0 -> forExistence(limit.child());
            default -> query;
        };
    }
}
