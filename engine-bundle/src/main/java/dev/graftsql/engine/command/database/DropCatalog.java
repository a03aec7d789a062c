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
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code DROP CATALOG}, which forgets the name and leaves the backend's content and the files. */
public final class DropCatalog extends BuiltInCommand<DatabaseStatement.DropCatalog> {
    public DropCatalog(DatabaseStatement.DropCatalog statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.DROP, statement.catalog());
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        if (statement.catalog().equals(Catalogs.DEFAULT_CATALOG)) {
            throw new GraftException(
                    "UNSUPPORTED_FEATURE.DROP_CATALOG",
                    "The default catalog cannot be dropped. ALTER CATALOG gives it another backend.");
        }
        if (!scope.catalog().shared().drop(statement.catalog()) && !statement.ifExists()) {
            throw Names.noSuchCatalog(statement.catalog());
        }
        if (scope.catalog().session().current().catalog().equals(statement.catalog())) {
            scope.catalog().session().use(new DatabaseName(Catalogs.DEFAULT_CATALOG, Catalogs.DEFAULT_DATABASE));
        }
    }
}
