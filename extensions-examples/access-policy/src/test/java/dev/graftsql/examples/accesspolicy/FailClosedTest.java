package dev.graftsql.examples.accesspolicy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.graftsql.testkit.TestPlatform;
import dev.graftsql.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailClosedTest {
    @TempDir
    Path folder;

    private TestPlatform start(String policy) throws IOException {
        Files.writeString(folder.resolve("policy.json"), policy);
        TestPlatform platform = Office.builder(folder).start();
        platform.install(TestPlatform.pluginUnderTest());
        return platform;
    }

    @Test
    void aUserCannotChangeWhatTheirFilterReads() throws IOException {
        try (TestPlatform platform = start("""
                {"rules": [{"table": "sales", "except": ["admin"], "filter": "shop IN (SELECT shop FROM hr.Mine)"}]}
                """)) {
            platform.session("admin").execute("""
                    CREATE TABLE sales AS SELECT * FROM VALUES 1, 2 AS t(shop);
                    CREATE DATABASE hr; USE hr; CREATE TABLE shops AS SELECT 'bob' AS who, 1 AS shop;
                    CREATE VIEW mine AS SELECT shop FROM shops WHERE who = current_user()
                    """);
            TestSession bob = platform.session("bob");
            for (String change : List.of(
                    "INSERT INTO hr.shops VALUES ('bob', 2)",
                    "CREATE OR REPLACE VIEW hr.mine AS SELECT 2 AS shop",
                    "DROP DATABASE hr CASCADE")) {
                bob.assertFails("INSUFFICIENT_PRIVILEGES", change);
            }
            bob.execute("CREATE TABLE hr.notes AS SELECT 1 AS n").assertRows("SELECT * FROM sales", "1");
        }
    }

    @Test
    void aRuleInACatalogThatIsMissingLocksNoOtherTable() throws IOException {
        try (TestPlatform platform = start("{\"rules\": [{\"table\": \"remote.db.people\", \"deny\": true}]}")) {
            platform.session("bob").execute("CREATE TABLE own AS SELECT 1 AS n").assertRows("SELECT * FROM own", "1");
        }
    }

    @Test
    void onlyAdminsGoOnWhileTheAuditLogCannotBeWrittenAndNoLineIsLost() throws IOException {
        try (TestPlatform platform = start("{\"rules\": []}")) {
            Path log = folder.resolve("home/audit.jsonl");
            Files.delete(log);
            Files.createDirectory(log);
            platform.session("bob").assertFails("INVALID_POLICY", "SELECT 1");
            platform.session("admin").assertRows("SELECT 1", "1");
            Files.delete(log);
            platform.session("bob").assertRows("SELECT 1", "1");
            assertEquals(
                    List.of("failed", "finished", "finished"),
                    Files.readAllLines(log).stream()
                            .map(line -> line.replaceAll(".*\"outcome\":\"(\\w+).*", "$1"))
                            .toList());
        }
    }
}
