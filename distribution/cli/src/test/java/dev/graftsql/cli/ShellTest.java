package dev.graftsql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.graftsql.GraftSession;
import dev.graftsql.internal.base.TextTable;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    private static final String CONTROL_C = "\u0003";
    private static final String UP = "\u001bOA";

    private static GraftSession session;

    @BeforeAll
    static void start() {
        session = GraftSession.builder().create();
        session.sql("CREATE DATABASE orchard");
        session.sql("CREATE TABLE orchard.harvests AS SELECT 42 AS bushels, 'north' AS `field name`");
    }

    @AfterAll
    static void stop() {
        session.closePlatform();
    }

    @Test
    void aStatementRunsAtItsSemicolonAndKeepsItsText() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            assertThat(user.enter("SELECT length('a;\r!!\\\\  ') -- not here;\rAS n; -- here\r", "1 row in "))
                    .contains("...>", "|   n |", "| int |", "|   8 |")
                    .containsPattern("in \\d+\\.\\d{3} s");
        }
    }

    @Test
    void aScriptRunsAtItsEnd() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            assertThat(user.enter("BEGIN\rDECLARE n = 6;\rBEGIN SET n = n * 7; END;\rSELECT n;\rEND;\r", "1 row"))
                    .contains(" 42 |")
                    .doesNotContain("PARSE_SYNTAX_ERROR");
        }
    }

    @Test
    void anErrorShowsItsPlaceAndStopsOnlyWhatWasEnteredWithIt() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            assertThat(user.enter("SELECT missing; SELECT 1;\r", "[UNRESOLVED_COLUMN"))
                    .contains("^^^^^^^")
                    .doesNotContain("1 row");
            assertThat(user.enter("SELECT 6 * 7;\r", "1 row")).contains(" 42 |");
        }
    }

    @Test
    void aLongQueryShowsProgressAndControlCCancelsIt() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            user.type("SELECT max(id % 7) FROM range(1000000000000000); SELECT 1;\r");
            user.await("---]   0%");
            assertThat(user.enter(CONTROL_C, "Cancelled.")).doesNotContain("1 row");
            user.type("SELECT dropped");
            user.await("dropped");
            user.enter(CONTROL_C, "\n");
            assertThat(user.enter("SELECT 6 * 7;\r", "1 row")).contains(" 42 |");
        }
    }

    @Test
    void aTableFitsTheTerminalAndCountsWhatItHides() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            user.enter(".rows 4\r", "\n");
            String shown = user.enter(
                    "SELECT id, repeat('漢', 50) a, repeat(chr(27), 50) b, repeat('x', 50) c, repeat('y', 50) d, 1 e FROM range(100000);\r",
                    "100,000 rows (99,996 hidden), 6 columns (2 hidden)");
            assertThat(shown)
                    .contains("|      1 | 漢", "|      … | …", "|  99998 |", "|  99999 |", "\\u001b", "x… |")
                    .doesNotContain("|      2 |");
            assertThat(shown.lines().filter(line -> line.startsWith("|") || line.startsWith("+")))
                    .hasSizeGreaterThan(8)
                    .allMatch(line -> TextTable.width(line) == 60);
            assertThat(user.enter("SELECT * FROM range(4);\r", "4 rows in")).doesNotContain("…");
        }
    }

    @Test
    void tabCompletesKeywordsFunctionsTablesAndColumns() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            assertThat(user.enter(
                            "sele\tbit_len\t(h.`field name`) + 1 FROM orch\t.harv\t h WHERE h.bush\t = 42 AND fiel\t = 'north';\r",
                            "1 row"))
                    .contains(" 41 |");
        }
    }

    @Test
    void tabCompletesPaths(@TempDir Path folder) throws Exception {
        Path inner = Files.createDirectory(folder.resolve("Late crop"));
        Files.writeString(inner.resolve("Ada's.csv"), "bushels\n77\n");
        Files.writeString(inner.resolve("Count.sql"), "SELECT 88;");
        Files.writeString(folder.resolve(".hidden"), "");
        try (ShellUser user = new ShellUser(session, null)) {
            assertThat(user.enter("FROM '" + folder + "/\tA\t;\r", "1 row")).contains(" 77 |");
            assertThat(user.enter("FROM csv.`" + folder + "/La\tA\t;\r", "2 rows"))
                    .contains("| 77 ");
            assertThat(user.enter(".rea\t" + folder + "/Late c\tC\t\r", "1 row"))
                    .contains(" 88 |");
        }
    }

    @Test
    void readRunsAFileUntilAnErrorAndShowsItsLine(@TempDir Path folder) throws Exception {
        Path script = Files.writeString(
                folder.resolve("My script.sql"), "SELECT 6 * 7;\nSELECT missing;\nSELECT 'unreached'");
        try (ShellUser user = new ShellUser(session, null)) {
            assertThat(user.enter(".read '" + script + "';\r", "[UNRESOLVED_COLUMN"))
                    .contains(" 42 |", "line 2, column 8")
                    .doesNotContain("unreached");
            user.enter(".read " + folder.resolve("none.sql") + "\r", "[PATH_NOT_FOUND]");
            user.enter(".read " + folder + "\r", "[FAILED_READ_FILE]");
            user.enter(".read\r", ".read takes a file");
        }
    }

    @Test
    void tablesAndSchemaShowTheCatalog() throws Exception {
        try (GraftSession own = session.newSession();
                ShellUser user = new ShellUser(own, null)) {
            user.enter(".tables\r", "There are no tables.");
            own.sql("CREATE TEMPORARY VIEW ripe AS SELECT 1 AS `sugar level`");
            assertThat(user.enter(".tables orch\t\r", "harvests  table")).doesNotContain("ripe");
            assertThat(user.enter(".schema orchard.harv\t\r", "CREATE TABLE")).contains("bushels INT");
            own.sql("USE orchard");
            assertThat(user.enter(".tables\r", "ripe      temporary view")).contains("harvests  table");
            assertThat(user.enter(".schema\r", "--   `sugar level` INT")).contains("CREATE TABLE");
            user.enter(".tables nowhere\r", "[SCHEMA_NOT_FOUND]");
            user.enter(".schema nothing\r", "[TABLE_OR_VIEW_NOT_FOUND]");
            user.enter(".schema harvests AS SERDE\r", "[INVALID_IDENTIFIER]");
        }
    }

    @Test
    void typedTextIsColoured() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            user.enter("SELECT 'leaf';\r", "1 row");
            assertThat(user.withColours()).contains("\u001b[32m'").containsPattern("\u001b\\[(34;1|1;34)mSELECT");
        }
    }

    @Test
    void upRecallsEverythingButOnlyWhatHasNoSecretOutlivesTheShell(@TempDir Path home) throws Exception {
        try (ShellUser user = new ShellUser(session, home)) {
            user.enter("SELECT 6 *\r7 AS tokens;\r", "1 row");
            for (String unsaved : List.of(
                    "SET a.b = 1; SET my.password = pear; SELECT 'first';",
                    "SELECT 'second' WHERE 'https://ada:pear@host' > '';",
                    " SELECT 'third' WHERE 'pear' > '';")) {
                user.enter(unsaved + "\r", "string |");
                assertThat(user.enter(UP + "\r", "string |")).contains("pear");
            }
        }
        assertThat(home.resolve("shell-history.v1"))
                .content()
                .contains("tokens")
                .doesNotContain("pear");
        try (ShellUser user = new ShellUser(session, home)) {
            assertThat(user.enter(UP + "\r", "1 row")).contains(" 42 |");
        }
    }

    @Test
    void theHistoryOfTheReleasedShellIsRecalled(@TempDir Path home) throws Exception {
        try (FileSystem released = FileSystems.newFileSystem(Path.of(
                System.getProperty("graft.root"), "distribution/integration-tests/src/test/released/home-0.1.0.zip"))) {
            Files.copy(released.getPath("shell-history.v1"), home.resolve("shell-history.v1"));
        }
        try (ShellUser user = new ShellUser(session, home)) {
            assertThat(user.enter(UP + UP + "\r", "1 row")).contains(" 42 |");
        }
    }

    @Test
    void commandsNeedNoSemicolon() throws Exception {
        try (ShellUser user = new ShellUser(session, null)) {
            assertThat(user.enter("help\r", "To look around")).contains(".rows N");
            user.enter(".rows many\r", ".rows takes a number");
            user.enter(".mode\r", "There is no command .mode");
            user.enter(".format json\r", "\n");
            assertThat(user.enter("SELECT 1 AS n;\r", "Done in")).contains("{\"n\":1}");
        }
    }
}
