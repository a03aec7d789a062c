package dev.graftsql.examples.sparkoffload;

import dev.graftsql.error.GraftException;
import dev.graftsql.examples.sparkoffload.translate.Job;
import dev.graftsql.examples.sparkoffload.translate.PlanTranslator;
import dev.graftsql.examples.sparkoffload.translate.Untranslatable;
import dev.graftsql.expression.ScalarSubquery;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.CteDefinition;
import dev.graftsql.plan.CteReference;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Range;
import dev.graftsql.plan.Relation;
import dev.graftsql.table.Write;
import java.util.LinkedHashSet;
import java.util.Set;

/** Replaces the largest parts of a plan that Spark can run with {@link SparkPart}s, and notes why the rest stays. */
final class Splitter {
    private final OffloadSettings.Mode mode;
    private final PlanTranslator translator;

    Splitter(SessionContext session) {
        mode = session.settings().get(OffloadSettings.MODE);
        translator = new PlanTranslator(
                session,
                OffloadSettings.forSpark(session.settings())
                        .equals(OffloadSettings.forSpark(session.asOpened().settings())));
    }

    LogicalPlan split(LogicalPlan plan) {
        LogicalPlan split = whole(plan, false);
        if (split instanceof LocalPart local) {
            boolean foreign = plan instanceof Write write && !write.target().isSupported();
            if (mode == OffloadSettings.Mode.ONLY || foreign) {
                throw new GraftException(
                        "SPARK_OFFLOAD.NOT_POSSIBLE",
                        (foreign ? "Only Spark can write this table" : "graft.spark.mode is only")
                                + ", but a part of the statement must run in Graft: "
                                + String.join("; ", local.reasons()) + ".");
            }
        }
        return split;
    }

    /** Reasons gather at the root, and beneath each barrier, where a user whom the policy binds does not see them. */
    private LogicalPlan whole(LogicalPlan plan, boolean beneathBarrier) {
        Set<String> reasons = new LinkedHashSet<>();
        LogicalPlan split = visit(plan, beneathBarrier, true, reasons);
        return split instanceof SparkPart ? split : new LocalPart(reasons, split);
    }

    private LogicalPlan visit(LogicalPlan node, boolean beneathBarrier, boolean root, Set<String> reasons) {
        if (node instanceof CteDefinition) {
            return node.mapChildren(child -> visit(child, beneathBarrier, false, reasons));
        }
        try {
            Job job = translator.job(node, beneathBarrier);
            return root || isWorthSending(node) ? new SparkPart(node, job) : node;
        } catch (Untranslatable stays) {
            reasons.add(stays.reason());
        }
        if (node instanceof Barrier) {
            return node.mapChildren(child -> whole(child, true));
        }
        return node.mapChildren(child -> visit(child, beneathBarrier, false, reasons))
                .transformExpressionsUp(
                        ScalarSubquery.class,
                        subquery -> subquery.withPlan(visit(subquery.plan(), beneathBarrier, false, reasons)));
    }

    /** Constants gain nothing from the trip, and neither does a bare scan that Graft can do itself. */
    private boolean isWorthSending(LogicalPlan part) {
        if (part instanceof Relation && mode == OffloadSettings.Mode.AUTO) {
            return Workload.needsSpark(part);
        }
        return part.exists(node -> node instanceof Relation
                || node instanceof Range
                || node instanceof CteReference
                || !node.subqueries().isEmpty());
    }
}
