package dev.graftsql.engine.command.function;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructField;
import java.util.List;

/** {@code LIST JARS}: those of the given ones that the session has added, or all. */
public record ListJars(List<String> paths) implements Operation.Report {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("Results");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        scope.catalog().session().jars().stream()
                .filter(jar -> paths.isEmpty()
                        || paths.stream().anyMatch(path -> jar.endsWith(path.substring(path.lastIndexOf('/') + 1))))
                .forEach(rows::add);
    }
}
