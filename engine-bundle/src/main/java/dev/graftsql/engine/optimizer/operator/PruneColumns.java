package dev.graftsql.engine.optimizer.operator;

import dev.graftsql.engine.optimizer.algebra.Projections;
import dev.graftsql.engine.optimizer.algebra.Rows;
import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.Expand;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.Generate;
import dev.graftsql.plan.Join;
import dev.graftsql.plan.JoinType;
import dev.graftsql.plan.Limit;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Offset;
import dev.graftsql.plan.Project;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.Sample;
import dev.graftsql.plan.Sort;
import dev.graftsql.plan.Union;
import dev.graftsql.plan.Window;
import dev.graftsql.plan.WithCte;
import dev.graftsql.tree.Rule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Project([a], Relation[a, b, c]) → Project([a], Relation[a]): no node reads or computes a column that nothing above it uses. */
public final class PruneColumns implements Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return new Pass().whole(plan);
    }

    /** The columns that something reads. Unlike the pruned plan, it tells the readers of one common table apart. */
    public static Set<Attribute> usedIn(LogicalPlan plan) {
        var pass = new Pass();
        pass.whole(plan);
        return pass.used;
    }

    /** Ids are unique, so one set, filled on the way down, tells each node what those above it read. */
    private static final class Pass {
        private final Set<Attribute> used = new HashSet<>();
        private final Map<Long, BitSet> usedOfCte = new HashMap<>();

        LogicalPlan whole(LogicalPlan plan) {
            used.addAll(plan.output());
            return prune(plan);
        }

        private LogicalPlan prune(LogicalPlan plan) {
            return switch (plan) {
                case Relation relation -> allUsed(relation) ? relation : relation.withOutput(usedOf(relation.output()));
                case LocalRelation local -> allUsed(local) ? local : prune(local);
                case CteReference reference -> {
                    usedOfCte.computeIfAbsent(reference.id(), _ -> new BitSet()).or(positions(reference));
                    yield reference;
                }
                case Project project ->
                    descend(allUsed(project) ? project : project.withItems(usedOf(project.items())));
                case Aggregate aggregate
                when aggregate.groupings().isEmpty() && positions(aggregate).isEmpty() -> LocalRelation.oneRow();
                case Aggregate aggregate ->
                    descend(allUsed(aggregate) ? aggregate : aggregate.withItems(usedOf(aggregate.items())));
                case Window window -> {
                    List<NamedExpression> items = usedOf(window.items());
                    yield items.isEmpty()
                            ? prune(window.child())
                            : descend(items.size() == window.items().size() ? window : window.withItems(items));
                }
                case Expand expand -> descend(allUsed(expand) ? expand : prune(expand));
                case Union union -> prune(union);
                case WithCte with -> prune(with);
                case Join join when isUnread(join) -> prune(join.left());
                case Filter _, Sort _, Limit _, Offset _, Sample _, Barrier _, Join _, Generate _ -> descend(plan);
                default -> {
                    if (!plan.allowsColumnPruning()) {
                        used.addAll(plan.input());
                    }
                    yield descend(plan);
                }
            };
        }

        private LogicalPlan descend(LogicalPlan node) {
            for (Expression expression : node.expressions()) {
                if (expression instanceof Attribute column) {
                    used.add(column);
                } else {
                    used.addAll(expression.references());
                }
            }
            LogicalPlan pruned = node.mapChildren(this::prune);
            return !node.mayHaveExpression(SubqueryExpression.class)
                    ? pruned
                    : pruned.transformExpressionsUp(SubqueryExpression.class, subquery -> {
                        LogicalPlan inner = whole(subquery.plan());
                        return inner == subquery.plan() ? subquery : subquery.withPlan(inner);
                    });
        }

        /** Whether the join only adds columns to its left rows, and none of them is used. */
        private boolean isUnread(Join join) {
            return join.joinType() == JoinType.LEFT_MARK
                    ? !used.contains(join.mark())
                    : join.joinType() == JoinType.LEFT_OUTER
                            && positions(join.right()).isEmpty()
                            && Rows.matchOnce(join);
        }

        private LogicalPlan prune(LocalRelation local) {
            BitSet kept = positions(local);
            var rows = new ArrayList<List<@Nullable Object>>();
            for (List<@Nullable Object> row : local.rows()) {
                rows.add(at(kept, row));
            }
            return new LocalRelation(at(kept, local.output()), rows);
        }

        private LogicalPlan prune(Expand expand) {
            BitSet kept = positions(expand);
            return new Expand(
                    expand.projections().stream().map(row -> at(kept, row)).toList(),
                    at(kept, expand.output()),
                    expand.child());
        }

        private LogicalPlan prune(Union union) {
            BitSet kept = positions(union);
            LogicalPlan pruned = union.mapChildren(child -> only(kept, child));
            return allUsed(union) ? pruned : new Union(pruned.children(), at(kept, union.output()));
        }

        /** A definition keeps what any of its readers uses, so the readers come first. */
        private LogicalPlan prune(WithCte with) {
            LogicalPlan child = prune(with.child());
            var children = new ArrayList<LogicalPlan>(List.of(child));
            var narrowed = new HashMap<Long, BitSet>();
            for (CteDefinition definition : with.definitions().reversed()) {
                BitSet kept = usedOfCte.getOrDefault(definition.id(), new BitSet());
                if (kept.cardinality() < definition.output().size()) {
                    narrowed.put(definition.id(), kept);
                }
                children.add(definition.mapChildren(query -> only(kept, query)));
            }
            LogicalPlan pruned = with.withChildren(children.reversed());
            return narrowed.isEmpty()
                    ? pruned
                    : pruned.transformUpWithSubqueries(CteReference.class, reference -> {
                        BitSet kept = narrowed.get(reference.id());
                        return kept == null
                                ? reference
                                : new CteReference(reference.id(), reference.name(), at(kept, reference.output()));
                    });
        }

        private LogicalPlan only(BitSet kept, LogicalPlan plan) {
            List<Attribute> columns = at(kept, plan.output());
            used.addAll(columns);
            return Projections.select(columns, prune(plan));
        }

        private boolean allUsed(LogicalPlan plan) {
            return used.containsAll(plan.output());
        }

        private <N extends NamedExpression> List<N> usedOf(List<N> items) {
            var kept = new ArrayList<N>();
            for (N item : items) {
                if (used.contains(item.toAttribute())) {
                    kept.add(item);
                }
            }
            return kept;
        }

        private BitSet positions(LogicalPlan plan) {
            var positions = new BitSet();
            for (int i = 0; i < plan.output().size(); i++) {
                positions.set(i, used.contains(plan.output().get(i)));
            }
            return positions;
        }

        private static <E extends @Nullable Object> List<E> at(BitSet positions, List<E> all) {
            var picked = new ArrayList<E>();
            positions.stream().forEach(position -> picked.add(all.get(position)));
            return picked;
        }
    }
}
