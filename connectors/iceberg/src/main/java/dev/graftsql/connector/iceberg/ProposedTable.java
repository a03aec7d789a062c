package dev.graftsql.connector.iceberg;

import dev.graftsql.catalog.Buckets;
import dev.graftsql.error.GraftException;
import dev.graftsql.physical.Source;
import dev.graftsql.setting.Secrets;
import dev.graftsql.source.ScanRequest;
import dev.graftsql.table.OtherWrite;
import dev.graftsql.table.PartitionField;
import dev.graftsql.table.StreamSink;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.TableWrite;
import dev.graftsql.table.Writable;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;

/** A table that a statement defines, before anything of it is stored. */
record ProposedTable(TableContext context, Store store, Schema columns, PartitionSpec spec) implements StreamSink {
    static ProposedTable of(TableContext context, Store store) {
        dev.graftsql.catalog.Table table = context.table();
        if (table.schema().size() == 0) {
            throw new GraftException(
                    "UNABLE_TO_INFER_SCHEMA", "A new Iceberg table needs a list of columns, or a query.");
        }
        IcebergTable.checkProperties(table.properties(), context.session());
        IcebergTable.checkProperties(table.options(), context.session());
        List<PartitionField> partitioning = new ArrayList<>(context.partitioning());
        Buckets buckets = table.buckets();
        if (buckets != null) {
            if (buckets.columns().size() > 1 || !buckets.sortColumns().isEmpty()) {
                throw GraftException.unsupported(
                        "an Iceberg table with sorted buckets, or with buckets of several columns");
            }
            partitioning.add(new PartitionField("bucket", buckets.columns(), List.of(buckets.count())));
        }
        return Library.call(() -> {
            Schema columns = new IcebergTypes(context.session()).schema(table.schema());
            return new ProposedTable(context, store, columns, Partitioning.spec(columns, partitioning));
        });
    }

    @Override
    public StructType schema() {
        return context.table().schema();
    }

    @Override
    public String description() {
        return IcebergProvider.NAME;
    }

    @Override
    public Source scan(ScanRequest request) {
        return List::of;
    }

    void create() {
        Library.run(() -> start(context.replaced().isPresent()).commitTransaction());
    }

    @Override
    public OptionalLong lastBatch(UUID stream) {
        return OptionalLong.empty();
    }

    @Override
    public Writable inBatch(UUID stream, long batch) {
        return new OtherWrite(
                this, request -> write(request, Map.of(IcebergTable.LAST_BATCH + stream, Long.toString(batch))));
    }

    @Override
    public TableWrite write(WriteRequest request) {
        return write(request, Map.of());
    }

    private TableWrite write(WriteRequest request, Map<String, String> properties) {
        // A save to a path does not know whether a table is there.
        boolean exists = context.name().isEmpty()
                ? Library.call(store::exists)
                : context.replaced().isPresent();
        if (exists && request.mode() != WriteRequest.Mode.CREATE && request.mode() != WriteRequest.Mode.REPLACE) {
            throw TableWrite.conflict(context.name());
        }
        return new FirstRows(
                this, exists && request.mode() == WriteRequest.Mode.REPLACE, request.ifAbsent(), properties);
    }

    /** Within {@link Library}. */
    Transaction start(boolean replacing) {
        dev.graftsql.catalog.Table table = context.table();
        Map<String, String> properties = new HashMap<>(table.options());
        // Every reader of the table sees its properties, in all the metadata files that ever had them.
        properties.entrySet().removeIf(option -> Secrets.isSecret(option.getKey(), option.getValue()));
        properties.putAll(table.properties());
        Optional.ofNullable(table.comment()).ifPresent(comment -> properties.put("comment", comment));
        if (!replacing) {
            // The library would choose Zstandard, which takes longer to read.
            properties.putIfAbsent(TableProperties.PARQUET_COMPRESSION, "snappy");
        }
        Store.Definition definition = new Store.Definition(columns, spec, properties);
        Transaction transaction = replacing ? store.replace(definition) : store.create(definition);
        int version = ((BaseTransaction) transaction).currentMetadata().formatVersion();
        columns.columns().forEach(column -> SchemaChange.requireDefaults(column, version));
        return transaction;
    }
}
