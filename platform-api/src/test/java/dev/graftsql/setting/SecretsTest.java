package dev.graftsql.setting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretsTest {
    @Test
    void keysAndValuesAreSecretByOneDefinition() {
        for (String key : "password PASSWD db.pwd apiKey api_key secret-key fs.s3a.access.key access-key authToken"
                .split(" ", -1)) {
            assertThat(Secrets.hide(Map.of(key, "HUNTER"))).containsEntry(key, Secrets.HIDDEN);
            assertHidden("SET `" + key + "` = HUNTER and more");
            assertHidden("CREATE TABLE t (a INT) OPTIONS ('" + key + "' 'HUNTER')");
            assertHidden("ALTER TABLE t SET TBLPROPERTIES (`" + key + "`=\"HUNTER\")");
        }
        """
        jdbc:postgresql://bob:HUNTER@localhost/db
        redis://:HUN@TER@localhost
        jdbc:oracle:thin:bob/HUNTER@localhost
        jdbc:sqlserver://localhost;user=bob;password={HUN;TER}
        https://localhost/?a=1&api_key=HUNTER
        Module required username="bob" password="HUN TER"
        {"user": "bob", "password": "HUNTER"}
        """.lines().forEach(value -> {
            assertThat(Secrets.isSecret("any", value)).as(value).isTrue();
            assertHidden("SET any=" + value);
        });
    }

    @Test
    void aStatementLosesItsSecretsHoweverTheyAreWritten() {
        """
        CREATE TABLE t OPTIONS (password'HUN''TER')
        CREATE TABLE t OPTIONS (password = 'HUN' 'TER')
        CREATE TABLE t OPTIONS (password r'HUNTER')
        CREATE TABLE t OPTIONS (password 'HUN\\'TER')
        CREATE TABLE t OPTIONS (password ' HUNTER')
        CREATE TABLE t OPTIONS (password 'HUNTER
        SELECT * FROM t WITH (token 'HUNTER')
        SELECT * FROM read_csv('a', apiKey => 'HUNTER')
        EXECUTE IMMEDIATE 'CREATE TABLE t OPTIONS (password \\'HUNTER\\')'
        EXECUTE IMMEDIATE 'CREATE TABLE t OPTIONS (''password'' ''HUNTER'')'
        """.lines().forEach(SecretsTest::assertHidden);
        assertThat(Secrets.hide("CREATE TABLE t OPTIONS (a 'b', passwd 1234, url 'x://me:pw@host')"))
                .isEqualTo(
                        "CREATE TABLE t OPTIONS (a 'b', passwd #, url 'x://me:#@host')".replace("#", Secrets.HIDDEN));
    }

    @Test
    void otherTextStays() {
        """
        SELECT token, password FROM users WHERE token = 'a'
        SELECT * FROM a JOIN b ON a.token=b.token
        SELECT * FROM 'https://localhost:80/a@b'
        CREATE TABLE t (token STRING) OPTIONS (sep ',') PARTITIONED BY (token)
        SET spark.sql.ansi.enabled=false
        """.lines().forEach(text -> assertThat(Secrets.hide(text)).isEqualTo(text));
    }

    private static void assertHidden(String text) {
        assertThat(Secrets.hide(text)).contains(Secrets.HIDDEN).doesNotContain("HUN", "TER'", "TER@", "TER}", "TER\"");
    }
}
