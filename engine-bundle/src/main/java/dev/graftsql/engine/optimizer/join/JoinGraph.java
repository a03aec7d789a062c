package dev.graftsql.engine.optimizer.join;

import dev.graftsql.engine.optimizer.algebra.Predicates;
import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.expression.And;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Comparison;
import dev.graftsql.expression.Expression;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinHint;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A tree of joins taken apart into inputs and conditions, which may be put together in another order. A set of inputs is a long
 * with a bit for each.
 */
final class JoinGraph {
    /** The right side of a semi, anti, mark or left outer join. It can only be joined, as it was, to a plan with the inputs that it needs. */
    record Attachment(Join join, @Nullable Expression condition, long needs) {}

    /** A term that applies as soon as these inputs are joined. */
    record Term(Expression condition, long needs) {}

    /** An expression over one input that equalities tie to others. */
    record Member(Expression value, int input) {}

    private static final int MAX_DEFERRED_SIZE = 16;

    final List<LogicalPlan> inputs = new ArrayList<>();
    final Map<Integer, Attachment> attachments = new HashMap<>();
    final List<Term> terms = new ArrayList<>();
    /** Each list holds expressions that are all equal in the result. */
    final List<List<Member>> equivalences = new ArrayList<>();
    /** What the columns of the projections between the joins stand for. */
    final Map<Attribute, Expression> renamed = new HashMap<>();

    private final Map<Attribute, Integer> inputOfColumn = new HashMap<>();
    private final Map<Member, List<Member>> equivalenceOf = new HashMap<>();
    private final Set<Attribute> readByFailingKeys = new HashSet<>();
    private long attached;
    private int joins;

    JoinGraph(LogicalPlan root) {
        add(root, true);
    }

    /** Whether the plan is a join that can be reordered, perhaps beneath filters, and projections that may be computed later instead. */
    static boolean isJoinTree(LogicalPlan plan) {
        return switch (plan) {
            case Join join ->
                join.hint() == JoinHint.NONE
                        && (join.condition() == null || join.condition().isDeterministic())
                        && switch (join.joinType()) {
                            case INNER, CROSS, LEFT_OUTER, LEFT_SEMI, LEFT_ANTI, LEFT_MARK -> true;
                            case RIGHT_OUTER, FULL_OUTER, LEFT_SINGLE -> false;
                        };
            case Filter filter -> filter.condition().isDeterministic() && isJoinTree(filter.child());
            case Project project ->
                project.items().stream()
                                .allMatch(
                                        item -> Predicates.isSafe(item) && Projections.size(item) <= MAX_DEFERRED_SIZE)
                        && isJoinTree(project.child());
            default -> false;
        };
    }

    long inputsOf(Expression expression) {
        long set = 0;
        for (Attribute column : expression.references()) {
            Integer input = inputOfColumn.get(column);
            set |= input == null ? 0 : 1L << input;
        }
        return set;
    }

    /** Only the topmost projection that computes something is deferred, so that substitution cannot grow an expression again and again. */
    private long add(LogicalPlan plan, boolean mayDefer) {
        boolean computes = plan instanceof Project project
                && !project.items().stream().map(Projections::value).allMatch(Projections::isFree);
        if (joins == Long.SIZE - 1 || computes && !mayDefer || !isJoinTree(plan) || staysWhole(plan)) {
            return addInput(plan, plan.output());
        }
        if (plan instanceof Join join) {
            joins++;
            List<Comparison> keys = Predicates.keys(join);
            keys.stream()
                    .flatMap(key -> key.children().stream())
                    .filter(Predicates::canFail)
                    .forEach(key -> readByFailingKeys.addAll(key.references()));
            long left = add(join.left(), mayDefer);
            return join.joinType().isInner()
                    ? addTerms(join.condition(), left | add(join.right(), mayDefer), keys)
                    : left | attach(join, left);
        }
        if (plan instanceof Project project) {
            project.items().stream()
                    .filter(item -> readByFailingKeys.contains(item.toAttribute()))
                    .toList()
                    .forEach(item -> readByFailingKeys.addAll(item.references()));
        }
        long set = add(plan.children().getFirst(), mayDefer && !computes);
        if (plan instanceof Project project) {
            Projections.definitions(project.items())
                    .forEach((column, source) -> renamed.put(column, Projections.substitute(source, renamed)));
        }
        return plan instanceof Filter filter ? addTerms(filter.condition(), set, List.of()) : set;
    }

