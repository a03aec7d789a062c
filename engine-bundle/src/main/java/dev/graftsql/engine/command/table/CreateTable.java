package dev.graftsql.engine.command.table;

import dev.graftsql.engine.catalog.ColumnDefaults;
import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.syntax.TableClauses;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.source.TableSource;
import dev.graftsql.table.TableContext;
import dev.graftsql.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TABLE} without a query. Without columns it takes those of the files, or the table, that it points at. */
public record CreateTable(List<String> name, @Nullable StructType columns, TableClauses clauses, boolean ifNotExists)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return new NewTable(declare.tables(), declare.catalog().tableName(name), clauses, null).accesses(false);
    }

    @Override
    public void apply(CommandScope scope) {
        TableName full = scope.catalog().tableName(name);
        try {
            if (scope.tables().find(full).isPresent()) {
                throw full.alreadyExists();
            }
            create(scope, new NewTable(scope.tables(), full, clauses, null));
        } catch (GraftException e) {
            if (!ifNotExists || !e.condition().equals("TABLE_OR_VIEW_ALREADY_EXISTS")) {
                throw e;
            }
        }
    }

    private void create(CommandScope scope, NewTable table) {
        TableContext context = table.define(
                columns == null
                        ? inferLayout(scope, table)
                        : ColumnLayout.of(
                                ColumnDefaults.declare(columns, scope.session()),
                                clauses.partitionColumns(),
                                scope.settings()));
        scope.tables().providerOf(context).create(context);
        if (columns == null && !context.table().partitionColumns().isEmpty()) {
            scope.session()
                    .warn("The table " + table.name()
                            + " is partitioned, and has no rows until MSCK REPAIR TABLE adds its partitions.");
        }
    }

    private ColumnLayout inferLayout(CommandScope scope, NewTable table) {
        if (scope.tables().provider(table.provider()).isPresent()) {
            return ColumnLayout.of(StructType.of(), clauses.partitionColumns(), scope.settings());
        }
        if (!clauses.isExternal() || clauses.hiveStorage() != null) {
            throw new GraftException(
                    "UNABLE_TO_INFER_SCHEMA",
                    "The table " + table.name()
                            + " needs a list of columns, a query, or USING with the LOCATION of files that have columns.");
        }
        TableSource files = scope.open(table.provider(), table.location(), null, clauses.options());
        return ColumnLayout.of(
                PartitionValues.readable(files.schema()),
                clauses.partitionColumns().isEmpty() ? files.partitionColumns() : clauses.partitionColumns(),
                scope.settings());
    }
}
