package dev.graftsql.examples.sparkoffload.translate;

import dev.graftsql.catalog.Buckets;
import dev.graftsql.catalog.HiveStorage;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.table.WriteRequest;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * The SQL for what the protocol has no message for: a PARTITION clause, and most of a table's definition. Every name is quoted, and
 * a text has only letters, digits and escapes between its quotes.
 */
final class TableStatements {
    private TableStatements() {}

    /** The statement up to its query. */
    static String head(StoredTable table, WriteRequest write) {
        return switch (write.mode()) {
            case CREATE -> create(table);
            case APPEND -> "INSERT INTO TABLE " + target(table, write);
            default -> "INSERT OVERWRITE TABLE " + target(table, write);
        };
    }

    /** Creates an external table with the format, partition columns and buckets of another. LIKE takes no catalog. */
    static String createLike(StoredTable copy, StoredTable original) {
        return "CREATE TABLE " + name(copy.table().key().path()) + " LIKE "
                + name(original.table().key().path())
                + " LOCATION " + text(copy.table().location())
                + pairs(" TBLPROPERTIES", copy.table().properties());
    }

    private static String target(StoredTable table, WriteRequest write) {
        List<String> columns = table.table().partitionColumns();
        StringJoiner partition = new StringJoiner(", ", " PARTITION (", ")").setEmptyValue("");
        for (int index = 0; index < columns.size(); index++) {
            String value = index < write.partition().size() ? write.partition().get(index) : null;
            partition.add(name(columns.get(index))
                    + (value == null ? "" : value.equals(Partition.NULL_VALUE) ? " = NULL" : " = " + text(value)));
        }
        return name(Metastore.nameOf(table)) + pairs(" WITH", table.options()) + partition;
    }

    private static String create(StoredTable stored) {
        Table table = stored.table();
        StringBuilder sql = new StringBuilder("CREATE TABLE ").append(name(Metastore.nameOf(stored)));
        HiveStorage hive = table.hiveStorage();
        if (hive == null) {
            sql.append(" USING ").append(name(table.provider())).append(pairs(" OPTIONS", table.options()));
        } else {
            sql.append(" ROW FORMAT SERDE ").append(text(hive.serde()));
            sql.append(pairs(" WITH SERDEPROPERTIES", table.options()));
            sql.append(" STORED AS INPUTFORMAT ").append(text(hive.inputFormat()));
            sql.append(" OUTPUTFORMAT ").append(text(hive.outputFormat()));
        }
        sql.append(names(" PARTITIONED BY", table.partitionColumns()));
        Buckets buckets = table.buckets();
        if (buckets != null) {
            sql.append(names(" CLUSTERED BY", buckets.columns())).append(names(" SORTED BY", buckets.sortColumns()));
            sql.append(" INTO ").append(buckets.count()).append(" BUCKETS");
        }
        if (table.kind() == TableKind.EXTERNAL) {
            sql.append(" LOCATION ").append(text(table.location()));
        }
        String comment = table.comment();
        if (comment != null) {
            sql.append(" COMMENT ").append(text(comment));
        }
        return sql.append(pairs(" TBLPROPERTIES", table.properties()))
                .append(" AS")
                .toString();
    }

    private static String names(String clause, List<String> names) {
        return names.isEmpty()
                ? ""
                : names.stream().map(TableStatements::name).collect(Collectors.joining(", ", clause + " (", ")"));
    }

    private static String pairs(String clause, Map<String, String> pairs) {
        return pairs.isEmpty()
                ? ""
                : pairs.entrySet().stream()
                        .map(pair -> text(pair.getKey()) + " = " + text(pair.getValue()))
                        .collect(Collectors.joining(", ", clause + " (", ")"));
    }

    static String name(List<String> parts) {
        return parts.stream().map(TableStatements::name).collect(Collectors.joining("."));
    }

    private static String name(String part) {
        return "`" + part.replace("`", "``") + "`";
    }

    static String text(String text) {
        return text.chars()
                .mapToObj(unit -> unit < 128 && Character.isLetterOrDigit(unit)
                        ? Character.toString(unit)
                        : "\\u" + HexFormat.of().toHexDigits((char) unit))
                .collect(Collectors.joining("", "'", "'"));
    }
}
