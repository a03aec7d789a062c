package dev.graftsql.engine.session.cache;

import dev.graftsql.expression.Attribute;
import dev.graftsql.expression.SubqueryExpression;
import dev.graftsql.physical.BatchReader;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.SubqueryAlias;
import dev.graftsql.plan.View;
import dev.graftsql.table.TableHandle;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts cached rows in place of the parts of one statement's analyzed plan that made them, and reads those missing. */
public final class CacheLookup {
    private final TableCache cache;
    private final TableCache.Reader reader;
    private final long session;
    private final long versionAtStart;
    private final String writeStamp;
    private final Function<LogicalPlan, BatchReader> run;
    private final Consumer<String> warnings;
    private final Map<TableCache.Slot, TableCache.Entry> entries;

    /** {@code run} runs a plan without looking at the cache. */
    public CacheLookup(
            TableCache cache,
            TableCache.Reader reader,
            long session,
            long versionAtStart,
            String writeStamp,
            Function<LogicalPlan, BatchReader> run,
            Consumer<String> warnings) {
        this.cache = cache;
        this.reader = reader;
        this.session = session;
        this.versionAtStart = versionAtStart;
        this.writeStamp = writeStamp;
        this.run = run;
        this.warnings = warnings;
        this.entries = cache.entriesOf(reader);
    }

    /** With {@code fill}, the rows of a marked table or view that are missing are read now. */
    public LogicalPlan substitute(LogicalPlan node, boolean fill) {
        if (node instanceof Barrier) {
            // Filling the cache with the raw rows would read them with no barrier over their errors.
            return node;
        }
        if (node instanceof SubqueryAlias) {
            return inParts(node, fill);
        }
        TableCache.Mark mark = TableCache.markOf(node, session);
        TableCache.Entry entry = cache.isMarked(mark)
                ? entryOfMarked(node, new TableCache.Slot(mark, reader), fill)
                : entryOfEqual(node);
        List<Batch> batches = entry == null ? null : entry.batches();
        return batches == null ? inParts(node, fill) : relation(node, batches);
    }

    private LogicalPlan inParts(LogicalPlan node, boolean fill) {
        return node.mapChildren(child -> substitute(child, fill))
                .transformExpressionsUp(
                        SubqueryExpression.class, subquery -> subquery.withPlan(substitute(subquery.plan(), fill)));
    }

    private TableCache.@Nullable Entry entryOfMarked(LogicalPlan node, TableCache.Slot slot, boolean fill) {
        LogicalPlan shape = PlanShape.of(node);
        TableCache.Entry entry = entries.get(slot);
        if (entry != null && entry.shape().equals(shape) && entry.versions().equals(versions(node))) {
            cache.touch(slot);
            return entry;
        }
        if (!fill) {
            return null;
        }
        entry = read(node, shape);
        entries.put(slot, entry);
        cache.store(slot, entry, versionAtStart);
        return entry;
    }

    /** A query that computes what a cached view does, without naming it. */
    private TableCache.@Nullable Entry entryOfEqual(LogicalPlan node) {
        LogicalPlan core = PlanShape.unwrapped(node);
        if (core instanceof Barrier) {
            return null;
        }
        for (Map.Entry<TableCache.Slot, TableCache.Entry> candidate : entries.entrySet()) {
            TableCache.Entry entry = candidate.getValue();
            if (entry.shape().getClass() == core.getClass()
                    && entry.readsOnlyTables()
                    && node.isDeterministic()
                    && node.outerReferences().isEmpty()
                    && entry.shape().equals(PlanShape.of(node))
                    && entry.versions().equals(versions(node))) {
                cache.touch(candidate.getKey());
                return entry;
            }
        }
        return null;
    }

    /** What cannot tell its own version is taken to change with every write that no version shows. */
    private List<String> versions(LogicalPlan node) {
        return node.collectWithSubqueries(Relation.class).stream()
                .map(relation -> relation.source() instanceof TableHandle table
                        ? table.version().orElse(writeStamp)
                        : writeStamp)
                .toList();
    }

    private TableCache.Entry read(LogicalPlan node, LogicalPlan shape) {
        List<String> versions = versions(node);
        List<LogicalPlan> inputs = new ArrayList<>(node.collectWithSubqueries(Relation.class));
        inputs.addAll(node.collectWithSubqueries(View.class));
        List<Batch> batches = new ArrayList<>();
        long bytes = 0;
        try (BatchReader rows = run.apply(inParts(node, true))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                bytes += batch.retainedBytes();
                if (bytes > cache.limit()) {
                    warnings.accept(String.join(".", TableCache.nameOf(node))
                            + " is larger than graft.cache.limit, so it is read anew each time.");
                    return new TableCache.Entry(shape, inputs, versions, null, 0);
                }
                batches.add(batch);
            }
        }
        return new TableCache.Entry(shape, inputs, versions, List.copyOf(batches), bytes);
    }

    /** The columns keep their ids. A source's names must differ, which those of a view need not. */
    private static LogicalPlan relation(LogicalPlan node, List<Batch> batches) {
        List<Attribute> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Attribute column : node.output()) {
            String name = column.name();
            while (!names.add(name)) {
                name += "_";
            }
            columns.add(column.withName(name));
        }
        return new Relation(TableCache.nameOf(node), new CachedSource(Attribute.schemaOf(columns), batches), columns);
    }
}
