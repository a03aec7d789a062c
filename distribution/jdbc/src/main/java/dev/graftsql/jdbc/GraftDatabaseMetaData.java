package dev.graftsql.jdbc;

import dev.graftsql.CatalogBrowser;
import dev.graftsql.error.GraftException;
import dev.graftsql.setting.Secrets;
import dev.graftsql.type.Identifiers;
import dev.graftsql.type.StructField;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lists what the catalogs hold, through SQL, so that a policy hides here what it hides there. A JDBC schema is a database.
 * A session's temporary views have neither catalog nor schema.
 */
final class GraftDatabaseMetaData extends AbsentObjectsMetaData {
    private static final Logger LOG = LoggerFactory.getLogger(GraftDatabaseMetaData.class);

    private record Database(String catalog, String name) {}

    private record Relation(
            @Nullable String catalog, @Nullable String database, String name, boolean isView) {
        String sqlName() {
            return catalog == null || database == null
                    ? Identifiers.quote(name)
                    : Identifiers.quote(List.of(catalog, database, name));
        }
    }

    private final GraftConnection connection;
    private final String url;

    GraftDatabaseMetaData(GraftConnection connection, String url) {
        this.connection = connection;
        this.url = url;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return Secrets.hide(url);
    }

    @Override
    public String getUserName() throws SQLException {
        return connection.session().user();
    }

    @Override
    public ResultSet getTypeInfo() {
        return TypeInfo.list();
    }

    @Override
    public ResultSet getTableTypes() {
        var rows = new MetaDataRows("TABLE_TYPE");
        rows.add("TABLE");
        rows.add("VIEW");
        return rows.toResultSet();
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        var rows = new MetaDataRows("TABLE_CAT");
        for (String catalog : SqlErrors.translating(browser()::listCatalogs)) {
            rows.add(catalog);
        }
        return rows.sortedBy("TABLE_CAT").toResultSet();
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern) throws SQLException {
        var rows = new MetaDataRows("TABLE_SCHEM TABLE_CATALOG");
        for (Database database : databases(catalog, schemaPattern)) {
            rows.add(database.name(), database.catalog());
        }
        return rows.sortedBy("TABLE_CATALOG", "TABLE_SCHEM").toResultSet();
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            String @Nullable [] types)
            throws SQLException {
        var rows = new MetaDataRows("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
                SELF_REFERENCING_COL_NAME REF_GENERATION""");
        for (Relation relation : relations(catalog, schemaPattern, tablePattern)) {
            String type = relation.isView() ? "VIEW" : "TABLE";
            if (types == null || Arrays.stream(types).anyMatch(type::equalsIgnoreCase)) {
                rows.add(
                        relation.catalog(),
                        relation.database(),
                        relation.name(),
                        type,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null);
            }
        }
        return rows.sortedBy("TABLE_TYPE", "TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME")
                .toResultSet();
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern)
            throws SQLException {
        var rows = new MetaDataRows("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int
                DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF SQL_DATA_TYPE:int
                SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA
                SCOPE_TABLE SOURCE_DATA_TYPE:short IS_AUTOINCREMENT IS_GENERATEDCOLUMN""");
        Predicate<String> wanted = NamePattern.of(columnPattern);
        for (Relation relation : relations(catalog, schemaPattern, tablePattern)) {
            List<StructField> fields = columns(relation);
            for (int i = 0; i < fields.size(); i++) {
                StructField field = fields.get(i);
                JdbcType type = JdbcType.of(field.type());
                if (wanted.test(field.name())) {
                    rows.add(
                            relation.catalog(),
                            relation.database(),
                            relation.name(),
                            field.name(),
                            type.code(),
                            type.name(),
                            type.precision(),
                            null,
                            type.scale(),
                            type.isNumber() ? Integer.valueOf(10) : null,
                            field.nullable() ? columnNullable : columnNoNulls,
                            field.comment().orElse(null),
                            null,
                            null,
                            null,
                            null,
                            i + 1,
                            field.nullable() ? "YES" : "NO",
                            null,
                            null,
                            null,
                            null,
                            "NO",
                            "NO");
                }
            }
        }
        return rows.sortedBy("TABLE_CAT", "TABLE_SCHEM", "TABLE_NAME").toResultSet();
    }

    /** Lists the functions that the session can call, whatever catalog and schema are asked for. */
    @Override
    public ResultSet getFunctions(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String functionPattern)
            throws SQLException {
        var rows =
                new MetaDataRows("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short SPECIFIC_NAME");
        Predicate<String> wanted = NamePattern.of(functionPattern);
        for (String name : SqlErrors.translating(browser()::listFunctions)) {
            if (wanted.test(name)) {
                rows.add(null, null, name, null, functionResultUnknown, name);
            }
        }
        return rows.sortedBy("FUNCTION_NAME").toResultSet();
    }

    /** One broken view or forbidden table must not hide the columns of all the others, so it is logged and left out. */
    private List<StructField> columns(Relation relation) throws SQLException {
        try {
            return browser().listColumns(relation.sqlName()).fields();
        } catch (GraftException e) {
            LOG.warn("The columns of {} are not listed: {}", relation.sqlName(), e.getMessage());
            return List.of();
        }
    }

    private Set<Relation> relations(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String tablePattern)
            throws SQLException {
        CatalogBrowser browser = browser();
        Predicate<String> wanted = NamePattern.of(tablePattern);
        Set<Relation> relations = new LinkedHashSet<>();
        for (Database database : databases(catalog, schemaPattern)) {
            String name = Identifiers.quote(List.of(database.catalog(), database.name()));
            for (CatalogBrowser.Table table : SqlErrors.translating(() -> browser.listTables(name))) {
                if (!table.isTemporary() && wanted.test(table.name())) {
                    relations.add(new Relation(database.catalog(), database.name(), table.name(), table.isView()));
                }
            }
        }
        if ((catalog == null || catalog.isEmpty())
                && NamePattern.of(schemaPattern).test("")) {
            for (CatalogBrowser.Table table : SqlErrors.translating(() -> browser.listTables())) {
                if (table.isTemporary() && wanted.test(table.name())) {
                    relations.add(new Relation(null, null, table.name(), true));
                }
            }
        }
        return relations;
    }

    private List<Database> databases(@Nullable String wantedCatalog, @Nullable String schemaPattern)
            throws SQLException {
        CatalogBrowser browser = browser();
        Predicate<String> wanted = NamePattern.of(schemaPattern);
        return SqlErrors.translating(() -> browser.listCatalogs().stream()
                .filter(catalog -> wantedCatalog == null || wantedCatalog.equalsIgnoreCase(catalog))
                .flatMap(catalog -> browser.listDatabases(Identifiers.quote(catalog)).stream()
                        .filter(wanted)
                        .map(name -> new Database(catalog, name)))
                .toList());
    }

    private CatalogBrowser browser() throws SQLException {
        return connection.session().catalog();
    }
}
