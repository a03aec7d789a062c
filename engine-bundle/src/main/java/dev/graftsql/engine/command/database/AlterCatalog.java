package dev.graftsql.engine.command.database;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code ALTER CATALOG ... USING}, which switches a catalog's backend while queries run. */
public final class AlterCatalog extends BuiltInCommand<DatabaseStatement.AlterCatalog> {
    public AlterCatalog(DatabaseStatement.AlterCatalog statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.catalog(Access.Action.ALTER, statement.catalog());
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        scope.catalog()
                .shared()
                .switchBackend(statement.catalog(), statement.backend(), statement.options(), statement.copyMetadata());
    }
}
