package dev.graftsql.engine.command.table;

import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.cast.CharTypes;
import dev.graftsql.engine.catalog.Options;
import dev.graftsql.engine.catalog.TemporaryView;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.syntax.TableClauses;
import dev.graftsql.policy.Access;
import dev.graftsql.type.StructType;
import java.util.List;

/** {@code CREATE TABLE ... LIKE}: the columns, format, partitioning and buckets of a table or view, without its rows. */
public record CreateTableLike(List<String> name, List<String> like, TableClauses clauses, boolean ifNotExists)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return Accesses.both(
                new CreateTable(name, null, clauses, ifNotExists).accesses(declare),
                declare.relation(Access.Action.DESCRIBE, like));
    }

    @Override
    public void apply(CommandScope scope) {
        TemporaryView view = scope.catalog().temporaryViews().find(like).orElse(null);
        Table model = view != null
                ? Table.of("", "", TableKind.VIEW, ColumnLayout.ofQuery(view.schema()))
                : scope.relation(like).table();
        boolean ownFormat =
                clauses.provider() != null || clauses.hiveStorage() != null || model.kind() == TableKind.VIEW;
        TableClauses merged = new TableClauses(
                ownFormat ? clauses.provider() : model.provider(),
                ownFormat ? clauses.options() : Options.merge(model.options(), clauses.options()),
                clauses.properties(),
                model.partitionColumns(),
                model.buckets(),
                ownFormat ? clauses.hiveStorage() : model.hiveStorage(),
                clauses.location(),
                clauses.comment());
        StructType columns =
                model.kind() == TableKind.VIEW ? ColumnLayout.ofQuery(CharTypes.erase(model.schema())) : model.schema();
        new CreateTable(name, columns, merged, ifNotExists).apply(scope);
    }
}
