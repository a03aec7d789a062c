package dev.graftsql.engine.command.describe;

import dev.graftsql.catalog.ObjectKind;
import dev.graftsql.catalog.Table;
import dev.graftsql.catalog.TableKind;
import dev.graftsql.engine.catalog.Catalogs;
import dev.graftsql.engine.catalog.StatementCatalog;
import dev.graftsql.engine.catalog.backend.CatalogReader;
import dev.graftsql.engine.catalog.name.DatabaseName;
import dev.graftsql.engine.command.Accesses;
import dev.graftsql.engine.command.BuiltInCommand;
import dev.graftsql.engine.command.CommandScope;
import dev.graftsql.engine.command.NamePattern;
import dev.graftsql.engine.command.Rows;
import dev.graftsql.engine.syntax.statement.DescribeStatement;
import dev.graftsql.engine.table.Tables;
import dev.graftsql.expression.Attribute;
import dev.graftsql.policy.Access;
import dev.graftsql.type.AtomicType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** {@code SHOW TABLES} and {@code SHOW VIEWS}: those of a database, then the session's temporary views. */
public final class ShowRelations extends BuiltInCommand<DescribeStatement.ShowRelations> {
    /** A row of the listing. The database of a session's temporary view is the empty string. */
    record Listed(String database, String name, boolean temporary) {}

    public ShowRelations(DescribeStatement.ShowRelations statement, Tables tables) {
        super(statement, tables);
    }

    @Override
    protected List<Access> accesses(Accesses declare) {
        return declare.database(Access.Action.DESCRIBE, statement.in());
    }

    @Override
    protected List<Attribute> deriveOutput() {
        return List.of(
                new Attribute("namespace", AtomicType.STRING, false),
                new Attribute(statement.viewsOnly() ? "viewName" : "tableName", AtomicType.STRING, false),
                new Attribute("isTemporary", AtomicType.BOOLEAN, false));
    }

    @Override
    protected void execute(CommandScope scope, Rows rows) {
        list().forEach(listed -> rows.add(listed.database(), listed.name(), listed.temporary()));
    }

    List<Listed> list() {
        StatementCatalog catalog = tables.catalog();
        DatabaseName database = catalog.databaseName(statement.in());
        List<Listed> all = new ArrayList<>();
        if (catalog.isReserved(database)) {
            catalog.refuseReservedDatabase(database);
            catalog.temporaryViews().names(true).forEach(name -> all.add(new Listed(database.database(), name, true)));
        } else {
            CatalogReader reader = catalog.reader(database.catalog());
            reader.database(database);
            tables.folders().sweep(database);
            List<String> names = statement.viewsOnly()
                    ? reader.tables(database).stream()
                            .filter(table -> table.kind() == TableKind.VIEW)
                            .map(Table::name)
                            .toList()
                    : reader.names(ObjectKind.TABLE, database.key());
            names.forEach(name -> all.add(new Listed(database.database(), name, false)));
        }
        if (database.catalog().equals(Catalogs.DEFAULT_CATALOG)) {
            catalog.temporaryViews().names(false).forEach(name -> all.add(new Listed("", name, true)));
        }
        Predicate<String> matches = NamePattern.of(statement.pattern());
        return all.stream().filter(listed -> matches.test(listed.name())).toList();
    }
}
