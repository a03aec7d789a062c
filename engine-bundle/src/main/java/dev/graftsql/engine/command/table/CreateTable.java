package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Table;
import dev.graftsql.engine.catalog.CatalogSettings;
import dev.graftsql.engine.catalog.ColumnDefaults;
import dev.graftsql.engine.catalog.Locations;
import dev.graftsql.engine.catalog.TableName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.Execution;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Target;
import dev.graftsql.engine.command.insert.QueryLayout;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TABLE} without a query. Without columns it takes those of the files at its location. */
public record CreateTable(List<String> name, @Nullable StructType columns, TableClauses clauses, boolean ifNotExists)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.placing(
                declare.object(
                        Access.Action.CREATE,
                        Access.Target.TABLE,
                        name,
                        clauses.resolveLocation(
                                declare.catalog(), declare.catalog().tableName(name))),
                clauses.isExternal());
    }

    @Override
    public void apply(Execution execution) {
        TableName full = execution.catalog().tableName(name);
        if (TableCreation.isTaken(execution, full, ifNotExists)) {
            return;
        }
        QueryLayout layout = columns == null
                ? inferLayout(execution, full)
                : QueryLayout.of(
                        new StructType(columns.fields().stream()
                                .map(column -> ColumnDefaults.declare(column, execution.session()))
                                .toList()),
                        clauses.partitionColumns(),
                        execution.settings());
        Table table = clauses.define(execution, full, layout);
        TableCreation.createEmpty(execution, new Target(full, table), ifNotExists);
        if (columns == null && !table.partitionColumns().isEmpty()) {
            execution
                    .session()
                    .warn("The table " + full
                            + " is partitioned, and has no rows until MSCK REPAIR TABLE adds its partitions.");
        }
    }

    private QueryLayout inferLayout(Execution execution, TableName full) {
        if (!clauses.isExternal() || clauses.hiveStorage() != null) {
            throw new GraftException(
                    "UNABLE_TO_INFER_SCHEMA",
                    "The table " + full
                            + " needs a list of columns, a query, or USING with the LOCATION of files that have columns.");
        }
        String format = clauses.provider() != null
                ? clauses.provider()
                : execution.settings().get(CatalogSettings.DEFAULT_SOURCE);
        TableSource files = execution.open(
                format,
                Locations.path(clauses.resolveLocation(execution.catalog(), full))
                        .toString(),
                null,
                clauses.options());
        return QueryLayout.of(
                files.schema(),
                clauses.partitionColumns().isEmpty() ? files.partitionColumns() : clauses.partitionColumns(),
                execution.settings());
    }
}
