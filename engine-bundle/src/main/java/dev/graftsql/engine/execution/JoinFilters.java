package dev.graftsql.engine.execution;

import dev.graftsql.engine.execution.join.KeyFilter;
import dev.graftsql.expression.Attribute;
import dev.graftsql.physical.PhysicalPlan;
import dev.graftsql.source.ScanFilter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The keys that joins have built, waiting for the scans beneath their probe sides to be opened. */
final class JoinFilters {
    private record Offer(PhysicalPlan join, Attribute column, KeyFilter filter) {}

    private final IdentityHashMap<PhysicalPlan, List<Offer>> byScan = new IdentityHashMap<>();

    /** Offers a filter on a column of {@code plan} to every scan that the column is copied from. */
    synchronized void offer(
            PhysicalPlan join, PhysicalPlan plan, Attribute column, Supplier<Optional<KeyFilter>> filter) {
        var scans = new ArrayList<Map.Entry<PhysicalPlan, Attribute>>();
        trace(plan, column, scans);
        if (!scans.isEmpty()) {
            filter.get()
                    .ifPresent(keys ->
                            scans.forEach(scan -> byScan.computeIfAbsent(scan.getKey(), _ -> new ArrayList<>())
                                    .add(new Offer(join, scan.getValue(), keys))));
        }
    }

    /** Takes back a join's offers to scans that were not opened. */
    synchronized void withdraw(PhysicalPlan join) {
        byScan.values().removeIf(offers -> offers.removeIf(offer -> offer.join == join) && offers.isEmpty());
    }

    /** The filters for a scan of the given columns, the nearest join's first. */
    synchronized List<ScanFilter> of(PhysicalPlan scan, List<Attribute> columns) {
        return byScan.getOrDefault(scan, List.of()).reversed().stream()
                .map(offer -> offer.filter.on(columns, columns.indexOf(offer.column)))
                .toList();
    }

    private static void trace(PhysicalPlan plan, Attribute column, List<Map.Entry<PhysicalPlan, Attribute>> scans) {
        if (plan instanceof ScanExec || plan instanceof CteScanExec) {
            if (scans.stream()
                    .noneMatch(scan -> scan.getKey() == plan && scan.getValue().equals(column))) {
                scans.add(Map.entry(plan, column));
            }
        } else if (plan instanceof BuiltInExec operator) {
            operator.traceColumn(column, (child, source) -> trace(child, source, scans));
        }
    }
}
