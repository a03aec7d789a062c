package dev.graftsql.engine.command.view;

import dev.graftsql.engine.catalog.column.ColumnTypes;
import dev.graftsql.engine.catalog.temporary.NameScope;
import dev.graftsql.engine.catalog.temporary.TemporaryView;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.Options;
import dev.graftsql.engine.syntax.statement.ViewStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.policy.Access;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** {@code CREATE TEMPORARY VIEW ... USING}. The files are listed afresh for each statement. */
public final class CreateViewOfFiles extends BuiltInCommand<ViewStatement.CreateViewOfFiles> {
    public CreateViewOfFiles(ViewStatement.CreateViewOfFiles statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.temporaryView(
                Access.Action.CREATE,
                CreateTemporaryView.fullName(declare.catalog(), statement.name(), statement.global()));
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        List<String> full = CreateTemporaryView.fullName(scope.catalog(), statement.name(), statement.global());
        boolean ofProvider = tables.provider(statement.format()).isPresent();
        if (!ofProvider) {
            tables.folders().formats().named(statement.format());
        }
        String path = Options.get(statement.options(), Options.PATH).orElse(ofProvider ? "" : null);
        if (path == null && statement.columns() == null) {
            throw new GraftException(
                    "UNABLE_TO_INFER_SCHEMA", "The view needs the option `path`, or a list of columns.");
        }
        TemporaryView view;
        if (path == null) {
            StructType schema = ColumnTypes.readable(Objects.requireNonNull(statement.columns()));
            view = new TemporaryView.OfQuery(
                    null,
                    new LocalRelation(Attribute.of(schema), List.of()),
                    NameScope.permanent(scope.catalog().scope().current()),
                    Map.of(),
                    schema,
                    List.of());
        } else {
            TableSource files = scope.open(statement.format(), path, statement.columns(), statement.options());
            view = new TemporaryView.OfFiles(
                    statement.format(),
                    path,
                    Options.without(statement.options(), Options.PATH),
                    files.schema(),
                    files.partitionColumns(),
                    statement.columns() != null);
        }
        scope.catalog().temporaryViews().put(full, view, statement.replace());
        scope.announce(full);
    }
}
