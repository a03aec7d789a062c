package dev.graftsql.engine.session.cache;

import dev.graftsql.engine.table.BatchSource;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts cached rows in place of the parts of one statement's analyzed plan that made them, and reads those missing. */
public final class CacheLookup {
    private final TableCache cache;
    private final TableCache.Reader reader;
    private final long session;
    private final long versionAtStart;
    private final String writeStamp;
    private final Set<Long> frames;
    private final Function<LogicalPlan, BatchReader> run;
    private final Consumer<String> warnings;
    private final Map<TableCache.Slot, TableCache.Entry> entries;

    /** The frames are the cached DataFrames that the statement is made from. {@code run} runs a plan without looking at the cache. */
    public CacheLookup(
            TableCache cache,
            TableCache.Reader reader,
            long session,
            long versionAtStart,
            String writeStamp,
            Set<Long> frames,
            Function<LogicalPlan, BatchReader> run,
            Consumer<String> warnings) {
        this.cache = cache;
        this.reader = reader;
        this.session = session;
        this.versionAtStart = versionAtStart;
        this.writeStamp = writeStamp;
        this.frames = frames;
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
        return batches == null
                ? inParts(node, fill)
                : BatchSource.relation(TableCache.nameOf(node), node.output(), batches);
    }

    /** Reads the rows of a cached DataFrame if they are missing. They then serve each part of a plan that computes the same. */
    public void fill(long frame, LogicalPlan analyzed) {
        if (!(PlanShape.unwrapped(analyzed) instanceof Barrier)) {
            entryOfMarked(analyzed, new TableCache.Slot(TableCache.markOf(frame, session), reader), true);
        }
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
            TableCache.Mark mark = candidate.getKey().mark();
            boolean ownFrame = mark.frame() != null && mark.session() == session;
            if (entry.kind() == core.getClass()
                    && (ownFrame || (mark.frame() == null && entry.readsOnlyTables()))
                    && (node.isDeterministic() || (ownFrame && frames.contains(mark.frame())))
                    && node.outerReferences().isEmpty()
                    && entry.shape().equals(PlanShape.of(node))
                    && entry.versions().equals(versions(node))) {
                cache.touch(candidate.getKey());
                return entry;
            }
        }
        return null;
    }

    /**
     * The state of all that a plan reads. What cannot tell its own version is taken to change with every write that no version
     * shows.
     */
    private List<String> versions(LogicalPlan node) {
        Stream<String> ofTables = node.collectWithSubqueries(Relation.class).stream()
                .filter(relation -> !(relation.source() instanceof BatchSource))
                .map(relation -> relation.source()
                        .version()
                        .orElseGet(() -> relation.source() instanceof TableHandle
                                ? writeStamp
                                : writeStamp + listing(relation)));
        return Stream.concat(ofTables, StatementValues.in(node).stream()).toList();
    }

    /** A plugin's source may tell its files, and no version. */
    private static String listing(Relation relation) {
        return relation.source().files().stream()
                .flatMap(found -> found.statuses().stream())
                .map(file -> file.location() + " " + file.size() + " " + file.modified())
                .collect(Collectors.joining());
    }

    private TableCache.Entry read(LogicalPlan node, LogicalPlan shape) {
        List<String> versions = versions(node);
        List<LogicalPlan> inputs = new ArrayList<>(node.collectWithSubqueries(Relation.class));
        inputs.addAll(node.collectWithSubqueries(View.class));
        Class<?> kind =
                TableCache.nameOf(node).isEmpty() ? PlanShape.unwrapped(node).getClass() : shape.getClass();
        List<Batch> batches = new ArrayList<>();
        long bytes = 0;
        try (BatchReader rows = run.apply(inParts(node, true))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                bytes += batch.retainedBytes();
                if (bytes > cache.limit()) {
                    warnings.accept(String.join(".", nameOf(node))
                            + " is larger than graft.cache.limit, so it is read anew each time.");
                    return new TableCache.Entry(shape, kind, inputs, versions, null, 0);
                }
                batches.add(batch);
            }
        }
        return new TableCache.Entry(shape, kind, inputs, versions, List.copyOf(batches), bytes);
    }

    private static List<String> nameOf(LogicalPlan node) {
        return TableCache.nameOf(node).isEmpty() ? List.of("A cached DataFrame") : TableCache.nameOf(node);
    }
}
