package dev.graftsql.engine.catalog.name;

import dev.graftsql.catalog.ObjectKey;
import dev.graftsql.error.GraftException;
import dev.graftsql.type.Identifiers;
import java.util.List;
import java.util.Locale;

/** The full name of a database, in lower case. */
public record DatabaseName(String catalog, String database) {
    public DatabaseName {
        catalog = catalog.toLowerCase(Locale.ROOT);
        database = database.toLowerCase(Locale.ROOT);
    }

    public List<String> parts() {
        return List.of(catalog, database);
    }

    public ObjectKey key() {
        return ObjectKey.database(database);
    }

    public TableName child(String name) {
        return new TableName(catalog, database, name);
    }

    public GraftException notFound() {
        return new GraftException("SCHEMA_NOT_FOUND", "There is no database " + this + ".");
    }

    @Override
    public String toString() {
        return Identifiers.quote(parts());
    }
}
