package dev.graftsql;

import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.Unrecorded;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructType;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The catalog statements as methods. Each runs SQL in the session, on the calling thread, so policies apply to it. Names
 * are written as in SQL, with backticks where needed: see {@link Identifiers#quote(String)}.
 */
public final class CatalogBrowser {
    /**
     * A table or view.
     *
     * @param database empty for a temporary view of the session
     */
    public record Table(String database, String name, boolean isView, boolean isTemporary) {}

    private final GraftSession session;
    private final boolean recorded;

    CatalogBrowser(GraftSession session) {
        this(session, true);
    }

    private CatalogBrowser(GraftSession session, boolean recorded) {
        this.session = session;
        this.recorded = recorded;
    }

    /**
     * Returns a browser for a host that asks again and again. Policies still apply to its questions, but they stay out of
     * the history and no listener hears of them. The changes that it makes are recorded.
     */
    public CatalogBrowser unrecorded() {
        return new CatalogBrowser(session, false);
    }

    /** Returns the catalog in which names without one are looked up. */
    public String currentCatalog() {
        return firstColumn("SELECT current_catalog()").getFirst();
    }

    /** Returns the database in which names without one are looked up. */
    public String currentDatabase() {
        return firstColumn("SELECT current_database()").getFirst();
    }

    /** Changes the current catalog. */
    public void setCurrentCatalog(String catalog) {
        run("SET CATALOG " + checked(catalog));
    }

    /** Changes the current database. */
    public void setCurrentDatabase(String database) {
        run("USE " + checked(database));
    }

    /** Returns the names of the catalogs. */
    public List<String> listCatalogs() {
        return firstColumn("SHOW CATALOGS");
    }

    /** Returns the names of the current catalog's databases. */
    public List<String> listDatabases() {
        return firstColumn("SHOW DATABASES");
    }

    /** Returns the names of a catalog's databases. */
    public List<String> listDatabases(String catalog) {
        return firstColumn("SHOW DATABASES IN " + checked(catalog));
    }

    /** Returns the tables and views of the current database, and the session's temporary views. */
    public List<Table> listTables() {
        return tables("");
    }

    /** Returns the tables and views of a database, and the session's temporary views. */
    public List<Table> listTables(String database) {
        return tables(" IN " + checked(database));
    }

    /** Returns the columns of a table or view. */
    public StructType listColumns(String table) {
        return question("SELECT * FROM " + checked(table)).schema();
    }

    /** Returns the names of the functions that the session can call. */
    public List<String> listFunctions() {
        return firstColumn("SHOW FUNCTIONS");
    }

    /** Tells whether a database exists. */
    public boolean databaseExists(String database) {
        return isFound("DESCRIBE DATABASE " + checked(database));
    }

    /** Tells whether a table or view exists. */
    public boolean tableExists(String table) {
        return isFound("DESCRIBE TABLE " + checked(table));
    }

    /** Tells whether a function exists. */
    public boolean functionExists(String function) {
        return isFound("DESCRIBE FUNCTION " + checked(function));
    }

    /** Reads a table or view into the platform's cache. */
    public void cacheTable(String table) {
        run("CACHE TABLE " + checked(table));
    }

    /** Removes a table or view from the cache. */
    public void uncacheTable(String table) {
        run("UNCACHE TABLE " + checked(table));
    }

    /** Empties the cache. */
    public void clearCache() {
        run("CLEAR CACHE");
    }

    /** Forgets what is cached of a table, after another program has written to it. */
    public void refreshTable(String table) {
        run("REFRESH TABLE " + checked(table));
    }

    private List<Table> tables(String scope) {
        Set<Table> views = new HashSet<>();
        for (Row row : ask("SHOW VIEWS" + scope)) {
            views.add(table(row, true));
        }
        return ask("SHOW TABLES" + scope).stream()
                .map(row -> table(row, row.getBoolean(2) || views.contains(table(row, true))))
                .toList();
    }

    private static Table table(Row row, boolean isView) {
        return new Table(
                Objects.requireNonNullElse(row.getString(0), ""),
                Objects.requireNonNull(row.getString(1)),
                isView,
                row.getBoolean(2));
    }

    private boolean isFound(String statement) {
        try {
            ask(statement);
            return true;
        } catch (GraftException e) {
            return switch (e.condition()) {
                case "SCHEMA_NOT_FOUND", "TABLE_OR_VIEW_NOT_FOUND", "UNRESOLVED_ROUTINE", "ROUTINE_NOT_FOUND" -> false;
                default -> throw e;
            };
        }
    }

    /** Refuses all but words and quoted parts joined by dots, so that a name cannot carry more SQL. */
    private static String checked(String name) {
        String part = "(?:[\\p{L}\\p{N}_]++|`(?:[^`]|``)*+`)";
        if (!name.matches(part + "(?:\\." + part + ")*+")) {
            throw new GraftException(
                    "INVALID_IDENTIFIER",
                    "'" + name
                            + "' is not a name. Put backticks around a part with other characters than letters, digits and _.");
        }
        return name;
    }

    private List<String> firstColumn(String statement) {
        return ask(statement).stream()
                .map(row -> Objects.requireNonNull(row.getString(0)))
                .toList();
    }

    private List<Row> ask(String statement) {
        try (QueryResult result = question(statement).execute()) {
            return result.collect();
        }
    }

    private SqlStatement question(String text) {
        SqlStatement statement = session.prepare(text);
        if (!recorded) {
            ((Unrecorded) statement).markUnrecorded();
        }
        return statement;
    }

    private void run(String statement) {
        session.prepare(statement).execute().close();
    }
}
