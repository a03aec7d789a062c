package dev.graftsql.engine.command.insert;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.Options;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.TableFormat;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.TemporaryView;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.command.Target;
import dev.graftsql.engine.format.file.FilePaths;
import dev.graftsql.engine.write.Journal;
import dev.graftsql.engine.write.Transaction;
import dev.graftsql.error.GraftException;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.plan.LogicalPlan;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Settings;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Map;

/**
 * {@code INSERT INTO} and {@code INSERT OVERWRITE}.
 *
 * @param columns the column list; empty if there is none
 */
public record InsertIntoTable(
        List<String> name,
        PartitionSpec partition,
        List<String> columns,
        boolean byName,
        boolean overwrite,
        boolean ifNotExists,
        Map<String, String> options)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        if (declare.catalog().temporaryViews().find(name).orElse(null) instanceof TemporaryView.OfFiles files) {
            return declare.path(Access.Action.WRITE, files.path());
        }
        return declare.relation(Access.Action.WRITE, name);
    }

    @Override
    public List<LogicalPlan> prepare(List<LogicalPlan> queries, SessionContext session) {
        LogicalPlan query = queries.getFirst();
        Target target = target(StatementCatalog.of(session));
        boolean hasDefault = query.exists(node ->
                node.expressions().stream().anyMatch(expression -> expression.exists(InsertColumns::isDefault)));
        return hasDefault ? List.of(new InsertColumns(this, target, session).withDefaults(query)) : queries;
    }

    @Override
    public void apply(Execution execution) {
        StatementCatalog catalog = execution.catalog();
        Target target = target(catalog);
        Table table = target.table();
        boolean isFiles = catalog.temporaryViews().find(name).isPresent();
        if (!isFiles && writesForeignTable(execution, target)) {
            return;
        }
        TableFormat format =
                execution.storage().format(target.name(), table, null).with(options);
        refuseBuckets(target);
        InsertColumns assignment = new InsertColumns(this, target, execution.session());
        Fitting fit = assignment.fit(execution.queries().getFirst());
        boolean dynamic = !table.partitionColumns().isEmpty()
                && (table.hiveStorage() != null || isDynamic(format.options(), execution.settings()));
        if (overwrite) {
            execution.storage().requireReplaceable(target.folder());
            if (!dynamic
                    && assignment.staticValues().isEmpty()
                    && table.hiveStorage() == null
                    && execution.storage().reads(target.folder())) {
                throw new GraftException(
                        "UNSUPPORTED_OVERWRITE.TABLE",
                        "Cannot overwrite " + Identifiers.quote(name) + " with a query that reads it.");
            }
        }
        if (keepsPartition(catalog, target, assignment)) {
            return;
        }
        try (Transaction transaction = execution.storage().begin(target.folder())) {
            StagedRows rows = StagedRows.write(execution, transaction, table, format, fit, isFiles && overwrite);
            InsertCommit commit = new InsertCommit(
                    execution,
                    target,
                    isFiles,
                    assignment.staticValues(),
                    !overwrite
                            ? InsertCommit.Replace.NOTHING
                            : dynamic ? InsertCommit.Replace.WRITTEN : InsertCommit.Replace.MATCHING,
                    ifNotExists);
            transaction.commit(
                    Journal.Intent.WRITE,
                    isFiles ? Journal.TableIdentity.NONE : execution.storage().identity(target.name()),
                    changes -> commit.plan(rows, changes));
        } finally {
            execution.announce(isFiles ? List.of() : target.name().parts(), target.folder());
        }
    }

    /** Whether the table is one that Graft cannot write, and nothing is left to do for it. */
    private boolean writesForeignTable(Execution execution, Target target) {
        ForeignWrite write = new ForeignWrite(execution, target, options);
        if (!write.isNeeded()) {
            return false;
        }
        InsertColumns assignment = new InsertColumns(this, target, execution.session());
        Fitting fit = assignment.fit(execution.queries().getFirst());
        return keepsPartition(execution.catalog(), target, assignment)
                || write.insert(
                        fit, overwrite, List.copyOf(assignment.staticValues().values()));
    }

    /** Whether IF NOT EXISTS finds its partition. */
    private boolean keepsPartition(StatementCatalog catalog, Target target, InsertColumns assignment) {
        if (!ifNotExists) {
            return false;
        }
        List<String> values = List.copyOf(assignment.staticValues().values());
        if (values.size() < Math.max(1, target.table().partitionColumns().size())) {
            throw new GraftException(
                    "INVALID_PARTITION_SPEC",
                    "IF NOT EXISTS needs a PARTITION clause with a value for every partition column.");
        }
        return !catalog.reader(target.name().catalog())
                .partitions(target.table(), List.of(values))
                .isEmpty();
    }

    static boolean isDynamic(Map<String, String> options, Settings settings) {
        return Options.get(options, "partitionOverwriteMode")
                        .map(CatalogSettings.OVERWRITE_MODE::parse)
                        .orElseGet(() -> settings.get(CatalogSettings.OVERWRITE_MODE))
                == CatalogSettings.OverwriteMode.DYNAMIC;
    }

    /** Readers that trust the buckets would give wrong answers. */
    public static void refuseBuckets(Target target) {
        if (target.table().buckets() != null) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.BUCKETED_WRITE",
                    "Graft reads bucketed tables such as " + target.name() + ", but cannot write them.");
        }
    }

    /** The table, or a stand-in for the files behind {@code CREATE TEMPORARY VIEW ... USING}. */
    private Target target(StatementCatalog catalog) {
        TemporaryView view = catalog.temporaryViews().find(name).orElse(null);
        TableName full = catalog.tableName(name);
        if (view instanceof TemporaryView.OfFiles files) {
            return new Target(
                    full,
                    Table.of(full.database(), full.name(), TableKind.EXTERNAL, files.schema())
                            .withProvider(files.format())
                            .withOptions(files.options())
                            .withLocation(Locations.of(FilePaths.of(files.path())))
                            .withPartitionColumns(files.partitionColumns())
                            .withTracksPartitions(false));
        }
        Table table = view != null ? null : catalog.findTable(full).orElseThrow(full::notFound);
        if (table == null || table.kind() == TableKind.VIEW) {
            throw new GraftException(
                    "EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE",
                    "INSERT needs a table, but " + Identifiers.quote(name) + " is a view.");
        }
        return new Target(full, table);
    }
}
