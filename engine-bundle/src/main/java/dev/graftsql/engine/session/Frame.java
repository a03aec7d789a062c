package dev.graftsql.engine.session;

import dev.graftsql.DataFrame;
import dev.graftsql.DataFrameWriter;
import dev.graftsql.QueryPlans;
import dev.graftsql.QueryResult;
import dev.graftsql.engine.session.cache.PlanShape;
import dev.graftsql.engine.session.cache.TableCache;
import dev.graftsql.engine.session.history.PlanText;
import dev.graftsql.engine.syntax.SessionStatement;
import dev.graftsql.engine.syntax.statement.UnboundCommand;
import dev.graftsql.engine.syntax.statement.ViewQuery;
import dev.graftsql.engine.syntax.statement.ViewStatement;
import dev.graftsql.engine.table.stream.StreamInput;
import dev.graftsql.error.GraftException;
import dev.graftsql.plan.Barrier;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Relation;
import dev.graftsql.plan.UnresolvedRelation;
import dev.graftsql.storage.Location;
import dev.graftsql.unresolved.FrameMark;
import dev.graftsql.unresolved.LocalBatches;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A DataFrame: an unresolved plan, which each action parses and analyzes anew. */
final class Frame implements DataFrame {
    private final Session session;
    private final FrameMark plan;

    Frame(Session session, LogicalPlan plan) {
        this.session = session;
        this.plan = plan instanceof FrameMark mark ? mark : new FrameMark(plan);
    }

    @Override
    public Session session() {
        return session;
    }

    @Override
    public FrameMark plan() {
        return plan;
    }

    @Override
    public DataFrame cache() {
        List<String> table = wholeTable();
        if (!table.isEmpty()) {
            run("CacheTable", _ -> new SessionStatement(new SessionStatement.Cache(table, true)));
        } else {
            session.shared.cache.mark(plan.id(), session.id);
        }
        return this;
    }

    @Override
    public DataFrame unpersist() {
        List<String> table = wholeTable();
        if (!table.isEmpty()) {
            run("UncacheTable", _ -> new SessionStatement(new SessionStatement.Uncache(table, true)));
        } else {
            session.shared.cache.unmark(plan.id(), session.id);
        }
        return this;
    }

    @Override
    public boolean isCached() {
        TableCache cache = session.shared.cache;
        if (wholeTable().isEmpty()) {
            return cache.isMarked(plan.id(), session.id);
        }
        return session.prepare(plan)
                .analyzed((table, context) -> cache.isMarked(table, session.id)
                        || FramePlans.framesOfViews(context).stream()
                                .anyMatch(frame -> cache.isMarked(frame.id(), session.id)));
    }

    /** The name of the table or view that this DataFrame is, under which it is cached; else empty. */
    private List<String> wholeTable() {
        LogicalPlan node = plan;
        while (node instanceof FrameMark mark) {
            node = mark.child();
        }
        return node instanceof UnresolvedRelation table && table.options().isEmpty() ? table.nameParts() : List.of();
    }

    @Override
    public DataFrame localCheckpoint() {
        List<Batch> batches = new ArrayList<>();
        long bytes = 0;
        try (QueryResult result = prepare().execute()) {
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                batches.add(batch);
                bytes += batch.retainedBytes();
                if (bytes > session.shared.cache.limit()) {
                    throw new GraftException(
                            "MEMORY_LIMIT_EXCEEDED",
                            "A checkpoint is kept in memory, and this one is larger than graft.cache.limit. Write it to a table.");
                }
            }
            return new Frame(session, new LocalBatches(result.schema(), batches));
        }
    }

    @Override
    public boolean isStreaming() {
        return analyzed(StreamInput::isIn);
    }

    @Override
    public List<String> inputFiles() {
        return analyzed(query -> {
            Set<String> files = new LinkedHashSet<>();
            addFiles(query, files);
            return List.copyOf(files);
        });
    }

    @Override
    public boolean sameSemantics(DataFrame other) {
        return other instanceof Frame frame && analyzed(PlanShape::of).equals(frame.analyzed(PlanShape::of));
    }

    @Override
    public int semanticHash() {
        return analyzed(PlanShape::of).hashCode();
    }

    @Override
    public String explainText(boolean extended) {
        QueryPlans plans = prepare().explain();
        return extended ? PlanText.extended(plans) : PlanText.physical(plans);
    }

    @Override
    public DataFrameWriter write() {
        return new FrameWriter(this);
    }

    @Override
    public void createTempView(String name) {
        createView(name, false, false);
    }

    @Override
    public void createOrReplaceTempView(String name) {
        createView(name, false, true);
    }

    @Override
    public void createGlobalTempView(String name) {
        createView(name, true, false);
    }

    @Override
    public void createOrReplaceGlobalTempView(String name) {
        createView(name, true, true);
    }

    private void createView(String name, boolean global, boolean replace) {
        PlanRecipe command = context -> new UnboundCommand(new ViewStatement.CreateTemporaryView(
                context.parser().parseIdentifier(name),
                global,
                replace,
                new ViewQuery(null, FramePlans.parsedAsView(plan, context), List.of())));
        run("CreateTemporaryView " + name, command);
    }

    private void run(String step, PlanRecipe command) {
        Statement.ofRecipe(session, FramePlans.describe(plan) + " | " + step, command)
                .execute()
                .close();
    }

    private <T> T analyzed(Function<LogicalPlan, T> look) {
        return session.prepare(plan).analyzed((query, _) -> look.apply(query));
    }

    private static String uriOf(Location file) {
        return file.isLocal() ? file.toPath().toUri().toString() : file.toString();
    }

    private void addFiles(LogicalPlan node, Set<String> files) {
        if (node instanceof Relation relation) {
            relation.source()
                    .files()
                    .ifPresent(found -> found.statuses().forEach(file -> files.add(uriOf(file.location()))));
        }
        if (!(node instanceof Barrier) || session.isAdmin()) {
            node.children().forEach(child -> addFiles(child, files));
            node.subqueries().forEach(subquery -> addFiles(subquery.plan(), files));
        }
    }
}
