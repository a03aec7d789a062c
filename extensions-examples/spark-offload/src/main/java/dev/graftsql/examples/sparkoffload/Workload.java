package dev.graftsql.examples.sparkoffload;

import dev.graftsql.expression.Literal;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Filter;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.storage.FileStatus;
import dev.graftsql.table.TableHandle;
import dev.graftsql.table.Write;
import java.util.stream.Stream;

/** What mode auto looks at. */
final class Workload {
    private Workload() {}

    /** Whether the plan reads or writes a table whose format or file system Graft lacks. */
    static boolean needsSpark(LogicalPlan plan) {
        return (plan instanceof Write write && !write.target().isSupported())
                || plan.collectWithSubqueries(Relation.class).stream()
                        .anyMatch(relation -> relation.source() instanceof TableHandle table && !table.isSupported());
    }

    /** The bytes of the files that the plan scans, with the partitions of a table taken to be of one size. */
    static double bytes(LogicalPlan plan, SessionContext session) {
        if (plan instanceof Relation relation) {
            return relation.source()
                    .statistics()
                    .bytes()
                    .orElseGet(() -> relation.source().files().stream()
                            .flatMap(stored -> stored.statuses().stream())
                            .mapToLong(FileStatus::size)
                            .sum());
        }
        double bytes = Stream.concat(
                        plan.children().stream(), plan.subqueries().stream().map(SubqueryExpression::plan))
                .mapToDouble(input -> bytes(input, session))
                .sum();
        if (plan instanceof Filter filter
                && filter.child() instanceof Relation relation
                && filter.subqueries().isEmpty()) {
            long all = session.countPartitions(relation, Literal.TRUE);
            return all == 0 ? bytes : bytes * session.countPartitions(relation, filter.condition()) / all;
        }
        return bytes;
    }
}
