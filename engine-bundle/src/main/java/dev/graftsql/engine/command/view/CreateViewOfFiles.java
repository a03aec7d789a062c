package dev.graftsql.engine.command.view;

import dev.graftsql.engine.catalog.NameScope;
import dev.graftsql.engine.catalog.Options;
import dev.graftsql.engine.catalog.PartitionValues;
import dev.graftsql.engine.catalog.TemporaryView;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.Named;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.plan.LocalRelation;
import dev.graftsql.policy.Access;
import dev.graftsql.source.TableSource;
import dev.graftsql.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code CREATE TEMPORARY VIEW ... USING}. The files are listed afresh for each statement. */
public record CreateViewOfFiles(
        List<String> name,
        boolean global,
        boolean replace,
        @Nullable StructType columns,
        String format,
        Map<String, String> options)
        implements Operation.Change, Named {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.temporaryView(
                Access.Action.CREATE, CreateTemporaryView.fullName(declare.catalog(), name, global));
    }

    @Override
    public void apply(CommandScope scope) {
        List<String> full = CreateTemporaryView.fullName(scope.catalog(), name, global);
        boolean ofProvider = scope.tables().provider(format).isPresent();
        if (!ofProvider) {
            scope.tables().folders().formats().named(format);
        }
        String path = Options.get(options, Options.PATH).orElse(ofProvider ? "" : null);
        if (path == null && columns == null) {
            throw new GraftException(
                    "UNABLE_TO_INFER_SCHEMA", "The view needs the option `path`, or a list of columns.");
        }
        TemporaryView view;
        if (path == null) {
            StructType schema = PartitionValues.readable(Objects.requireNonNull(columns));
            view = new TemporaryView.OfQuery(
                    null,
                    new LocalRelation(Attribute.of(schema), List.of()),
                    NameScope.permanent(scope.catalog().scope().current()),
                    Map.of(),
                    schema,
                    List.of());
        } else {
            TableSource files = scope.open(format, path, columns, options);
            view = new TemporaryView.OfFiles(
                    format,
                    path,
                    Options.without(options, Options.PATH),
                    files.schema(),
                    files.partitionColumns(),
                    columns != null);
        }
        scope.catalog().temporaryViews().put(full, view, replace);
        scope.announce(full);
    }
}
