package dev.graftsql.connector.delta.write;

import dev.graftsql.connector.delta.log.Action;
import dev.graftsql.connector.delta.log.DeltaErrors;
import dev.graftsql.connector.delta.log.Fields;
import dev.graftsql.connector.delta.log.FileEntry;
import dev.graftsql.connector.delta.log.Json;
import dev.graftsql.connector.delta.log.Metadata;
import dev.graftsql.connector.delta.log.Snapshot;
import dev.graftsql.connector.delta.log.Transaction;
import dev.graftsql.connector.delta.read.SnapshotRows;
import dev.graftsql.error.GraftException;
import dev.graftsql.format.FileAccess;
import dev.graftsql.physical.BatchConsumer;
import dev.graftsql.physical.ExecutionContext;
import dev.graftsql.physical.Sink;
import dev.graftsql.table.RowOrder;
import dev.graftsql.table.RowsChangeable;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.value.Values;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One statement's rows, as one commit. */
public final class DeltaWrite implements TableWrite {
    private final SnapshotRows rows;
    private final Snapshot base;
    private final TableContext context;
    private final WriteRequest request;
    private final @Nullable Creation creation;
    private final Metadata metadata;
    private final Transaction transaction;
    private final RowRules rules;
    private final RowRemoval removal;
    private final LongAdder written = new LongAdder();
    private @Nullable NewFiles files;

    /** With a creation, the rows are those of the table that was there before, if any. */
    public DeltaWrite(SnapshotRows rows, WriteRequest request, @Nullable Creation creation) {
        this.rows = rows;
        this.base = rows.snapshot();
        this.context = rows.log().context();
        this.request = request;
        this.creation = creation;
        this.removal = new RowRemoval(rows);
        this.transaction = new Transaction(rows.log(), base, operation());
        if (creation != null) {
            metadata = creation.metadata();
            creation.describe(transaction);
        } else if (request.addedColumns().isEmpty()) {
            metadata = base.metadata();
        } else {
            metadata = new Alteration(base, context.session()).adding(request.addedColumns());
            transaction.define(metadata);
        }
        this.rules = new RowRules(metadata, context.session());
        check();
    }

    private String operation() {
        if (creation != null && !(context.name().isEmpty() && context.replaced().isEmpty())) {
            return request.mode() == WriteRequest.Mode.REPLACE
                    ? "CREATE OR REPLACE TABLE AS SELECT"
                    : "CREATE TABLE AS SELECT";
        }
        return changesRows() ? "MERGE" : "WRITE";
    }

    /** Makes it a stream's batch, which the same commit records. */
    public DeltaWrite inBatch(UUID stream, long batch) {
        note(stream.toString(), batch);
        transaction.rename("STREAMING UPDATE");
        return this;
    }

    private void note(String application, long version) {
        transaction.add(new Action(
                Action.TRANSACTION,
                Json.EMPTY
                        .with("appId", application)
                        .with("version", version)
                        .with("lastUpdated", System.currentTimeMillis())));
    }

    private boolean changesRows() {
        return request.mode() == WriteRequest.Mode.CHANGE_ROWS;
    }

    private void check() {
        if (context.option("replaceWhere").isPresent()) {
            throw DeltaErrors.unsupported("the option replaceWhere here. Use INSERT INTO ... REPLACE WHERE");
        }
        if (context.option("txnAppId").isPresent() != transactionVersion().isPresent()) {
            throw new GraftException(
                    "INVALID_OPTIONS.INVALID_VALUE", "The option txnAppId goes with a whole number in txnVersion.");
        }
        rules.requireUnderstood();
        FileAccess access = context.files();
        access.format("parquet").checkWritable(metadata.fileSchema(), access.options(Map.of()));
    }

