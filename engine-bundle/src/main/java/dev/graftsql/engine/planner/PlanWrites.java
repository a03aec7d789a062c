package dev.graftsql.engine.planner;

import dev.graftsql.engine.execution.WriteExec;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.SortOrder;
import dev.graftsql.extension.PlannerStrategy;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Sort;
import dev.graftsql.table.RowOrder;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Write(query) → the operator that feeds a table's sinks, over a sort if the table asks for sorted rows. */
final class PlanWrites implements PlannerStrategy {
    @Override
    public Optional<PhysicalPlan> plan(LogicalPlan node, Function<LogicalPlan, PhysicalPlan> planner) {
        if (!(node instanceof Write write)) {
            return Optional.empty();
        }
        RowOrder order;
        try (TableWrite prepared = write.target().write(write.request())) {
            order = prepared.order();
        } catch (GraftException e) {
            throw e.at(write.origin());
        }
        List<String> declared = write.target().declaredSchema().names();
        List<Integer> keys = order.columns().stream().map(declared::indexOf).toList();
        LogicalPlan rows = order.kind() != RowOrder.Kind.SORTED || keys.isEmpty()
                ? write.child()
                : new Sort(
                        keys.stream()
                                .map(key -> new SortOrder(write.child().output().get(key), true))
                                .toList(),
                        true,
                        write.child());
        return Optional.of(new WriteExec(write, order.kind(), keys, planner.apply(rows)));
    }
}
