package dev.graftsql.engine.optimizer;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.rule.PlanIds;
import dev.graftsql.expression.Alias;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.IsNull;
import dev.graftsql.expression.Literal;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.extension.OptimizerRuleBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Computes both sides of every join in full, with their keys. A join otherwise skips the rows of one side that the other's keys rule out, so that a
 * query which has an error could pass by the luck of its join order.
 */
final class WholeJoinInputs implements OptimizerRuleBuilder {
    @Override
    public OptimizerRuleBuilder.Batch batch() {
        return OptimizerRuleBuilder.Batch.LAST;
    }

    @Override
    public Rule<LogicalPlan> build(SessionContext session) {
        return plan -> plan.transformUp(Join.class, join -> {
            var left = new CteDefinition(NamedExpression.newId(), "left", join.left());
            var right = new CteDefinition(NamedExpression.newId(), "right", join.right());
            List<Comparison> keys = Predicates.keys(join);
            Expression computed = And.of(List.of(
                    compute(left, keys.stream().map(Comparison::left)),
                    compute(right, keys.stream().map(Comparison::right))));
            return new WithCte(
                    List.of(left, right),
                    new Filter(computed, join.withLeft(read(left)).withRight(read(right))));
        });
    }

    private static LogicalPlan read(CteDefinition side) {
        return new CteReference(side.id(), side.name(), side.output());
    }

    /** A condition that is true, once the side and its keys have been computed. */
    private static Expression compute(CteDefinition side, Stream<Expression> keys) {
        var items = new ArrayList<NamedExpression>(List.of(new Alias(Literal.TRUE, "row")));
        keys.forEach(key -> items.add(new Alias(key, "key")));
        var none = new Filter(new IsNull(items.getFirst().toAttribute()), new Project(items, read(side)));
        return new IsNull(new ScalarSubquery(
                PlanIds.renewed(new Project(List.of(none.output().getFirst()), none))));
    }
}
