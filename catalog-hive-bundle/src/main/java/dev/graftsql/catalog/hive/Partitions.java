package dev.graftsql.catalog.hive;

import dev.graftsql.catalog.CatalogObject;
import dev.graftsql.catalog.HiveStorage;
import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.catalog.Partition;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.DropPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.RequestPartsSpec;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.jspecify.annotations.Nullable;

/** Partitions. They are listed by name and fetched in batches, since one huge reply can bring a server down. */
record Partitions(Metastore metastore) implements ObjectStore {
    private static final int BATCH = 300;
    private static final Pattern ESCAPED = Pattern.compile("%(\\p{XDigit}{2})");
    private static final Pattern SPECIAL = Pattern.compile("[\\x00-\\x1F\\x7F\"#%'*/:=?\\\\{\\[\\]^]");

    @Override
    public List<ObjectKey> list(@Nullable ObjectKey parent) {
        ObjectKey table = Objects.requireNonNull(parent);
        // Asked for a missing table's partitions, Hive 2 breaks the connection.
        if (Tables.fetch(metastore, table).isEmpty()) {
            return List.of();
        }
        return metastore
                .find(client -> client.get_partition_names(table.database(), table.name(), (short) -1))
                .orElse(List.of())
                .stream()
                .map(name -> ObjectKey.partition(
                        table.database(),
                        table.name(),
                        Stream.of(name.split("/"))
                                .map(part -> unescape(part.substring(part.indexOf('=') + 1)))
                                .toList()))
                .toList();
    }

    @Override
    public List<CatalogObject> read(List<ObjectKey> keys) {
        var table = Tables.fetch(
                        metastore, Objects.requireNonNull(keys.getFirst().parent()))
                .orElse(null);
        if (table == null) {
            return List.of();
        }
        var found = new ArrayList<CatalogObject>();
        for (List<ObjectKey> batch : batches(keys)) {
            metastore
                    .find(client -> client.get_partitions_by_names(
                            table.getDbName(), table.getTableName(), names(batch, table.getPartitionKeys())))
                    .ifPresent(records -> records.forEach(record -> found.add(partitionOf(record, table))));
        }
        return found;
    }

    @Override
    public void create(List<CatalogObject> objects) {
        var table = tableOf(objects.getFirst().key());
        for (List<CatalogObject> batch : batches(objects)) {
            metastore.write(client -> client.add_partitions(batch.stream()
                    .map(partition -> describe((Partition) partition, table))
                    .toList()));
        }
    }

    @Override
    public void replace(CatalogObject before, CatalogObject after) {
        var table = tableOf(after.key());
        var record = metastore.read(
                client -> client.get_partition(table.getDbName(), table.getTableName(), ((Partition) before).values()));
        alter(record, (Partition) before, (Partition) after, table);
        if (before.key().equals(after.key())) {
            metastore.write(client -> client.alter_partition(table.getDbName(), table.getTableName(), record));
        } else {
            // The server's own rename would move the folder.
            metastore.write(client -> client.add_partitions(List.of(record)));
            drop(List.of(before.key()));
        }
    }

    @Override
    public void drop(List<ObjectKey> keys) {
        var table = tableOf(keys.getFirst());
        for (List<ObjectKey> batch : batches(keys)) {
            var request = new DropPartitionsRequest(
                    table.getDbName(),
                    table.getTableName(),
                    RequestPartsSpec.names(names(batch, table.getPartitionKeys())));
            request.setDeleteData(false);
            request.setNeedResult(false);
            metastore.write(client -> client.drop_partitions_req(request));
        }
    }

    private org.apache.hadoop.hive.metastore.api.Table tableOf(ObjectKey partition) {
        return Tables.require(metastore, Objects.requireNonNull(partition.parent()));
    }

    private static Partition partitionOf(
            org.apache.hadoop.hive.metastore.api.Partition record, org.apache.hadoop.hive.metastore.api.Table table) {
        StorageDescriptor storage = record.getSd();
        Partition partition = Partition.of(
                        table.getDbName(),
                        table.getTableName(),
                        record.getValues(),
                        TableReader.text(storage.getLocation()))
                .withStatistics(TableReader.statistics(new Parameters(record.getParameters()), false));
        if (table.getParameters().containsKey(TableKeys.PROVIDER)) {
            return partition;
        }
        HiveStorage classes = TableReader.classesOf(storage);
        Map<String, String> options = TableReader.optionsOf(storage).map();
        return partition
                .withHiveStorage(classes.equals(TableReader.classesOf(table.getSd())) ? null : classes)
                .withOptions(options.equals(TableReader.optionsOf(table.getSd()).map()) ? Map.of() : options);
    }

    private static org.apache.hadoop.hive.metastore.api.Partition describe(
            Partition partition, org.apache.hadoop.hive.metastore.api.Table table) {
        var storage = new StorageDescriptor(table.getSd());
        storage.setLocation(partition.location());
        TableWriter.setClasses(
                storage,
                Objects.requireNonNullElse(partition.hiveStorage(), TableReader.classesOf(storage)),
                partition.options().isEmpty() ? TableReader.optionsOf(storage).map() : partition.options());
        var parameters = new Parameters(null);
        SparkStatistics.put(parameters, partition.statistics());
        return new org.apache.hadoop.hive.metastore.api.Partition(
                partition.values(), table.getDbName(), table.getTableName(), 0, 0, storage, parameters.map());
    }

    private static void alter(
            org.apache.hadoop.hive.metastore.api.Partition record,
            Partition before,
            Partition after,
            org.apache.hadoop.hive.metastore.api.Table table) {
        var edit = new RecordEdit<>(describe(before, table), describe(after, table));
        RecordEdit.storage(edit.part(partition -> partition.getSd()), record.getSd());
        Parameters parameters =
                RecordEdit.parameters(edit.part(partition -> partition.getParameters()), record.getParameters());
        parameters.take(TableKeys.LAST_CHANGE);
        if (before.statistics() != null && after.statistics() == null) {
            HiveStatistics.discard(parameters);
        }
        record.setValues(after.values());
        record.setParameters(parameters.map());
    }

    private static List<String> names(List<ObjectKey> keys, List<FieldSchema> columns) {
        return keys.stream()
                .filter(key -> key.path().size() == columns.size() + 2)
                .map(key -> IntStream.range(0, columns.size())
                        .mapToObj(i -> escape(columns.get(i).getName().toLowerCase(Locale.ROOT)) + "="
                                + escape(key.path().get(i + 2)))
                        .collect(Collectors.joining("/")))
                .toList();
    }

    private static String escape(String text) {
        return SPECIAL.matcher(text)
                .replaceAll(match -> "%"
                        + HexFormat.of().withUpperCase().toHexDigits((byte)
                                match.group().charAt(0)));
    }

    private static String unescape(String text) {
        return ESCAPED.matcher(text)
                .replaceAll(
                        match -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(match.group(1)))));
    }

    private static <T> List<List<T>> batches(List<T> all) {
        return all.stream().gather(Gatherers.windowFixed(BATCH)).toList();
    }
}
