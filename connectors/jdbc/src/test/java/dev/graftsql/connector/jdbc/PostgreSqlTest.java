package dev.graftsql.connector.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.QueryResult;
import dev.graftsql.expression.Literal;
import dev.graftsql.extension.SessionContext;
import dev.graftsql.policy.RelationPolicy;
import dev.graftsql.policy.RelationReference;
import dev.graftsql.policy.Restriction;
import dev.graftsql.policy.RuledTable;
import dev.graftsql.testkit.TestSession;
import dev.graftsql.vector.Batch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "graft.postgresql", matches = "true")
class PostgreSqlTest extends DatabaseCases {
    private static PostgreSqlServer server;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        server = new PostgreSqlServer(folder);
        server.database()
                .execute(
                        "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Override
    TestDatabase database() {
        return server.database();
    }

    @Override
    String caselessText() {
        return "TEXT COLLATE caseless";
    }

    @Override
    boolean storesNaN() {
        return true;
    }

    @Override
    String endlessQuery() {
        return "SELECT n FROM held, pg_sleep(3600)";
    }

    @Test
    void otherTypesAreTextAndArraysAreArrays() {
        database()
                .execute(
                        "CREATE TYPE mood AS ENUM ('sad', 'glad')",
                        "CREATE TABLE rich (u UUID, j JSONB, m mood, c CHAR(3), a TEXT[], n NUMERIC(4, 1)[], d DATE[], b BYTEA[], g INT[])");
        session.execute("""
                INSERT INTO db.public.rich VALUES ('00000000-0000-0000-0000-000000000001', '{"a": 1}', 'sad', 'a', array('x"\\\\,', NULL, 'NULL'),
                  array(1.5), array(DATE'-0043-03-15'), array(X'41'), NULL)""");
        session.assertRows(
                "SELECT u, j, m, c, a[0], a[1] IS NULL, length(a[2]), n, d, string(b[0]) FROM db.public.rich WHERE m > 'glad' AND c = 'a  '",
                "00000000-0000-0000-0000-000000000001|{\"a\": 1}|sad|a  |x\"\\,|true|4|[1.5]|[-0043-03-15]|A");
        database().execute("UPDATE rich SET g = '{{1}, {2}}', d = '{infinity}'");
        session.assertFails("FAILED_JDBC.VALUE_DOES_NOT_FIT", "SELECT g FROM db.public.rich");
        session.assertFails("FAILED_JDBC.VALUE_DOES_NOT_FIT", "SELECT d FROM db.public.rich");
    }

    @Test
    void schemasAreDatabases() {
        database()
                .execute(
                        "CREATE SCHEMA \"Sales_1\"",
                        "CREATE SCHEMA \"Salesx1\"",
                        "CREATE TABLE \"Salesx1\".twin (id INT)",
                        "CREATE TABLE \"Salesx1\".\"Twin\" (id INT)");
        session.execute(
                "CREATE DATABASE db.made; CREATE TABLE db.made.t (id INT); CREATE TABLE db.sales_1.t AS SELECT 1 id");
        assertThat(session.rows("SHOW DATABASES IN db"))
                .contains("default", "public", "made", "sales_1")
                .doesNotContain("pg_catalog");
        session.assertRows("SHOW TABLES IN db.sales_1", "sales_1|t|false");
        session.assertFails("AMBIGUOUS_REFERENCE", "SELECT * FROM db.salesx1.Twin");
        session.assertFails("SCHEMA_NOT_EMPTY", "DROP DATABASE db.made");
        session.execute("DROP DATABASE db.made CASCADE; CREATE CATALOG sales USING database OPTIONS ("
                + database().options() + ", currentSchema '\"Sales_1\"')");
        session.assertRows("SELECT * FROM sales.default.t", "1");
        session.execute("DROP CATALOG sales");
    }

    @Test
    void aRuleForOneNameOfATableClosesTheOther() {
        session.execute("CREATE TABLE db.public.ruled AS SELECT 1 id; CREATE TABLE db.public.ruled_not AS SELECT 2 id");
        RelationPolicy policy = new RelationPolicy() {
            @Override
            public Restriction restrict(RelationReference relation, SessionContext context) {
                return relation.name().equals(List.of("db", "public", "ruled"))
                        ? new Restriction(Literal.FALSE, Map.of())
                        : Restriction.NONE;
            }

            @Override
            public List<RuledTable> tables(SessionContext context) {
                return List.of(new RuledTable(List.of("db", "public", "ruled"), true));
            }
        };
        try (TestSession bound = TestDatabase.platform().sessionWith(policy)) {
            bound.assertRows("SELECT * FROM db.public.ruled");
            bound.assertFails("INSUFFICIENT_PRIVILEGES", "SELECT * FROM db.default.ruled");
            bound.assertFails("INSUFFICIENT_PRIVILEGES", "TRUNCATE TABLE db.default.ruled");
            bound.assertRows("SELECT * FROM db.default.ruled_not", "2");
        }
    }

    @Test
    void rangesReadOneStateWhileRowsMove() throws SQLException {
        database().execute("CREATE TABLE moving AS SELECT id, id AS place FROM generate_series(1, 100000) id");
        view("parts", "dbtable 'moving', partitionColumn 'place', lowerBound 0, upperBound 100000, numPartitions 40");
        int rows = 0;
        try (QueryResult result =
                session.graft().prepare("SELECT id FROM parts").execute()) {
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                if (rows == 0) {
                    database().execute("UPDATE moving SET place = 0 WHERE id > 99000");
                }
                rows += batch.size();
            }
        }
        assertThat(rows).isEqualTo(100_000);
        assertThat(openTransactions()).isZero();
    }

    @Test
    void rowsAreFetchedAsTheyAreNeeded() {
        view("vast", "query 'SELECT generate_series(1, 100000000000) AS n', pushDownLimit false");
        session.assertRows("SELECT * FROM vast LIMIT 2", "1", "2");
    }

    @Test
    void aWrongPasswordIsToldAndNotShown() {
        assertThat(session.assertFails(
                                "FAILED_JDBC.CONNECTION",
                                "CREATE CATALOG shut USING database OPTIONS (url '"
                                        + database().url() + "?user=ada&password=WRONG')")
                        .getMessage())
                .contains("authentication failed")
                .doesNotContain("WRONG");
    }

    private int openTransactions() throws SQLException {
        try (Connection connection = database().connect();
                Statement statement = connection.createStatement();
                ResultSet count = statement.executeQuery(
                        "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'")) {
            count.next();
            return count.getInt(1);
        }
    }
}
