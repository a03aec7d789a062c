package dev.graftsql.catalog.hive;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * A change, as the records that Graft would write before and after it. Only their difference is applied to the stored
 * record, which holds much that Graft's model lacks.
 */
record RecordEdit<R>(R before, R after) {
    /** Parameters that make sense only together, and that other programs may have split in another way. */
    private static final List<String> GROUPS = List.of(
            TableKeys.SCHEMA,
            SparkStatistics.PREFIX,
            TableKeys.VIEW_NAMESPACE,
            TableKeys.VIEW_COLUMNS,
            TableKeys.VIEW_SETTINGS);

    <V> RecordEdit<V> part(Function<R, V> getter) {
        return new RecordEdit<>(getter.apply(before), getter.apply(after));
    }

    boolean changes(Function<R, ? extends @Nullable Object> getter) {
        return !Objects.equals(getter.apply(before), getter.apply(after));
    }

    <V extends @Nullable Object> void copy(Function<R, V> getter, Consumer<V> setter) {
        if (changes(getter)) {
            setter.accept(getter.apply(after));
        }
    }

    static Parameters parameters(RecordEdit<Map<String, String>> edit, @Nullable Map<String, String> stored) {
        var result = new Parameters(stored);
        Stream.concat(edit.before.keySet().stream(), edit.after.keySet().stream())
                .filter(key -> edit.changes(map -> map.get(key)))
                .map(key -> GROUPS.stream().filter(key::startsWith).findFirst().orElse(key))
                .distinct()
                .forEach(name -> {
                    if (GROUPS.contains(name)) {
                        result.takeAll(name);
                        new Parameters(edit.after).takeAll(name).forEach((key, value) -> result.put(name + key, value));
                    } else {
                        result.take(name);
                        result.put(name, edit.after.get(name));
                    }
                });
        return result;
    }

    /** All but the columns. */
    static void storage(RecordEdit<StorageDescriptor> edit, StorageDescriptor stored) {
        edit.copy(StorageDescriptor::getLocation, stored::setLocation);
        edit.copy(StorageDescriptor::getInputFormat, stored::setInputFormat);
        edit.copy(StorageDescriptor::getOutputFormat, stored::setOutputFormat);
        edit.copy(StorageDescriptor::getNumBuckets, stored::setNumBuckets);
        edit.copy(StorageDescriptor::getBucketCols, stored::setBucketCols);
        edit.copy(StorageDescriptor::getSortCols, stored::setSortCols);
        RecordEdit<SerDeInfo> serde = edit.part(StorageDescriptor::getSerdeInfo);
        SerDeInfo info = Objects.requireNonNullElseGet(stored.getSerdeInfo(), SerDeInfo::new);
        serde.copy(SerDeInfo::getSerializationLib, info::setSerializationLib);
        info.setParameters(parameters(serde.part(SerDeInfo::getParameters), info.getParameters())
                .map());
        stored.setSerdeInfo(info);
    }
}
