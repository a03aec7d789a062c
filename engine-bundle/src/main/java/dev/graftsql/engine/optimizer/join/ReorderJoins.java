package dev.graftsql.engine.optimizer.join;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.cost.Estimator;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** (a JOIN b) JOIN c → a JOIN (b JOIN c), or whichever tree is estimated to cost least. Semi, anti and left outer joins find their places in it too. */
public final class ReorderJoins implements Rule<LogicalPlan> {
    private final Estimator estimator;

    public ReorderJoins(Estimator estimator) {
        this.estimator = estimator;
    }

    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (!plan.contains(Join.class)) {
            return plan;
        }
        estimator.learnDefinitions(plan);
        return reorder(plan);
    }

    private LogicalPlan reorder(LogicalPlan plan) {
        if (plan instanceof Project || !JoinGraph.isJoinTree(plan)) {
            return plan.mapChildren(this::reorder);
        }
        var graph = new JoinGraph(plan);
        if (graph.inputs.size() <= 2) {
            return plan.mapChildren(this::reorder);
        }
        graph.inputs.replaceAll(this::reorder);
        LogicalPlan joined = build(graph, new JoinSearch(new JoinCosts(graph, estimator)).best());
        return Projections.project(plan.output(), Projections.substitute(plan.output(), graph.renamed), joined);
    }

    private LogicalPlan build(JoinGraph graph, JoinTree tree) {
        JoinTree left = tree.left();
        JoinTree right = tree.right();
        if (left == null || right == null) {
            return graph.inputs.get(tree.input());
        }
        var terms = new ArrayList<Expression>();
        graph.equivalences.forEach(members -> addEqualities(graph, members, left, right, terms));
        for (JoinGraph.Term term : graph.terms) {
            if (tree.applies(term.needs()) && !left.applies(term.needs()) && !right.applies(term.needs())) {
                terms.add(term.condition());
            }
        }
        LogicalPlan leftPlan = build(graph, left);
        LogicalPlan rightPlan = build(graph, right);
        JoinGraph.Attachment attachment = graph.attachments.get(right.input());
        if (attachment != null) {
            return Predicates.filter(
                    terms,
                    attachment.join().withLeft(leftPlan).withRight(rightPlan).withCondition(attachment.condition()));
        }
        boolean swap = left.rows() < right.rows();
        return new Join(
                swap ? rightPlan : leftPlan, swap ? leftPlan : rightPlan, JoinType.INNER, Predicates.condition(terms));
    }

    private void addEqualities(
            JoinGraph graph, List<JoinGraph.Member> members, JoinTree left, JoinTree right, List<Expression> terms) {
        List<Expression> leftValues = representatives(graph, members, left);
        List<Expression> rightValues = representatives(graph, members, right);
        for (int i = 0; i < leftValues.size(); i++) {
            for (int j = 0; j < rightValues.size(); j++) {
                if (i == 0 || j == 0) {
                    terms.add(Comparison.equal(leftValues.get(i), rightValues.get(j)));
                }
            }
        }
    }

    /**
     * The members on one side that are not yet known to be equal. Once they are, that of the largest input stands for all,
     * since a join's keys filter the scan that they come from.
     */
    private List<Expression> representatives(JoinGraph graph, List<JoinGraph.Member> members, JoinTree side) {
        List<JoinGraph.Member> present = members.stream()
                .filter(member -> (side.inputs() >>> member.input() & 1) != 0)
                .toList();
        if (present.stream()
                .allMatch(member -> member.input() == present.getFirst().input())) {
            return present.stream().map(JoinGraph.Member::value).toList();
        }
        return List.of(Collections.max(
                        present, Comparator.comparingDouble(member -> estimator.rows(graph.inputs.get(member.input()))))
                .value());
    }
}
