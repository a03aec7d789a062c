package dev.graftsql.engine.command.database;

import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.NamePattern;
import dev.graftsql.engine.command.Operation;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.home.CatalogDefinition;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import dev.graftsql.type.StructField;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code SHOW CATALOGS}. EXTENDED adds what only an admin may set: the backend and its options. */
public record ShowCatalogs(@Nullable String pattern, boolean extended) implements Operation.Report {
    @Override
    public List<Access> accesses(Accesses declare) {
        return declare.session(Access.Action.DESCRIBE);
    }

    @Override
    public boolean needsAdmin() {
        return extended;
    }

    @Override
    public List<StructField> columns() {
        return extended ? Report.text("catalog", "backend", "options") : Report.text("catalog");
    }

    @Override
    public void report(CommandScope scope, Rows rows) {
        Predicate<String> wanted = NamePattern.of(pattern);
        for (CatalogDefinition catalog : scope.catalog().shared().definitions()) {
            if (!wanted.test(catalog.name())) {
                continue;
            }
            if (extended) {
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
