package dev.graftsql.engine.command.describe;

import dev.graftsql.catalog.Partition;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code SHOW TABLE EXTENDED}: the details of each table that matches, or of one partition, as one text. */
public record ShowTableExtended(List<String> in, String pattern, PartitionSpec partition) implements Operation.Report {
    @Override
    public List<Access> accesses(Accesses declare) {
        DatabaseName database = declare.catalog().databaseName(in);
        List<String> names = partition.isEmpty()
                ? listing().list(declare.tables()).stream()
                        .filter(listed -> !listed.temporary())
                        .map(ShowRelations.Listed::name)
                        .toList()
                : List.of(pattern);
        return Accesses.both(
                declare.database(Access.Action.DESCRIBE, in),
                names.stream()
                        .flatMap(name -> new DescribeRelation(
                                        database.child(name).parts(), partition, true)
                                .accesses(declare).stream())
                        .toList());
    }

    @Override
    public List<StructField> columns() {
        return Stream.concat(listing().columns().stream(), Report.text("information").stream())
                .toList();
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        DatabaseName database = scope.catalog().databaseName(in);
        if (!partition.isEmpty()) {
            Target target = scope.table(scope.database(in).child(pattern).parts(), "SHOW TABLE EXTENDED ... PARTITION");
            partition.resolve(target, scope.session());
            Partition found =
                    partition.find(target, scope.session(), scope.catalog().reader(database.catalog()));
            rows.add(database.database(), target.name().name(), false, lines(TableDetails.of(target.table(), found)));
            return;
        }
        for (ShowRelations.Listed listed : listing().list(scope.tables())) {
            List<String> name = !listed.temporary()
                    ? database.child(listed.name()).parts()
                    : listed.database().isEmpty() ? List.of(listed.name()) : List.of(listed.database(), listed.name());
            Map<String, String> details = new LinkedHashMap<>();
            if (listed.temporary()) {
                details.put("Table", listed.name());
                details.put("Type", "VIEW");
            } else {
                Target target = scope.relation(name);
                details.putAll(TableDetails.of(target, scope.settings().zone()));
                if (!target.table().partitionColumns().isEmpty()) {
                    details.put(
                            "Partition Columns",
                            TableDetails.names(target.table().partitionColumns()));
                }
            }
            StringBuilder tree = new StringBuilder("root\n");
            addChildren(tree, scope.schemaOf(name), " |");
            details.put("Schema", tree.toString());
            rows.add(listed.database(), listed.name(), listed.temporary(), lines(details));
        }
    }

    private ShowRelations listing() {
        return new ShowRelations(in, false, pattern);
    }

    private static String lines(Map<String, String> details) {
        return details.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + entry.getValue() + "\n")
                .collect(Collectors.joining());
    }

    private static void addChildren(StringBuilder tree, DataType type, String indent) {
        switch (type) {
            case StructType struct ->
                struct.fields()
                        .forEach(field -> addNode(
                                tree, indent, field.name(), field.type(), " (nullable = " + field.nullable() + ")"));
            case ArrayType array ->
                addNode(tree, indent, "element", array.elementType(), " (containsNull = " + array.containsNull() + ")");
            case MapType map -> {
                addNode(tree, indent, "key", map.keyType(), "");
                addNode(
                        tree,
                        indent,
                        "value",
                        map.valueType(),
                        " (valueContainsNull = " + map.valueContainsNull() + ")");
            }
            default -> {}
        }
    }

    private static void addNode(StringBuilder tree, String indent, String name, DataType type, String note) {
        String typeName = switch (type) {
            case AtomicType.BYTE -> "byte";
            case AtomicType.SHORT -> "short";
            case AtomicType.INT -> "integer";
            case AtomicType.LONG -> "long";
            default -> type.typeName().split("<", 2)[0];
        };
        tree.append(indent)
                .append("-- ")
                .append(name)
                .append(": ")
                .append(typeName)
                .append(note)
                .append('\n');
        addChildren(tree, type, indent + "    |");
    }
}
