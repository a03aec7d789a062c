package dev.graftsql.examples.materializedviews;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.OptimizerRuleBuilder;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Aggregate;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.Fingerprints;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.setting.Setting;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.tree.Rule;
import dev.graftsql.vector.Batch;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * A part of a query that a fresh view has computed → the view's stored rows, filtered and grouped further as the part needs. It runs
 * on the analyzed plan, so the policies and the checks have judged the query as it was written.
 */
@Component
public final class AnswerFromViews implements OptimizerRuleBuilder {
    private static final Setting<Boolean> ENABLED = Setting.ofBoolean(
            "graft.materializedViews.rewrite", true, "Whether queries are answered from fresh materialized views.");

    @Override
    public Rule<LogicalPlan> build(SessionContext session) {
        return session.settings().get(ENABLED) && !RowTables.isInUse() ? new Search(session) : plan -> plan;
    }

    @Override
    public Batch batch() {
        return Batch.EARLY;
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ENABLED);
    }

    /** The search of one statement. */
    private static final class Search implements Rule<LogicalPlan> {
        private final SessionContext session;
        private final Fingerprints fingerprints;
        private @Nullable List<StoredRows> views;

        Search(SessionContext session) {
            this.session = session;
            this.fingerprints = session.fingerprints();
        }

        /** What is not deterministic, such as input_file_name() or a seeded sample, may see where its rows come from. */
        @Override
        public LogicalPlan apply(LogicalPlan plan) {
            boolean changesRows =
                    plan instanceof Write write && write.request().mode() == WriteRequest.Mode.CHANGE_ROWS;
            return changesRows || !plan.isDeterministic() ? plan : rewrite(plan);
        }

        private LogicalPlan rewrite(LogicalPlan node) {
            if (node instanceof Barrier || !node.contains(Relation.class) || views().isEmpty()) {
                return node;
            }
            if (node.outerReferences().isEmpty()) {
                Block block = Block.of(node, fingerprints);
                Block input = node instanceof Aggregate query ? Block.of(query.child(), fingerprints) : null;
                for (StoredRows view : views()) {
                    Optional<LogicalPlan> answer = answer(node, block, input, view);
                    if (answer.isPresent()) {
                        return answer.get();
                    }
                }
            }
            return node.mapChildren(this::rewrite);
        }

        /** The input is that of the node, if the node is a grouping. */
        private Optional<LogicalPlan> answer(LogicalPlan node, Block block, @Nullable Block input, StoredRows view) {
            Shape groups = view.groups();
            Shape rows = view.rows();
            try {
                if (node instanceof Aggregate query && input != null) {
                    if (groups != null && groups.covers(input)) {
                        return Optional.of(answers(groups, view, node).groups(query, input));
                    }
                    if (rows.covers(input)) {
                        return Optional.of(answers(rows, view, node).groupsOfRows(query, input));
                    }
                }
            } catch (Restater.Missing _) {
                // The view may still hold the grouping's very items.
            }
            try {
                return rows.covers(block)
                        ? Optional.of(answers(rows, view, node).rows(node, block, fingerprints))
                        : Optional.empty();
            } catch (Restater.Missing _) {
                return Optional.empty();
            }
        }

        /** Versions come last, since they cost a listing. */
        private Answers answers(Shape shape, StoredRows view, LogicalPlan node) throws Restater.Missing {
            if (!isFresh(view, node) || !session.readsUnrestricted(view.view().parts())) {
                throw new Restater.Missing();
            }
            return new Answers(shape, view.open(session).orElseThrow(Restater.Missing::new), session);
        }

        private boolean isFresh(StoredRows view, LogicalPlan node) {
            try {
                return view.isFreshFor(node, fingerprints);
            } catch (GraftException inAPartitionThatTheQueryMayNotRead) {
                session.checkCancelled();
                return false;
            }
        }

        /** The smallest first. A query does not fail because the catalog of the records is down. */
        private List<StoredRows> views() {
            if (views == null) {
                try {
                    views = new Registry(session)
                            .readable().stream()
                                    .sorted(Comparator.comparingLong(StoredRows::rowCount))
                                    .toList();
                } catch (GraftException down) {
                    session.checkCancelled();
                    views = List.of();
                }
            }
            return views;
        }
    }
}
