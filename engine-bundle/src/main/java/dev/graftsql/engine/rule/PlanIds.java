package dev.graftsql.engine.rule;

import dev.graftsql.expression.Alias;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.Lambda;
import dev.graftsql.expression.LambdaVariable;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.OuterReference;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.RecursiveUnion;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Copies a plan, resolved or not, with other ids for the columns and common tables that it defines. What it reads from outside
 * keeps its ids.
 */
public final class PlanIds {
    private final Map<Long, Long> replacements = new HashMap<>();
    private final boolean numbering;

    private PlanIds(boolean numbering) {
        this.numbering = numbering;
    }

    /** The plan under new ids, so that it can stand twice in one statement. */
    public static LogicalPlan renewed(LogicalPlan plan) {
        return new PlanIds(false).copy(plan);
    }

    /** The plan under the ids -1, -2 and so on, without the names that it gives: plans that differ only in those become equal. */
    public static LogicalPlan numbered(LogicalPlan plan) {
        return new PlanIds(true).copy(plan);
    }

    /** Children come first, so every id is defined before it is read. */
    private LogicalPlan copy(LogicalPlan plan) {
        if (plan instanceof RecursiveUnion recursion) {
            define(recursion.id());
        }
        LogicalPlan node = plan.mapChildren(this::copy);
        for (Expression expression : node.expressions()) {
            if (expression instanceof Alias alias) {
                define(alias.id());
            }
        }
        if (plan.isResolved()) {
            plan.defines().forEach(column -> define(column.id()));
        }
        return switch (node.mapExpressions(expression -> expression.transformUp(this::copy))) {
            case CteDefinition table -> new CteDefinition(define(table.id()), name(table.name()), table.child());
            case CteReference table -> new CteReference(replace(table.id()), name(table.name()), table.output());
            case RecursiveUnion union ->
                new RecursiveUnion(
                        replace(union.id()),
                        union.anchor(),
                        union.step(),
                        union.maxRounds(),
                        union.limitsRows(),
                        union.output());
            case LogicalPlan other -> other;
        };
    }

    private Expression copy(Expression expression) {
        return switch (expression) {
            case Attribute column -> copy(column);
            case Alias alias -> new Alias(alias.child(), name(alias.name()), replace(alias.id()));
            case OuterReference reference -> new OuterReference(copy(reference.column()));
            case SubqueryExpression subquery -> subquery.withPlan(copy(subquery.plan()));
            case LambdaVariable variable when numbering -> number(variable);
            case Lambda lambda
            when numbering ->
                new Lambda(lambda.parameters().stream().map(this::number).toList(), lambda.body());
            default -> expression;
        };
    }

    private Attribute copy(Attribute column) {
        return new Attribute(
                replace(column.id()),
                column.name(),
                column.type(),
                column.nullable(),
                column.qualifier(),
                column.metadata());
    }

    private LambdaVariable number(LambdaVariable variable) {
        return new LambdaVariable(define(variable.id()), "", variable.type());
    }

    private String name(String given) {
        return numbering ? "" : given;
    }

    private long define(long id) {
        long fresh = numbering ? -1L - replacements.size() : NamedExpression.newId();
        return Objects.requireNonNullElse(replacements.putIfAbsent(id, fresh), fresh);
    }

    private long replace(long id) {
        return replacements.getOrDefault(id, id);
    }
}
