package dev.graftsql.engine.command.function;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.function.jar.FunctionLoader;
import dev.graftsql.engine.syntax.statement.FunctionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code ADD JAR}: jars in which the session's CREATE FUNCTION looks for classes. */
public final class AddJars extends BuiltInCommand<FunctionStatement.AddJars> {
    public AddJars(FunctionStatement.AddJars statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.USE);
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        List<String> jars =
                statement.paths().stream().map(FunctionLoader::locate).toList();
        jars.forEach(scope.catalog().session()::addJar);
    }
}
