package dev.graftsql.engine.command.function;

import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.NamePattern;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructField;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** {@code SHOW FUNCTIONS}. A user's are the temporary ones and those of the database. */
public record ShowFunctions(
        List<String> in,
        boolean user,
        boolean system,
        @Nullable String pattern) implements Operation.Report {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.database(Access.Action.DESCRIBE, in);
    }

    @Override
    public List<StructField> columns() {
        return Report.text("function");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        StatementCatalog catalog = scope.catalog();
        DatabaseName database = scope.database(in);
        Predicate<String> matches = NamePattern.of(pattern);
        Set<String> names = new TreeSet<>();
        if (system) {
            new KnownFunctions(catalog)
                    .system().keySet().stream().filter(matches).forEach(names::add);
        }
        if (user) {
            catalog.session().functions().keySet().stream().filter(matches).forEach(names::add);
            catalog.reader(database.catalog()).names(ObjectKind.FUNCTION, database.key()).stream()
                    .filter(matches)
                    .forEach(name ->
                            names.add(String.join(".", database.child(name).parts())));
        }
        names.forEach(rows::add);
    }
}
