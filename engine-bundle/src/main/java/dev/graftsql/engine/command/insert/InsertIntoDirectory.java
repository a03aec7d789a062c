package dev.graftsql.engine.command.insert;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.Options;
import dev.graftsql.engine.catalog.TableFormat;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.catalog.TableStorage;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Target;
import dev.graftsql.engine.write.Journal;
import dev.graftsql.engine.write.TableFiles;
import dev.graftsql.engine.write.Transaction;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * {@code INSERT OVERWRITE DIRECTORY}, and a DataFrame's {@code save}.
 *
 * @param format null for the session's default
 */
public record InsertIntoDirectory(
        String path,
        @Nullable String format,
        Map<String, String> options,
        List<String> partitionColumns,
        WriteMode mode)
        implements Operation.Change {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.path(Access.Action.WRITE, Locations.of(folder()));
    }

    @Override
    public void apply(Execution execution) {
        Path folder = folder();
        TableStorage storage = execution.storage();
        if (skips(Files.exists(folder))) {
            return;
        }
        boolean dynamic = !partitionColumns.isEmpty() && InsertIntoTable.isDynamic(options, execution.settings());
        if (mode == WriteMode.OVERWRITE) {
            storage.requireReplaceable(folder);
            if (!dynamic && storage.reads(folder)) {
                throw new GraftException(
                        "UNSUPPORTED_OVERWRITE.PATH", "Cannot overwrite " + folder + " with a query that reads it.");
            }
        }
        QueryLayout layout = QueryLayout.of(execution.querySchema(), partitionColumns, execution.settings());
        String provider = format != null ? format : execution.settings().get(CatalogSettings.DEFAULT_SOURCE);
        Table table = Table.of("", "", TableKind.EXTERNAL, layout.schema())
                .withPartitionColumns(layout.partitionColumns())
                .withTracksPartitions(false)
                .withLocation(Locations.of(folder));
        TableFormat files =
                new TableFormat(storage.formats().named(provider), Options.without(options, Options.PATH), null);
        InsertCommit commit = new InsertCommit(
                execution,
                new Target(new TableName("", "", ""), table),
                true,
                new TreeMap<>(),
                mode != WriteMode.OVERWRITE
                        ? InsertCommit.Replace.NOTHING
                        : dynamic ? InsertCommit.Replace.WRITTEN : InsertCommit.Replace.MATCHING,
                false);
        try (Transaction transaction = storage.begin(folder)) {
            StagedRows rows = StagedRows.write(
                    execution, transaction, table, files, Fitting.of(layout, execution, layout::arrange), true);
            Path marker = Files.createFile(transaction.newFile());
            transaction.commit(Journal.Intent.WRITE, Journal.TableIdentity.NONE, changes -> {
                if (!skips(mode != WriteMode.APPEND
                        && mode != WriteMode.OVERWRITE
                        && !TableFiles.visible(folder).isEmpty())) {
                    commit.plan(rows, changes);
                    changes.add(marker, folder.resolve("_SUCCESS"));
                }
            });
        } catch (IOException e) {
            throw TableFiles.failure(folder, e);
        } finally {
            execution.announce(List.of(), folder);
        }
    }

    private boolean skips(boolean exists) {
        if (exists && mode == WriteMode.ERROR) {
            throw new GraftException(
                    "PATH_ALREADY_EXISTS",
                    folder() + " already exists. The mode overwrite replaces its files, and append adds to them.");
        }
        return exists && mode == WriteMode.IGNORE;
    }

    private Path folder() {
        return Locations.target(path);
    }
}
