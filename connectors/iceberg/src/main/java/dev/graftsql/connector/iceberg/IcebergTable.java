package dev.graftsql.connector.iceberg;

import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.format.FileSet;
import dev.graftsql.physical.Source;
import dev.graftsql.physical.Workers;
import dev.graftsql.source.ForwardingSource;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.source.TableSource;
import dev.graftsql.table.AsOf;
import dev.graftsql.table.ChangesFields;
import dev.graftsql.table.Compactable;
import dev.graftsql.table.OtherWrite;
import dev.graftsql.table.PartitionField;
import dev.graftsql.table.RenamesColumns;
import dev.graftsql.table.RowsChangeable;
import dev.graftsql.table.SelfDescribing;
import dev.graftsql.table.StreamSink;
import dev.graftsql.table.Streamable;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Versioned;
import dev.graftsql.table.Writable;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** A table as one statement has found it. Equal if the contexts are. */
final class IcebergTable
        implements ForwardingSource,
                RowsChangeable,
                ChangesFields,
                RenamesColumns,
                Compactable,
                Versioned,
                SelfDescribing,
                Streamable,
                StreamSink {
    /** With a stream's id, the property that has its last batch. A snapshot's summary would expire. */
    static final String LAST_BATCH = "graft.stream.";

    private static final int NEWEST_FORMAT = 3;

    /** Spark's options that choose other rows, which must not be passed over. */
    private static final List<String> REFUSED_OPTIONS = List.of(
            "snapshot-id",
            "as-of-timestamp",
            "tag",
            "start-snapshot-id",
            "end-snapshot-id",
            "start-timestamp",
            "end-timestamp");

    private final TableContext context;
    private final TableOperations operations;
    private final TableState state;
    private final StateRows rows;

    /** All that the statement's scans have asked for. A concurrent write to other rows commutes with its change. */
    private @Nullable Expression read;

    /** Set in planning, before any scan: only a change of rows needs to know what was read. */
    private volatile boolean changesRows;

    IcebergTable(TableContext context, TableOperations operations) {
        TableMetadata metadata = operations.current();
        requireKnown(metadata);
        for (String option : REFUSED_OPTIONS) {
            if (context.option(option).isPresent()) {
                throw GraftException.unsupported(
                        "the option " + option + " of an Iceberg table: use versionAsOf or timestampAsOf");
            }
        }
        this.context = context;
        this.operations = operations;
        this.state = TableState.ofBranch(
                metadata, (StorageIO) operations.io(), context.option("branch").orElse(SnapshotRef.MAIN_BRANCH));
        this.rows = new StateRows(context, state);
        if (metadata.propertyAsBoolean(TableProperties.WRITE_AUDIT_PUBLISH_ENABLED, false)
                && Stream.of("spark.wap.branch", "spark.wap.id")
                        .anyMatch(key -> context.session().settings().get(key).isPresent())) {
            throw GraftException.unsupported("spark.wap.branch and spark.wap.id: give the table the option branch");
        }
    }

    private static void requireKnown(TableMetadata metadata) {
        if (metadata.formatVersion() > NEWEST_FORMAT) {
            throw GraftException.unsupported("Iceberg's format version " + metadata.formatVersion());
        }
        if (metadata.properties().containsKey(TableProperties.ENCRYPTION_TABLE_KEY)) {
            throw GraftException.unsupported("encrypted Iceberg tables");
        }
    }

    TableState state() {
        return state;
    }

    TableOperations operations() {
        return operations;
    }

    /** The library's table, whose updates commit. Use it within {@link Library}. */
    Table changeable() {
        return new BaseTable(operations, state.io().folder().name(), _ -> {});
    }

    synchronized Expression rowsRead() {
        return read == null ? Expressions.alwaysTrue() : read;
    }

    @Override
    public TableSource rows() {
        return rows;
    }

    @Override
    public TableContext context() {
        return context;
    }

    @Override
    public Optional<String> version() {
        return Optional.of(state.metadata().uuid() + " " + state.metadata().lastUpdatedMillis() + " "
                + state.metadata().metadataFileLocation());
    }

    @Override
    public StructType declaredSchema() {
        return SqlTypes.declared(state.schema());
    }

    @Override
    public Source scan(ScanRequest request) {
        return () -> {
            if (changesRows) {
                noteRead(new Predicates(state.schema()).of(request));
            }
            return rows.scan(request).splits();
        };
    }

    private synchronized void noteRead(Expression filter) {
        read = read == null ? filter : Expressions.or(read, filter);
    }

    @Override
    public TableSource asOf(AsOf asked) {
        return new StateRows(context, Library.call(() -> state.at(asked)));
    }

    @Override
    public Optional<TableSource> metadataTable(String name) {
        return MetadataRows.of(this, name)
                .or(() -> state.metadata().refs().entrySet().stream()
                        .filter(ref ->
                                name.equalsIgnoreCase((ref.getValue().isTag() ? "tag_" : "branch_") + ref.getKey()))
                        .reduce((_, _) -> {
                            throw new GraftException(
                                    "AMBIGUOUS_REFERENCE", name + " has several spellings: use VERSION AS OF.");
                        })
                        .map(ref -> asOf(new AsOf.Version(ref.getKey()))));
    }

    @Override
    public List<StructField> rowId() {
        return List.of(
                new StructField(FileSet.FILE_COLUMN, AtomicType.STRING, false),
                new StructField(FileSet.POSITION_COLUMN, AtomicType.LONG, false));
    }

    @Override
    public TableWrite write(WriteRequest request) {
        if (request.mode() == WriteRequest.Mode.CHANGE_ROWS) {
            changesRows = true;
        }
        return new TableChange(this, request, Map.of());
    }

    @Override
    public OptionalLong lastBatch(UUID stream) {
        return Stream.ofNullable(state.metadata().properties().get(LAST_BATCH + stream))
                .mapToLong(Long::parseLong)
                .findAny();
    }

    @Override
    public Writable inBatch(UUID stream, long batch) {
        return new OtherWrite(
                this, request -> new TableChange(this, request, Map.of(LAST_BATCH + stream, Long.toString(batch))));
    }

    @Override
    public String firstOffset(Map<String, String> options) {
        return new AppendedRows(state, options).first();
    }

    @Override
    public String latestOffset(String from, Map<String, String> options) {
        return new AppendedRows(state, options).latest();
    }

    @Override
    public String nextOffset(String from, String latest, Map<String, String> options) {
        return new AppendedRows(state, options).next(from, latest);
    }

    @Override
    public TableSource between(String from, String to, Map<String, String> options) {
        return new AppendedRows(state, options).between(from, to);
    }

    @Override
    public Compaction compact(Workers workers) {
        return new SmallFiles(this).merge(workers);
    }

    @Override
    public void changeFields(List<FieldChange> changes) {
        Library.run(() -> new SchemaChange(changeable().updateSchema(), this)
                .apply(changes)
                .commit());
    }

    @Override
    public void renameColumn(List<String> path, String newName) {
        Library.run(() -> changeable()
                .updateSchema()
                .renameColumn(String.join(".", path), newName)
                .commit());
    }

    @Override
    public List<PartitionField> partitioning() {
        return Partitioning.of(state.metadata().spec());
    }

    @Override
    public Map<String, String> properties() {
        Map<String, String> properties = new TreeMap<>(state.metadata().properties());
        properties.put(
                TableProperties.FORMAT_VERSION,
                Integer.toString(state.metadata().formatVersion()));
        return properties;
    }

    @Override
    public void changeProperties(Map<String, String> set, Collection<String> unset) {
        checkProperties(set, context.session());
        Library.run(() -> {
            UpdateProperties update = changeable().updateProperties();
            set.forEach(update::set);
            unset.forEach(update::remove);
            update.commit();
        });
    }

    /** Refuses what would make the table one that Graft cannot use, or lead a later writer to a place of the user's choice. */
    static void checkProperties(Map<String, String> properties, SessionContext session) {
        properties.forEach((key, value) -> {
            if (key.matches("write\\..*\\.path") && !session.isAdmin()) {
                throw new GraftException("INSUFFICIENT_PRIVILEGES", "Only an admin may set " + key + ".");
            }
            if (key.equals(TableProperties.FORMAT_VERSION) && !value.matches("[1-" + NEWEST_FORMAT + "]")) {
                throw GraftException.unsupported("Iceberg's format version " + value);
            }
            if (Set.of(
                            TableProperties.ENCRYPTION_TABLE_KEY,
                            TableProperties.WRITE_LOCATION_PROVIDER_IMPL,
                            RecordStore.POINTER)
                    .contains(key)) {
                throw GraftException.unsupported("setting " + key + " of an Iceberg table");
            }
        });
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IcebergTable that && context.equals(that.context);
    }

    @Override
    public int hashCode() {
        return context.hashCode();
    }
}
