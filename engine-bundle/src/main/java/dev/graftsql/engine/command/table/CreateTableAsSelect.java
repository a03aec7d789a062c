package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.CharTypes;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.Options;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.Successor;
import dev.graftsql.engine.catalog.TableFormat;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.TableStorage;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.engine.command.Target;
import dev.graftsql.engine.command.insert.Fitting;
import dev.graftsql.engine.command.insert.ForeignWrite;
import dev.graftsql.engine.command.insert.InsertIntoTable;
import dev.graftsql.engine.command.insert.QueryLayout;
import dev.graftsql.engine.command.insert.StagedRows;
import dev.graftsql.engine.command.insert.WriteMode;
import dev.graftsql.engine.write.Changes;
import dev.graftsql.engine.write.Journal;
import dev.graftsql.engine.write.PartitionFolder;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.engine.write.Transaction;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructType;
import dev.graftsql.vector.Batch;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** {@code CREATE TABLE ... AS}, and a DataFrame's {@code saveAsTable}. The table appears together with its rows. */
public record CreateTableAsSelect(List<String> name, TableClauses clauses, WriteMode mode)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        TableName full = declare.catalog().tableName(name);
        boolean exists = declare.catalog().findTable(full).isPresent();
        if (exists && mode == WriteMode.APPEND) {
            return declare.relation(Access.Action.WRITE, full.parts());
        }
        String location = clauses.resolveLocation(declare.catalog(), full);
        List<Access> creation = Accesses.both(
                declare.object(Access.Action.CREATE, Access.Target.TABLE, name, location),
                declare.placing(
                        declare.object(Access.Action.WRITE, Access.Target.TABLE, name, location),
                        clauses.isExternal()));
        return exists && mode == WriteMode.OVERWRITE
                ? Accesses.both(declare.relation(Access.Action.DROP, full.parts()), creation)
                : creation;
    }

    @Override
    public void apply(Execution execution) {
        TableName full = execution.catalog().tableName(name);
        boolean exists = TableCreation.isTaken(execution, full, mode != WriteMode.ERROR);
        if (exists && mode == WriteMode.IGNORE) {
            return;
        }
        if (exists && mode == WriteMode.APPEND) {
            new InsertIntoTable(
                            full.parts(),
                            PartitionSpec.NONE,
                            List.of(),
                            true,
                            false,
                            false,
                            Options.without(clauses.options(), Options.PATH))
                    .apply(execution);
            return;
        }
        GuessedColumns columns = GuessedColumns.of(execution.queries().getFirst());
        create(
                new Execution(execution.context(), execution.catalog(), List.of(columns.query())),
                full,
                columns.schema(),
                exists);
    }

    private void create(Execution execution, TableName full, StructType schema, boolean exists) {
        QueryLayout layout = QueryLayout.of(schema, clauses.partitionColumns(), execution.settings());
        Target target = new Target(full, clauses.define(execution, full, layout));
        ForeignWrite foreign = new ForeignWrite(execution, target, Map.of());
        if (!exists && foreign.isNeeded() && foreign.create(layout)) {
            return;
        }
        InsertIntoTable.refuseBuckets(target);
        TableFormat format = execution.storage().format(full, target.table(), null);
        Function<Transaction, StagedRows> stage = transaction -> StagedRows.write(
                execution,
                transaction,
                target.table(),
                format,
                Fitting.of(layout, execution, batch -> padded(layout.arrange(batch), layout.schema())),
                false);
        if (exists) {
            replace(execution, execution.table(full.parts(), "saveAsTable"), target, stage);
        } else {
            TableCreation.createWithFiles(execution, target, mode == WriteMode.IGNORE, stage);
        }
    }

    private static Batch padded(Batch batch, StructType schema) {
        return new Batch(
                batch.size(),
                IntStream.range(0, batch.width())
                        .mapToObj(index -> CharTypes.hasLimit(
                                        schema.field(index).type())
                                ? CharTypes.fit(
                                        batch.column(index), schema.field(index).type(), true)
                                : batch.column(index))
                        .toList());
    }

    private static void replace(Execution execution, Target old, Target next, Function<Transaction, StagedRows> stage) {
        TableStorage storage = execution.storage();
        boolean sameFolder = old.table().location().equals(next.table().location());
        if (storage.reads(next.folder())) {
            throw new GraftException(
                    "UNSUPPORTED_OVERWRITE.TABLE", "Cannot overwrite " + old.name() + " with a query that reads it.");
        }
        storage.requireReplaceable(next.folder());
        StatementCatalog catalog = execution.catalog();
        boolean partitioned = !old.table().partitionColumns().isEmpty()
                || !next.table().partitionColumns().isEmpty();
        Runnable swap = partitioned
                ? () -> new Successor(catalog, old.name()).replace(old::current, next.table())
                : () -> catalog.edit(old.name().catalog(), editor -> editor.replace(old.current(editor), next.table()));
        try (Transaction transaction = storage.begin(next.folder())) {
            StagedRows rows = stage.apply(transaction);
            transaction.commit(Journal.Intent.CREATE, storage.identity(next.name(), next.table()), changes -> {
                if (sameFolder || next.table().kind() == TableKind.EXTERNAL) {
                    changes.remove(TableFiles.overwritten(next.folder()));
                } else {
                    TableCreation.requireVacant(execution, next);
                }
                TableCreation.addRows(next, rows, changes);
                if (sameFolder
                        && old.table().partitionColumns().equals(next.table().partitionColumns())) {
                    dropOtherPartitions(catalog, old, rows, changes);
                }
                changes.decideBy(sameFolder ? swap : () -> DropRelation.deleteFilesAfter(execution, old, swap));
            });
        } finally {
            execution.announce(next.name().parts(), next.folder());
        }
    }

    /** A commit that is cut short before its decision is still finished if the two definitions are alike. */
    private static void dropOtherPartitions(StatementCatalog catalog, Target old, StagedRows rows, Changes changes) {
        Set<List<String>> kept = Set.copyOf(rows.partitions());
        catalog.compute(old.name().catalog(), editor -> editor.partitions(old.current(editor))).stream()
                .filter(partition -> !kept.contains(partition.values()) && Locations.isLocal(partition.location()))
                .forEach(partition -> changes.dropPartition(
                        new PartitionFolder(partition.values(), Locations.path(partition.location()))));
    }
}
