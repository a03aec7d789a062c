package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.PartitionSpec;
import dev.graftsql.engine.syntax.statement.TableStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import java.util.List;

/** {@code ANALYZE TABLES}: every table of a database. One that cannot be read is passed over with a warning. */
public final class AnalyzeTables extends BuiltInCommand<TableStatement.AnalyzeTables> {
    public AnalyzeTables(TableStatement.AnalyzeTables statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return Accesses.both(
                declare.database(Access.Action.DESCRIBE, statement.in()),
                each(declare.catalog()).stream()
                        .flatMap(one -> one.accesses(declare).stream())
                        .toList());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        scope.database(statement.in());
        for (AnalyzeTable one : each(scope.catalog())) {
            try {
                one.execute(scope, rows);
            } catch (GraftException e) {
                if (e.condition().startsWith("QUERY_")) {
                    throw e;
                }
                scope.session().warn(Identifiers.quote(one.name()) + " was not analyzed: " + e.getMessage());
            }
        }
    }

    private List<AnalyzeTable> each(StatementCatalog catalog) {
        DatabaseName database = catalog.databaseName(statement.in());
        return catalog.reader(database.catalog()).tables(database).stream()
                .filter(table -> table.kind() != TableKind.VIEW)
                .map(table -> new AnalyzeTable(
                        new TableStatement.AnalyzeTable(
                                database.child(table.name()).parts(), PartitionSpec.NONE, statement.scan(), List.of()),
                        tables))
                .toList();
    }
}
