package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.DatabaseName;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.PartitionSpec;
import dev.graftsql.error.GraftException;
import dev.graftsql.policy.Access;
import dev.graftsql.type.Identifiers;
import java.util.List;

/** {@code ANALYZE TABLES}: every table of a database. One that cannot be read is passed over with a warning. */
public record AnalyzeTables(List<String> in, boolean scan) implements Operation.Change {
    @Override
    public List<Access> accesses(Accesses declare) {
        return Accesses.both(
                declare.database(Access.Action.DESCRIBE, in),
                each(declare.catalog()).stream()
                        .flatMap(one -> one.accesses(declare).stream())
                        .toList());
    }

    @Override
    public void apply(CommandScope scope) {
        scope.database(in);
        for (AnalyzeTable one : each(scope.catalog())) {
            try {
                one.apply(scope);
            } catch (GraftException e) {
                if (e.condition().startsWith("QUERY_")) {
                    throw e;
                }
                scope.session().warn(Identifiers.quote(one.name()) + " was not analyzed: " + e.getMessage());
            }
        }
    }

    private List<AnalyzeTable> each(StatementCatalog catalog) {
        DatabaseName database = catalog.databaseName(in);
        return catalog.reader(database.catalog()).tables(database).stream()
                .filter(table -> table.kind() != TableKind.VIEW)
                .map(table ->
                        new AnalyzeTable(database.child(table.name()).parts(), PartitionSpec.NONE, scan, List.of()))
                .toList();
    }
}
