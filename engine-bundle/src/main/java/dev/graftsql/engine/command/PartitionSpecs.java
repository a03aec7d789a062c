package dev.graftsql.engine.command;

import dev.graftsql.catalog.Partition;
import dev.graftsql.engine.cast.Casts;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.column.ColumnNames;
import dev.graftsql.engine.catalog.column.PartitionValues;
import dev.graftsql.engine.syntax.statement.PartitionSpec;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Cast;
import dev.graftsql.expression.Expression;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import dev.graftsql.unresolved.PartitionItem;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Finds the partitions that a PARTITION clause names. */
public final class PartitionSpecs {
    private PartitionSpecs() {}

    /** The given values as the catalog stores them, by the positions of their columns among the partition columns. */
    public static SortedMap<Integer, String> resolve(PartitionSpec spec, Target target, SessionContext session) {
        StructType columns = PartitionValues.schema(target.table());
        SortedMap<Integer, String> values = new TreeMap<>();
        ColumnNames.requireDistinct(
                spec.items().stream().map(PartitionItem::column).toList(), session.settings());
        for (PartitionItem item : spec.items()) {
            int index = ColumnNames.indexOf(columns.names(), item.column(), session.settings());
            if (index < 0) {
                throw new GraftException(
                        "PARTITIONS_NOT_FOUND",
                        Identifiers.quote(item.column()) + " is not a partition column of " + target.name() + ".");
            }
            if (item.value() != null) {
                values.put(index, text(item.value(), columns.field(index), session));
            }
        }
        return values;
    }

    /** The values of exactly one partition. */
    public static List<String> resolveAll(PartitionSpec spec, Target target, SessionContext session) {
        SortedMap<Integer, String> values = resolve(spec, target, session);
        if (values.size() != target.table().partitionColumns().size()) {
            throw new GraftException(
                    "INVALID_PARTITION_SPEC",
                    "The PARTITION clause needs a value for each partition column of " + target.name() + ": "
                            + String.join(", ", target.table().partitionColumns()) + ".");
        }
        return List.copyOf(values.values());
    }

    /** The one partition that this names, which must exist. */
    public static Partition find(PartitionSpec spec, Target target, SessionContext session, CatalogReader reader) {
        requirePartitioned(target);
        List<String> values = resolveAll(spec, target, session);
        return reader.partitions(target.table(), List.of(values)).stream()
                .findFirst()
                .orElseThrow(() -> notFound(spec, target));
    }

    /** The values of those partitions that have the given ones. */
    public static List<List<String>> matching(Map<Integer, String> given, List<List<String>> partitions) {
        return partitions.stream()
                .filter(values -> given.entrySet().stream()
                        .allMatch(entry -> values.get(entry.getKey()).equals(entry.getValue())))
                .toList();
    }

    public static GraftException notFound(PartitionSpec spec, Target target) {
        String written = spec.items().stream()
                .map(item -> item.column()
                        + (item.value() == null ? "" : " = " + item.value().sql()))
                .collect(Collectors.joining(", "));
        return new GraftException(
                "PARTITIONS_NOT_FOUND", "The table " + target.name() + " has no partition (" + written + ").");
    }

    public static void requirePartitioned(Target target) {
        if (target.table().partitionColumns().isEmpty()) {
            throw new GraftException(
                    "INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY",
                    "The table " + target.name() + " has no partition columns.");
        }
    }

    /** Refuses a table whose partitions are not the catalog's to change. */
    public static void requireTracked(Target target, Tables tables) {
        if (tables.describesItself(target)) {
            throw target.unsupported("a statement about its partitions, which only its own metadata has");
        }
        requirePartitioned(target);
        if (!target.table().tracksPartitions()) {
            throw new GraftException(
                    "INVALID_PARTITION_OPERATION.PARTITION_MANAGEMENT_IS_UNSUPPORTED",
                    "The catalog does not list the partitions of " + target.name() + ". MSCK REPAIR TABLE adds them.");
        }
    }

    private static String text(Expression written, StructField column, SessionContext session) {
        Expression constant = session.resolve(written, List.of());
        if (!constant.isFoldable()) {
            throw new GraftException(
                    "INVALID_PARTITION_SPEC",
                    "The value of the partition column " + Identifiers.quote(column.name()) + " must be a constant.");
        }
        ZoneId zone = session.settings().zone();
        Object text =
                Casts.value(session.evaluate(constant), constant.type(), AtomicType.STRING, Cast.Mode.LEGACY, zone);
        if (text == null || text.toString().equals(Partition.NULL_VALUE)) {
            return Partition.NULL_VALUE;
        }
        if (text.toString().isEmpty()) {
            throw new GraftException(
                    "INVALID_PARTITION_SPEC",
                    "The value of the partition column " + Identifiers.quote(column.name()) + " cannot be empty.");
        }
        boolean legacy =
                session.settings().get(CatalogSettings.STORE_ASSIGNMENT) == CatalogSettings.StoreAssignment.LEGACY;
        Object value = Casts.value(
                text,
                AtomicType.STRING,
                CharTypes.erase(column.type()),
                legacy ? Cast.Mode.LEGACY : Cast.Mode.ANSI,
                zone);
        return PartitionValues.text(CharTypes.fit(value, column.type(), true), column.type(), zone);
    }
}