    /**
     * A key is computed for every row of its side. If it can fail, the side is one input, and so keeps the rows that it has. But a
     * product is taken apart, since only the joins above it may have the keys that avoid it.
     */
    private boolean staysWhole(LogicalPlan plan) {
        return !Collections.disjoint(plan.outputSet(), readByFailingKeys) && !hasProduct(plan);
    }

    private static boolean hasProduct(LogicalPlan plan) {
        if (plan instanceof Join join) {
            return join.joinType().isInner()
                    ? Predicates.keys(join).isEmpty() || hasProduct(join.left()) || hasProduct(join.right())
                    : hasProduct(join.left());
        }
        return (plan instanceof Project || plan instanceof Filter)
                && hasProduct(plan.children().getFirst());
    }

    private long addInput(LogicalPlan plan, List<Attribute> columns) {
        columns.forEach(column -> inputOfColumn.put(column, inputs.size()));
        inputs.add(plan);
        return 1L << (inputs.size() - 1);
    }

    private long attach(Join join, long left) {
        Expression condition = join.condition() == null ? null : Projections.substitute(join.condition(), renamed);
        long needs = condition == null ? 0 : inputsOf(condition);
        boolean free = needs != 0
                && And.terms(join.condition()).stream()
                        .allMatch(term ->
                                !Predicates.canFail(term) || Predicates.asKey(term, join.left(), join.right()) != null);
        attachments.put(inputs.size(), new Attachment(join, condition, free ? needs : left));
        long input = addInput(join.right(), Projections.including(join.right().output(), join.defines()));
        attached |= input;
        return input;
    }

    /** A term that can fail waits for all the inputs that were beneath it, and so for their conditions, unless it was a key. */
    private long addTerms(@Nullable Expression condition, long beneath, List<Comparison> keys) {
        for (Expression written : And.terms(condition)) {
            Expression term = Projections.substitute(written, renamed);
            long needs = inputsOf(term);

            boolean mayMove = !Predicates.canFail(term)
                    || written instanceof Comparison test && (keys.contains(test) || keys.contains(test.mirrored()));
            if (mayMove && term instanceof Comparison equality && Predicates.isEquality(equality)) {
                long left = inputsOf(equality.left());
                long right = inputsOf(equality.right());
                if (left != 0
                        && right != 0
                        && (left & right) == 0
                        && Long.bitCount(needs) == 2
                        && (needs & attached) == 0
                        && equality.operator() == Comparison.Operator.EQUAL) {
                    tie(
                            new Member(equality.left(), Long.numberOfTrailingZeros(left)),
                            new Member(equality.right(), Long.numberOfTrailingZeros(right)));
                    continue;
                }
            }
            terms.add(new Term(term, needs != 0 && mayMove ? needs : beneath));
        }
        return beneath;
    }

    private void tie(Member first, Member second) {
        List<Member> kept = equivalence(first);
        List<Member> merged = equivalence(second);
        if (!kept.contains(second)) {
            equivalences.remove(merged);
            kept.addAll(merged);
            merged.forEach(member -> equivalenceOf.put(member, kept));
        }
    }

    private List<Member> equivalence(Member member) {
        return equivalenceOf.computeIfAbsent(member, _ -> {
            equivalences.add(new ArrayList<>(List.of(member)));
            return equivalences.getLast();
        });
    }
}
