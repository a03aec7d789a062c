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

/** {@code CREATE CATALOG}. */
public final class CreateCatalog extends BuiltInCommand<DatabaseStatement.CreateCatalog> {
    public CreateCatalog(DatabaseStatement.CreateCatalog statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.CREATE, statement.catalog());
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Names.requireValid(statement.catalog());
        Catalogs shared = scope.catalog().shared();
        // The first part of a name means a catalog before it means a database.
        DatabaseName hidden = new DatabaseName(Catalogs.DEFAULT_CATALOG, statement.catalog());
        if (!shared.names().contains(statement.catalog())
                && (scope.catalog().isReserved(hidden)
                        || scope.catalog()
                                .reader(hidden.catalog())
                                .findDatabase(hidden)
                                .isPresent())) {
            throw new GraftException(
                    "CATALOG_NAME_CLASH",
                    "A catalog named `" + statement.catalog() + "` would hide the database " + hidden + ".");
        }
        if (!shared.create(statement.catalog(), statement.backend(), statement.options()) && !statement.ifNotExists()) {
            throw new GraftException(
                    "CATALOG_ALREADY_EXISTS",
                    "The catalog `" + statement.catalog()
                            + "` already exists. ALTER CATALOG gives it another backend.");
        }
    }
}
