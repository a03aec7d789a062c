package dev.graftsql.engine.command.database;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.NamePattern;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.home.CatalogDefinition;
import dev.graftsql.engine.syntax.statement.DatabaseStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** {@code SHOW CATALOGS}. EXTENDED adds what only an admin may set: the backend and its options. */
public final class ShowCatalogs extends BuiltInCommand<DatabaseStatement.ShowCatalogs> {
    public ShowCatalogs(DatabaseStatement.ShowCatalogs statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    public boolean needsAdmin() {
        return statement.extended();
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return statement.extended() ? textColumns("catalog", "backend", "options") : textColumns("catalog");
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        Predicate<String> wanted = NamePattern.of(statement.pattern());
        for (CatalogDefinition catalog : scope.catalog().shared().definitions()) {
            if (!wanted.test(catalog.name())) {
                continue;
            }
            if (statement.extended()) {
                rows.add(catalog.name(), catalog.backend(), options(catalog));
            } else {
                rows.add(catalog.name());
            }
        }
    }

    private static String options(CatalogDefinition catalog) {
        return Secrets.hide(catalog.options()).entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining(", "));
    }
}
