package dev.graftsql.engine.command.describe;

import dev.graftsql.catalog.Partition;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DescribeStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.type.ArrayType;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.DataType;
import dev.graftsql.type.MapType;
import dev.graftsql.type.StructType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code SHOW TABLE EXTENDED}: the details of each table that matches, or of one partition, as one text. */
public final class ShowTableExtended extends BuiltInCommand<DescribeStatement.ShowTableExtended> {
    public ShowTableExtended(DescribeStatement.ShowTableExtended statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        DatabaseName database = declare.catalog().databaseName(statement.in());
        List<String> names = statement.partition().isEmpty()
                ? listing().list().stream()
                        .filter(listed -> !listed.temporary())
                        .map(ShowRelations.Listed::name)
                        .toList()
                : List.of(statement.pattern());
        return Accesses.both(
                declare.database(Access.Action.DESCRIBE, statement.in()),
                names.stream()
                        .flatMap(name -> new DescribeRelation(
                                        new DescribeStatement.DescribeRelation(
                                                database.child(name).parts(), statement.partition(), true),
                                        tables)
                                .accesses(declare).stream())
                        .toList());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return Stream.concat(listing().output().stream(), textColumns("information").stream())
                .toList();
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        DatabaseName database = scope.catalog().databaseName(statement.in());
        if (!statement.partition().isEmpty()) {
            Target target = scope.table(
                    scope.database(statement.in()).child(statement.pattern()).parts(),
                    "SHOW TABLE EXTENDED ... PARTITION");
            PartitionSpecs.resolve(statement.partition(), target, scope.session());
            Partition found = PartitionSpecs.find(
                    statement.partition(),
                    target,
                    scope.session(),
                    scope.catalog().reader(database.catalog()));
            rows.add(database.database(), target.name().name(), false, lines(TableDetails.of(target.table(), found)));
            return;
        }
        for (ShowRelations.Listed listed : listing().list()) {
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
        return new ShowRelations(
                new DescribeStatement.ShowRelations(statement.in(), false, statement.pattern()), tables);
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
