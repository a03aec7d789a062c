package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.CatalogChange;
import dev.graftsql.catalog.Partition;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.catalog.TableStatistics;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.column.ColumnNames;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.PartitionSpecs;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.table.TableHandle;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import dev.graftsql.type.StructType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** {@code ANALYZE TABLE}, whose statistics the optimizer prefers to its own estimates until the table is written to. */
public final class AnalyzeTable extends BuiltInCommand<TableStatement.AnalyzeTable> {
    public AnalyzeTable(TableStatement.AnalyzeTable statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return Accesses.both(
                declare.relation(Access.Action.INSPECT, statement.name()),
                declare.relation(Access.Action.ALTER, statement.name()));
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        if (scope.catalog().temporaryViews().find(statement.name()).isPresent()
                || scope.relation(statement.name()).table().kind() == TableKind.VIEW) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.ANALYZE_VIEW",
                    "ANALYZE TABLE needs a table, but " + Identifiers.quote(statement.name()) + " is a view.");
        }
        Target target = scope.folderTable(statement.name(), "ANALYZE TABLE");
        if (!statement.partition().isEmpty() && List.of().equals(statement.columns())) {
            analyzePartitions(scope, target);
            return;
        }
        List<Partition> partitions = tables.folders().partitions(target);
        long size = target.table().partitionColumns().isEmpty()
                ? size(target, target.table().location())
                : partitions.stream()
                        .mapToLong(one -> size(target, one.location()))
                        .sum();
        TableStatistics measured = statement.scan()
                ? Measurements.of(scope, target, size, chosen(scope, target))
                : new TableStatistics(size, null, Map.of());
        scope.catalog().alter(target.name(), table -> table.withStatistics(merge(table.statistics(), measured)));
    }

    List<String> name() {
        return statement.name();
    }

    private List<StructField> chosen(CommandScope scope, Target target) {
        StructType schema = CharTypes.erase(target.table().schema());
        List<StructField> fields = statement.columns() == null
                ? schema.fields()
                : statement.columns().stream()
                        .map(column -> schema.field(
                                ColumnNames.require(schema.names(), column, scope.settings(), "COLUMN_NOT_FOUND")))
                        .toList();
        for (StructField field : fields) {
            if (!Measurements.supports(field.type())) {
                throw new GraftException(
                        "UNSUPPORTED_FEATURE.ANALYZE_UNSUPPORTED_COLUMN_TYPE",
                        "The column " + Identifiers.quote(field.name()) + " of type "
                                + field.type().sql() + " cannot be analyzed.");
            }
        }
        return fields;
    }

    private void analyzePartitions(CommandScope scope, Target target) {
        PartitionSpecs.requireTracked(target, tables);
        SortedMap<Integer, String> given = PartitionSpecs.resolve(statement.partition(), target, scope.session());
        CatalogReader reader = scope.catalog().reader(target.name().catalog());
        List<List<String>> selected = PartitionSpecs.matching(given, reader.partitionValues(target.table()));
        if (selected.isEmpty() && !given.isEmpty()) {
            throw PartitionSpecs.notFound(statement.partition(), target);
        }
        // Takes the snapshot, which may wait for a lock, before the edit.
        scope.open(target, TableHandle.class, "ANALYZE TABLE");
        Map<List<String>, Long> counts =
                statement.scan() ? Measurements.rowsByPartition(scope, target, given) : Map.of();
        scope.catalog()
                .edit(
                        target.name().catalog(),
                        editor -> editor.apply(editor.partitions(target.table(), selected).stream()
                                .map(one -> {
                                    Long rows = statement.scan() ? counts.getOrDefault(one.values(), 0L) : null;
                                    long size = size(target, one.location());
                                    return CatalogChange.replace(
                                            one,
                                            one.withStatistics(merge(
                                                    one.statistics(), new TableStatistics(size, rows, Map.of()))));
                                })
                                .toList()));
    }

    private long size(Target target, String location) {
        return tables.folders().reads().size(target, location);
    }

    /** Earlier figures still hold if the size has not changed. */
    private static TableStatistics merge(@Nullable TableStatistics old, TableStatistics measured) {
        if (old == null || old.sizeInBytes() != measured.sizeInBytes()) {
            return measured;
        }
        Map<String, TableStatistics.Column> all = new HashMap<>(old.columns());
        all.putAll(measured.columns());
        return new TableStatistics(
                measured.sizeInBytes(), measured.rowCount() != null ? measured.rowCount() : old.rowCount(), all);
    }
}
