package dev.graftsql.engine.session;

import dev.graftsql.Transaction;
import dev.graftsql.engine.analyzer.write.Writes;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.execution.QueryRun;
import dev.graftsql.engine.execution.memory.RowBuffer;
import dev.graftsql.engine.table.HeldRows;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.Command;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Writable;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.DataType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A transaction. An insert is analyzed and authorized as any other, but its query runs into a {@link HeldStore}, so its casts,
 * defaults and functions are computed once. The commit is one more write, of those rows.
 */
final class HeldInserts implements Transaction {
    private final Session session;
    private final @Nullable HeldInserts outer;
    private final HeldStore store;
    private final List<Supplier<Batch>> chunks = new ArrayList<>();
    private List<String> table = List.of();
    private StructType columns = StructType.of();
    private long count;
    private boolean ended;

    /** One within an outer transaction sees that one's rows, and its commit hands it its own. */
    HeldInserts(Session session, @Nullable HeldInserts outer) {
        this.session = session;
        this.outer = outer;
        store = outer == null ? new HeldStore() : outer.enter();
    }

    /** Keeps the rows readable, even past the transaction's end, until the caller leaves the store. */
    HeldStore enter() {
        if (!store.enter()) {
            throw endedError();
        }
        return store;
    }

    synchronized boolean isOpen() {
        return !ended;
    }

    synchronized boolean hasRows() {
        return count > 0 || (outer != null && outer.hasRows());
    }

    /** The rows of now, if they are for this table. */
    synchronized Optional<HeldRows> rowsFor(List<String> name) {
        checkOpen();
        Optional<HeldRows> earlier = outer == null ? Optional.empty() : outer.rowsFor(name);
        if (!name.equals(table)) {
            return earlier;
        }
        List<Supplier<Batch>> all =
                new ArrayList<>(earlier.map(HeldRows::chunks).orElse(List.of()));
        all.addAll(chunks);
        return Optional.of(new HeldRows(
                table, columns, all, count + earlier.map(HeldRows::count).orElse(0L)));
    }

    /** Whether it only adds rows to a table that has a name, by which later queries can find them. */
    static boolean canHold(Write write) {
        TableContext target = write.target().context();
        return write.request().mode() == WriteRequest.Mode.APPEND
                && write.request().addedColumns().isEmpty()
                && !target.name().isEmpty()
                && target.options().isEmpty();
    }

    /** Refuses a command that a rollback could not take back. One of a plugin that declares nothing may do anything. */
    static void admit(Command command, SessionContext context) {
        if (command instanceof Write write ? !canHold(write) : !leavesNothing(command, context)) {
            throw refusal(
                    "A transaction takes only queries, and INSERT INTO a table by its name and without options: Graft could not undo this statement.");
        }
    }

    private static boolean leavesNothing(Command command, SessionContext context) {
        List<Access> accesses = command.accesses(context);
        return !(command instanceof CacheCommands.CacheTable)
                && accesses.stream().noneMatch(access -> access.action().changesObject())
                && (command instanceof BuiltInCommand<?> own
                        ? !(own.needsAdmin() && own.commits(context))
                        : !accesses.isEmpty() && !command.commits(context));
    }

    /** Runs the query of an admitted write, and says how many rows it gave. If it fails, none of them is held. */
    long hold(Write write, StatementContext context) {
        checkTarget(write.target());

        List<DataType> types = write.child().schema().types();
        var buffer = new RowBuffer(types);
        List<Supplier<Batch>> made = new ArrayList<>();
        Runnable keep = () -> buffer.take().forEach(chunk -> made.add(store.keep(chunk, types, context.settings())));
        long rows = 0;
        try (TableWrite unbegun = write.target().write(write.request());
                QueryRun reader =
                        QueryExecution.ofAnalyzed(context, write.child()).start()) {
            UnaryOperator<Batch> asStored = unbegun.rehearse(reader.context());
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows += batch.size();
                buffer.add(asStored.apply(batch));
                if (buffer.bytes() > 0) {
                    keep.run();
                }
            }
        }
        keep.run();
        context.cancellation.committing(true);
        context.cancellation.check();
        add(write.target().context().name(), write.target().declaredSchema(), made, rows);
        return rows;
    }

    private synchronized void checkTarget(Writable target) {
        if (outer != null) {
            outer.checkTarget(target);
        }
        checkTable(target.context().name());
        if (count > 0) {
            HeldRows.checkColumns(columns, target);
        }
    }

    private synchronized void checkTable(List<String> name) {
        checkOpen();
        if (count > 0 && !name.equals(table)) {
            throw refusal(
                    "A transaction inserts into one table, since two cannot be committed together, and this one holds rows for "
                            + Identifiers.quote(table) + ".");
        }
    }

    private synchronized void add(List<String> name, StructType schema, List<Supplier<Batch>> more, long rows) {
        checkTable(name);
        if (rows > 0) {
            table = name;
            columns = schema;
            chunks.addAll(more);
            count += rows;
        }
    }

    @Override
    public void commit() {
        commit(recipe -> new StatementRun(session, "COMMIT", recipe, new Cancellation(), false, true));
    }

    /** {@code begin} makes the statement that writes the rows. */
    void commit(Function<PlanRecipe, StatementRun> begin) {
        HeldRows rows;
        synchronized (this) {
            checkOpen();
            ended = true;
            rows = new HeldRows(table, columns, List.copyOf(chunks), count);
            chunks.clear();
        }
        try {
            if (rows.count() > 0 && outer != null) {
                outer.add(rows.table(), rows.schema(), rows.chunks(), rows.count());
            } else if (rows.count() > 0) {
                begin.apply(new Commit(rows)).execute().close();
            }
        } finally {
            store.leave();
        }
    }

    /** The rows have been through the analyzer, and plugins' rules must not change them twice. */
    private record Commit(HeldRows rows) implements PlanRecipe {
        @Override
        public LogicalPlan build(StatementContext context) {
            context.checkRequiredPlugins();
            Write write = Writes.append(rows.table(), rows.relation(), context.tables());
            HeldRows.checkColumns(rows.schema(), write.target());
            return write;
        }

        @Override
        public boolean isAnalyzed() {
            return true;
        }

        @Override
        public @Nullable HeldInserts transaction(Session session) {
            return null;
        }
    }

    @Override
    public synchronized void close() {
        if (!ended) {
            ended = true;
            chunks.clear();
            store.leave();
        }
    }

    private synchronized void checkOpen() {
        if (ended) {
            throw endedError();
        }
    }

    private static GraftException endedError() {
        return new GraftException("INVALID_TRANSACTION_STATE", "The transaction has ended.").withSqlState("25000");
    }

    private static GraftException refusal(String reason) {
        // Not the usual 0A000, for which HikariCP closes the connection.
        return new GraftException("UNSUPPORTED_FEATURE.IN_TRANSACTION", reason + " Run it outside the transaction.")
                .withSqlState("25001");
    }
}
