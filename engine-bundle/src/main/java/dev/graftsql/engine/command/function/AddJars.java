package dev.graftsql.engine.command.function;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.storage.Locations;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;

/** {@code ADD JAR}: jars in which the session's CREATE FUNCTION looks for classes. */
public record AddJars(List<String> paths) implements Operation.Change {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.USE);
    }

    @Override
    public boolean needsAdmin() {
        return true;
    }

    @Override
    public void apply(CommandScope scope) {
        List<Path> jars = paths.stream().map(Locations::path).toList();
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
