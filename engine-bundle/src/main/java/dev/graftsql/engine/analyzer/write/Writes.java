package dev.graftsql.engine.analyzer.write;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.analyzer.relation.Policies;
import dev.graftsql.engine.analyzer.scope.Environment;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.Target;
import dev.graftsql.engine.catalog.column.ColumnDefaults;
import dev.graftsql.engine.catalog.column.ColumnNames;
import dev.graftsql.engine.catalog.column.ColumnTypes;
import dev.graftsql.engine.catalog.name.TableName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.table.ColumnLayout;
import dev.graftsql.engine.command.table.KeepTable;
import dev.graftsql.engine.command.table.NewPathTable;
import dev.graftsql.engine.command.table.NewTable;
import dev.graftsql.engine.folder.SingleFile;
import dev.graftsql.engine.format.FileFormats;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.syntax.Options;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.TableFolders;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Expression;
import dev.graftsql.expression.NamedExpression;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.plan.Project;
import dev.graftsql.policy.Access;
import dev.graftsql.table.PartitionField;
import dev.graftsql.table.TableContext;
import dev.graftsql.table.Write;
import dev.graftsql.table.WriteRequest;
import dev.graftsql.type.StructType;
import dev.graftsql.unresolved.SaveMode;
import dev.graftsql.unresolved.TableClauses;
import dev.graftsql.unresolved.UnresolvedWrite;
import dev.graftsql.unresolved.WriteTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** INSERT, CREATE TABLE AS and COPY → Write(Project(query)), where the projection fits the query to its target. */
public record Writes(Environment environment, Policies policies) {

    public LogicalPlan resolve(UnresolvedWrite write) {
        LogicalPlan query = write.query();
        Expression replaced = write.replaceWhere();
        return switch (write.target()) {
            case WriteTarget.IntoTable insert ->
                replaced == null
                        ? insert(insert, query)
                        : new RowChanges(environment, policies).replaceWhere(insert, replaced, query);
            case WriteTarget.NewTable table -> create(table, query);
            case WriteTarget.IntoDirectory directory -> directory(directory, query);
            case WriteTarget.IntoFile file -> file(file, query);
        };
    }

    /** Adds rows that have been fitted to the table already. */
    public static Write append(List<String> table, LogicalPlan rows, Tables tables) {
        InsertTarget target = InsertTarget.of(table, Map.of(), "INSERT", tables);
        return new Write(target.table(), WriteRequest.of(WriteRequest.Mode.APPEND), target.accesses(), rows);
    }

    private LogicalPlan insert(WriteTarget.IntoTable insert, LogicalPlan query) {
        InsertTarget target = InsertTarget.of(insert.name(), insert.options(), "INSERT", environment.tables());
        InsertColumns columns = new InsertColumns(insert, target, environment.session());
        if (insert.ifNotExists()
                && columns.constants().size()
                        < Math.max(1, target.partitionColumns().size())) {
            throw new GraftException(
                    "INVALID_PARTITION_SPEC",
                    "IF NOT EXISTS needs a PARTITION clause with a value for every partition column.");
        }
        WriteRequest.Mode mode = !insert.overwrite()
                ? WriteRequest.Mode.APPEND
                : overwritesPartitions(target.table().context(), target.isPartitioned())
                        ? WriteRequest.Mode.OVERWRITE_PARTITIONS
                        : WriteRequest.Mode.OVERWRITE;
        MergedColumns merged = MergedColumns.of(insert, target.table(), query, environment.settings());
        List<NamedExpression> items = new ArrayList<>(columns.of(new Project(merged.known(), query)));
        items.addAll(merged.added());
        return new Write(
                target.table(),
                new WriteRequest(
                        mode, columns.catalogValues(), columns.constants(), insert.ifNotExists(), merged.addedFields()),
                merged.added().isEmpty()
                        ? target.accesses()
                        : () -> Accesses.both(
                                target.accesses().get(),
                                new Accesses(environment.tables()).relation(Access.Action.ALTER, insert.name())),
                new Project(items, query));
    }

    private LogicalPlan create(WriteTarget.NewTable statement, LogicalPlan query) {
        Tables tables = environment.tables();
        Optional<Target> place = tables.atPath(statement.name());
        if (place.isPresent()) {
            return create(new NewPathTable(tables, place.get(), statement.clauses()), statement, query);
        }
        TableName name = tables.catalog().tableName(statement.name());
        TableClauses clauses = statement.clauses();
        Table old = tables.find(name).orElse(null);
        if (old == null && statement.mode() == SaveMode.REPLACE) {
            throw name.notFound();
        }
        if (old != null && statement.mode() == SaveMode.ERROR) {
            throw name.alreadyExists();
        }
        if (old != null && statement.mode() == SaveMode.IGNORE) {
            return new KeepTable(new TableStatement.KeepTable(name.parts()), tables);
        }
        if (old != null && statement.mode() == SaveMode.APPEND) {
            Map<String, String> options = Options.without(clauses.options(), Options.PATH);
            return insert(
                    new WriteTarget.IntoTable(name.parts(), List.of(), List.of(), true, false, false, options), query);
        }
        if (old != null && statement.onlySaves()) {
            Optional<UnresolvedWrite> insert =
                    new Saves(tables, environment.session(), query).over(new Target(name, old), clauses);
            if (insert.isPresent()) {
                return resolve(insert.get());
            }
        }
        NewTable definition = new NewTable(tables, name, clauses, old);
        StructType declared = statement.columns();
        ColumnLayout layout = definition.layout(
                declared == null
                        ? GuessedColumns.of(query)
                        : ColumnDefaults.declare(definition.collated(declared), environment.session()));
        TableContext context = definition.define(layout);
        return new Write(
                tables.providerOf(context).propose(context),
                new WriteRequest(
                        old == null ? WriteRequest.Mode.CREATE : WriteRequest.Mode.REPLACE,
                        statement.mode() == SaveMode.IGNORE,
                        List.of()),
                () -> definition.accesses(true),
                arranged(layout, query, name));
    }

