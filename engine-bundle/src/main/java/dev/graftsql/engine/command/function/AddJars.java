package dev.graftsql.engine.command.function;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.engine.syntax.statement.FunctionStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;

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
        List<Path> jars = statement.paths().stream().map(Locations::path).toList();
        for (Path jar : jars) {
            try {
                new JarFile(jar.toFile()).close();
            } catch (IOException e) {
                throw new GraftException(
                        Files.exists(jar) ? "FAILED_READ_FILE" : "PATH_NOT_FOUND",
                        "Cannot read the jar " + jar + ": " + e,
                        e);
            }
        }
        jars.forEach(jar -> scope.catalog().session().addJar(Locations.of(jar)));
    }
}
