package dev.graftsql.engine.catalog.name;

import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.error.GraftException;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Locale;

/** The full name of a table, view or function, in lower case. */
public record TableName(String catalog, String database, String name) {
    public TableName {
        catalog = catalog.toLowerCase(Locale.ROOT);
        database = database.toLowerCase(Locale.ROOT);
        name = name.toLowerCase(Locale.ROOT);
    }

    public static TableName of(List<String> parts) {
        return new TableName(parts.get(0), parts.get(1), parts.get(2));
    }

    public List<String> parts() {
        return List.of(catalog, database, name);
    }

    public DatabaseName parent() {
        return new DatabaseName(catalog, database);
    }

    public ObjectKey key() {
        return ObjectKey.table(database, name);
    }

    public ObjectKey functionKey() {
        return ObjectKey.function(database, name);
    }

    public GraftException notFound() {
        return new GraftException("TABLE_OR_VIEW_NOT_FOUND", "There is no table or view " + this + ".");
    }

    public GraftException alreadyExists() {
        return new GraftException("TABLE_OR_VIEW_ALREADY_EXISTS", "The table or view " + this + " already exists.");
    }

    @Override
    public String toString() {
        return Identifiers.quote(parts());
    }
}
