package dev.graftsql.engine.command.function;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.FunctionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import java.util.List;

/** {@code LIST JARS}: those of the given ones that the session has added, or all. */
public final class ListJars extends BuiltInCommand<FunctionStatement.ListJars> {
    public ListJars(FunctionStatement.ListJars statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return textColumns("Results");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        scope.catalog().session().jars().stream()
                .filter(jar -> statement.paths().isEmpty()
                        || statement.paths().stream()
                                .anyMatch(path -> jar.endsWith(path.substring(path.lastIndexOf('/') + 1))))
                .forEach(rows::add);
    }
}
