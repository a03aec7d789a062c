package dev.graftsql.engine.command.database;

import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.NamePattern;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code SHOW DATABASES}, of the current or a named catalog. */
public final class ShowDatabases extends BuiltInCommand<DatabaseStatement.ShowDatabases> {
    public ShowDatabases(DatabaseStatement.ShowDatabases statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.catalog(
                Access.Action.DESCRIBE,
                declare.catalog().databaseName(statement.in()).catalog());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("namespace");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        String catalog = scope.catalog().databaseName(statement.in()).catalog();
        if (statement.in().isEmpty()
                || (statement.in().size() == 1 && statement.in().getFirst().equalsIgnoreCase(catalog))) {
            scope.catalog().reader(catalog).names(ObjectKind.DATABASE, null).stream()
                    .filter(NamePattern.of(statement.pattern()))
                    .forEach(rows::add);
        } else {
            // A database holds no databases, but it must exist.
            scope.database(statement.in());
        }
    }
}
