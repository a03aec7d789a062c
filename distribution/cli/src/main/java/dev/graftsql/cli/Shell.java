package dev.graftsql.cli;

import dev.graftsql.GraftSession;
import dev.graftsql.QueryResult;
import dev.graftsql.ScriptStatement;
import dev.graftsql.SqlStatement;
import dev.graftsql.cli.shell.DotCommand;
import dev.graftsql.cli.shell.FittedTable;
import dev.graftsql.cli.shell.ProgressBar;
import dev.graftsql.cli.shell.SqlEditor;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.TextTable;
import dev.graftsql.storage.Location;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Reads statements at a terminal and runs them, until the user leaves. No error and no Ctrl-C ends it. */
final class Shell {
    private static final String HELP = """
            A statement may span lines, and runs when it ends in a semicolon.

              Tab             complete a keyword, function, table, column or path
              Up, Ctrl-R      recall and search earlier statements
              Ctrl-C          cancel the statement, or drop the text being typed
              .tables [DB]    list the tables and views
              .schema [NAME]  show how they are defined
              .read FILE      run a file of SQL
              .rows N         show up to N rows of a table
              .format FORMAT  print results as table, csv, tsv or json
              .exit, Ctrl-D   leave

            To look around:
              SHOW FUNCTIONS;  SHOW PLUGINS;  DESCRIBE FUNCTION round;
              SELECT * FROM parquet.`sales.parquet`;  SUMMARIZE sales;  EXPLAIN SELECT 1;
            """;

    private final GraftSession session;
    private final Terminal terminal;
    private final LineReader reader;
    private OutputFormat format;
    private int rowLimit = 40;
    private volatile @Nullable SqlStatement latest;
    private volatile boolean cancelled;

    Shell(GraftSession session, Terminal terminal, OutputFormat format, @Nullable Path home) {
        this.session = session;
        this.terminal = terminal;
        this.format = format;
        this.reader = SqlEditor.create(session, terminal, home);
    }

    /** Runs a shell on the terminal of this process. */
    static void open(GraftSession session, OutputFormat format, @Nullable Path home) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .graphemeCluster(false)
                .build()) {
            new Shell(session, terminal, format, home).run();
        }
    }

    void run() throws IOException {
        // While it reads a line, the editor handles the signal itself.
        terminal.handle(Terminal.Signal.INT, _ -> cancel());
        print("Graft. End a statement with a semicolon. Type .help for help, and .exit to leave.");
        while (true) {
            String text;
            try {
                text = reader.readLine("graft> ");
            } catch (UserInterruptException _) {
                continue;
            } catch (EndOfFileException _) {
                return;
            }
            DotCommand command = DotCommand.of(text).orElse(null);
            cancelled = false;
            if (command == null) {
                runScript(text);
            } else if (command.name().equals("exit") || command.name().equals("quit")) {
                return;
            } else {
                try {
                    obey(command.name(), command.argument());
                } catch (RuntimeException e) {
                    print(ErrorReport.of(e));
                }
            }
        }
    }

    private void cancel() {
        cancelled = true;
        SqlStatement statement = latest;
        if (statement != null) {
            statement.cancel();
        }
    }

    private void obey(String command, String argument) throws IOException {
        CatalogListing catalog = new CatalogListing(session, this::print, () -> cancelled);
        switch (command) {
            case "tables" -> catalog.tables(argument);
            case "schema" -> catalog.schema(argument);
            case "read" -> read(argument);
            case "help" -> print(HELP);
            case "rows" -> {
                if (argument.matches("[1-9][0-9]{0,5}")) {
                    rowLimit = Integer.parseInt(argument);
                } else {
                    print(".rows takes a number from 1 to 999999.");
                }
            }
            case "format" ->
                OutputFormat.named(argument.toLowerCase(Locale.ROOT))
                        .ifPresentOrElse(
                                named -> format = named, () -> print(".format takes table, csv, tsv or json."));
            default -> print("There is no command ." + TextTable.escape(command) + ". Type .help for the list.");
        }
    }

    /** Quotes around the path are allowed, and not needed. */
    private void read(String argument) throws IOException {
        String path = argument.matches("(['\"]).*\\1")
                ? argument.substring(1, argument.length() - 1).replaceAll("\\\\([\\\\'\"])", "$1")
                : argument;
        if (path.isEmpty()) {
            print(".read takes a file of SQL.");
        } else {
            runScript(ScriptText.read(
                    path, () -> Files.readAllBytes(Location.parse(path).toPath())));
        }
    }

    private void runScript(String script) throws IOException {
        for (ScriptStatement statement : session.split(script)) {
            try {
                runStatement(statement.text());
            } catch (GraftException e) {
                print(e.condition().equals("QUERY_CANCELLED") ? "Cancelled." : ErrorReport.of(e, script, statement));
                return;
            } catch (RuntimeException e) {
                print(ErrorReport.of(e));
                return;
            }
        }
    }

    private void runStatement(String text) throws IOException {
        long start = System.nanoTime();
        SqlStatement statement = session.prepare(text);
        latest = statement;
        if (cancelled) {
            statement.cancel();
        }
        try (Writer out = ProgressBar.start(terminal, statement::progress);
                QueryResult result = statement.execute()) {
            String outcome = show(text, result, out);
            for (String warning : result.warnings()) {
                out.write("Warning: " + TextTable.escape(warning) + "\n");
            }
            out.write(String.format(Locale.ROOT, "%s in %.3f s\n", outcome, (System.nanoTime() - start) / 1e9));
        }
    }

    /** Writes the rows, and returns the words that sum them up. */
    private String show(String text, QueryResult result, Writer out) throws IOException {
        if (!result.hasRows()) {
            return result.updateCount() > 0 ? "Wrote " + FittedTable.count(result.updateCount(), "row") : "Done";
        }
        if (format != OutputFormat.TABLE) {
            format.write(result, out);
            return "Done";
        }
        if (SqlCommand.isReport(session, text, result.schema())) {
            SqlCommand.writeReport(result, out);
            return "Done";
        }
        FittedTable table = FittedTable.read(result, rowLimit, terminal.getColumns());
        table.write(out);
        return table.summary();
    }

    private void print(String text) {
        terminal.writer().println(text);
        terminal.flush();
    }
}