    private LogicalPlan create(NewPathTable table, WriteTarget.NewTable statement, LogicalPlan query) {
        SaveMode mode = statement.mode();
        if (mode == SaveMode.APPEND || statement.onlySaves()) {
            Table place = table.place().table();
            TableClauses clauses = statement.clauses();
            return directory(
                    new WriteTarget.IntoDirectory(
                            place.location(), place.provider(), clauses.options(), clauses.partitionColumns(), mode),
                    query);
        }
        StructType declared = statement.columns();
        ColumnLayout layout = table.layout(
                declared == null ? GuessedColumns.of(query) : ColumnDefaults.declare(declared, environment.session()));
        boolean replacing = mode == SaveMode.OVERWRITE || mode == SaveMode.REPLACE;
        TableContext context = table.define(layout, replacing);
        return new Write(
                environment.tables().providerOf(context).propose(context),
                new WriteRequest(
                        replacing ? WriteRequest.Mode.REPLACE : WriteRequest.Mode.CREATE,
                        mode == SaveMode.IGNORE,
                        List.of()),
                table::accesses,
                arranged(layout, query, table.place().name()));
    }

    private LogicalPlan directory(WriteTarget.IntoDirectory directory, LogicalPlan query) {
        Tables tables = environment.tables();

        String format = Objects.requireNonNullElse(
                directory.format(), environment.settings().get(CatalogSettings.DEFAULT_SOURCE));
        Optional<UnresolvedWrite> insert = new Saves(tables, environment.session(), query).toPath(directory, format);
        if (insert.isPresent()) {
            return resolve(insert.get());
        }
        if (!directory.path().isEmpty()) {
            tables.openPaths().require(Locations.ofUser(directory.path()));
            new TableFolders(tables).refuseOtherWrite(directory.path(), format);
        }
        StructType columns = ColumnTypes.readable(query.schema());
        ColumnLayout layout = tables.describesItself(List.of(), format)
                ? ColumnLayout.asGiven(
                        columns,
                        directory.partitionColumns().stream()
                                .map(PartitionField::of)
                                .toList(),
                        environment.settings())
                : ColumnLayout.of(columns, directory.partitionColumns(), environment.settings());
        boolean hasNoPath =
                directory.path().isEmpty() && tables.provider(format).isPresent();
        TableContext context = tables.define(
                List.of(),
                Table.of("", "", TableKind.EXTERNAL, layout.schema())
                        .withProvider(format)
                        .withOptions(Options.without(directory.options(), Options.PATH))
                        .withPartitionColumns(layout.partitionColumns())
                        .withTracksPartitions(false)
                        .withLocation(hasNoPath ? "" : Locations.ofUser(directory.path())),
                null,
                layout.partitioning());
        WriteRequest.Mode mode = switch (directory.mode()) {
            case ERROR, IGNORE -> WriteRequest.Mode.CREATE;
            case APPEND -> WriteRequest.Mode.APPEND;
            case OVERWRITE, REPLACE ->
                overwritesPartitions(
                                context,
                                !directory.partitionColumns().isEmpty() || tables.describesItself(List.of(), format))
                        ? WriteRequest.Mode.OVERWRITE_PARTITIONS
                        : WriteRequest.Mode.REPLACE;
        };
        return new Write(
                tables.providerOf(context).propose(context),
                new WriteRequest(mode, directory.mode() == SaveMode.IGNORE, List.of()),
                () -> writeOfPath(context),
                arranged(layout, query, new TableName("", "", "")));
    }

    private LogicalPlan file(WriteTarget.IntoFile file, LogicalPlan query) {
        Tables tables = environment.tables();
        ColumnNames.requireDistinct(query.schema(), environment.settings());
        FileFormats.Choice choice = tables.folders().formats().forSaving(file.path(), file.options());
        TableContext context = tables.define(
                List.of(),
                Table.of("", "", TableKind.EXTERNAL, query.schema())
                        .withProvider(choice.format().name())
                        .withOptions(choice.options())
                        .withLocation(Locations.ofUser(file.path())),
                null);
        return new Write(
                new SingleFile(tables.folders(), context, choice.format()),
                WriteRequest.of(WriteRequest.Mode.REPLACE),
                () -> writeOfPath(context),
                query);
    }

    private List<Access> writeOfPath(TableContext context) {
        if (context.table().location().isEmpty()) {
            return List.of(new Access(Access.Action.WRITE, Access.Target.PATH, List.of()));
        }
        return new Accesses(environment.tables())
                .path(Access.Action.WRITE, context.table().location());
    }

    private LogicalPlan arranged(ColumnLayout layout, LogicalPlan query, TableName name) {
        StoreAssignment assignment = new StoreAssignment(name, environment.settings(), false);
        return new Project(
                IntStream.range(0, layout.order().size())
                        .mapToObj(index -> assignment.column(
                                query.output().get(layout.order().get(index)),
                                layout.schema().field(index)))
                        .toList(),
                query);
    }

    /** As in Spark, a Hive table always keeps the partitions that get no rows. */
    private boolean overwritesPartitions(TableContext context, boolean partitioned) {
        return partitioned
                && (context.table().hiveStorage() != null
                        || context.option("partitionOverwriteMode")
                                        .map(CatalogSettings.OVERWRITE_MODE::parse)
                                        .orElseGet(() -> environment.settings().get(CatalogSettings.OVERWRITE_MODE))
                                == CatalogSettings.OverwriteMode.DYNAMIC);
    }
}
