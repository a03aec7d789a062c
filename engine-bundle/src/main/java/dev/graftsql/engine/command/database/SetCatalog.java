package dev.graftsql.engine.command.database;

import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.catalog.name.Names;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code SET CATALOG}. */
public final class SetCatalog extends BuiltInCommand<DatabaseStatement.SetCatalog> {
    public SetCatalog(DatabaseStatement.SetCatalog statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.USE, statement.catalog());
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        if (!scope.catalog().shared().names().contains(statement.catalog())) {
            throw Names.noSuchCatalog(statement.catalog());
        }
        if (!scope.catalog().session().current().catalog().equals(statement.catalog())) {
            scope.catalog().session().use(new DatabaseName(statement.catalog(), Catalogs.DEFAULT_DATABASE));
        }
    }
}