    private Optional<Long> transactionVersion() {
        return context.option("txnVersion")
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::valueOf);
    }

    @Override
    public RowOrder order() {
        List<String> partitioning = metadata.partitionColumns();
        return partitioning.isEmpty() ? RowOrder.OF_QUERY : RowOrder.clusteredBy(partitioning);
    }

    @Override
    public boolean isNeeded() {
        if (request.ifAbsent()
                && (creation != null
                        ? base.exists()
                        : base.files().values().stream().anyMatch(this::hasConstants))) {
            return false;
        }
        return context.option("txnAppId")
                .map(base.transactions()::get)
                .filter(last -> last.number("version") >= transactionVersion().orElseThrow())
                .isEmpty();
    }

    @Override
    public UnaryOperator<Batch> rehearse(ExecutionContext execution) {
        return rules.compile(execution).get();
    }

    @Override
    public Sink begin(ExecutionContext execution) {
        if (creation != null) {
            creation.begin(request.mode() != WriteRequest.Mode.CREATE);
        }
        NewFiles made = new NewFiles(rows.log(), transaction, execution.workers());
        files = made;
        Supplier<UnaryOperator<Batch>> checks = rules.compile(execution);
        return () -> new RowSink(made, checks.get());
    }

    /** One thread's share of the rows. */
    private final class RowSink implements BatchConsumer {
        private final UnaryOperator<Batch> check;
        private final PartitionWriter data;
        private final @Nullable PartitionWriter feed;
        private final boolean mixed = rules.generatesPartitions();

        RowSink(NewFiles made, UnaryOperator<Batch> check) {
            this.check = check;
            this.data = new PartitionWriter(made, metadata, PartitionWriter.Purpose.NEW_ROWS);
            this.feed = changesRows() && metadata.isOn(Metadata.CHANGE_FEED)
                    ? new PartitionWriter(made, metadata, PartitionWriter.Purpose.CHANGES)
                    : null;
        }

        @Override
        public void accept(Batch given) {
            int width = metadata.stored().size();
            if (changesRows()) {
                removal.note(given, width);
            }
            Batch batch =
                    changesRows() ? Batches.where(given, row -> !is(RowsChangeable.Change.DELETE, given, row)) : given;
            if (batch.size() == 0) {
                return;
            }
            if (written.sum() == 0 && Fields.any(metadata.stored(), Fields::isIdentity)) {
                throw DeltaErrors.unsupported("new rows from Graft, since it has identityColumns");
            }
            Batch checked = check.apply(Batches.firstColumns(batch, width));
            write(data, checked);
            written.add(batch.size());
            if (feed != null) {
                write(
                        feed,
                        RowRemoval.withChangeType(
                                checked,
                                row -> is(RowsChangeable.Change.INSERT, batch, row) ? "insert" : "update_postimage"));
            }
        }

        private static boolean is(RowsChangeable.Change change, Batch changes, int row) {
            return changes.column(changes.width() - 1).getLong(row) == change.ordinal();
        }

        private void write(PartitionWriter writer, Batch batch) {
            if (mixed) {
                writer.writeMixed(batch);
            } else {
                writer.writeClustered(batch);
            }
        }

        @Override
        public void finish() {
            data.finish();
            if (feed != null) {
                feed.finish();
            }
        }
    }

    @Override
    public void complete() {
        NewFiles made = Objects.requireNonNull(files);
        if (rows.wasScanned() || changesRows()) {
            transaction.reads(_ -> true);
        }
        switch (request.mode()) {
            case CREATE, APPEND -> transaction.parameter("mode", "Append");
            case REPLACE, OVERWRITE -> replace(this::hasConstants);
            case OVERWRITE_PARTITIONS -> {
                Set<List<@Nullable Object>> filled = made.actions().stream()
                        .map(added -> rows.partitionOf(new FileEntry(added.body())))
                        .collect(Collectors.toSet());
                replace(file -> filled.contains(rows.partitionOf(file)));
            }
            case CHANGE_ROWS -> transaction.rename(removal.apply(transaction, made, written.sum()));
        }
        if (request.ifAbsent()) {
            transaction.reads(this::hasConstants);
        }
        List<Action> actions = made.actions();
        actions.forEach(transaction::add);
        context.option("txnAppId")
                .ifPresent(application -> note(application, transactionVersion().orElseThrow()));
        transaction
                .metric("numOutputRows", written.sum())
                .metric(
                        "numFiles",
                        actions.stream().filter(action -> action.is(Action.ADD)).count());
    }

    private void replace(Predicate<FileEntry> replaced) {
        transaction.parameter("mode", "Overwrite").reads(replaced);
        base.files().values().stream().filter(replaced).forEach(file -> transaction.add(file.removal(true)));
    }

    /** Whether a file is in the partitions that a PARTITION clause names. */
    private boolean hasConstants(FileEntry file) {
        return request.constants().entrySet().stream()
                .allMatch(constant -> Values.compare(
                                rows.partitionOf(file)
                                        .get(rows.partitionColumns().indexOf(constant.getKey())),
                                constant.getValue().value())
                        == 0);
    }

    @Override
    public void commit() {
        if (creation == null) {
            transaction.commit();
        } else {
            creation.commit(transaction);
        }
    }

    @Override
    public void close() {
        if (files != null) {
            files.close();
            if (creation != null) {
                creation.end(transaction);
            }
        }
    }
}
