package dev.graftsql.cli;

import dev.graftsql.GraftSession;
import dev.graftsql.QueryResult;
import dev.graftsql.Row;
import dev.graftsql.ScriptStatement;
import dev.graftsql.SqlToken;
import dev.graftsql.error.GraftException;
import dev.graftsql.internal.base.TextTable;
import dev.graftsql.type.AtomicType;
import dev.graftsql.type.StructType;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code graft sql}: runs a script's statements in order, and stops at the first that fails. */
final class SqlCommand {

    private SqlCommand() {}

    static CommandSpec spec() {
        return declare(Subcommand.spec(
                "sql",
                "Run statements, separated by semicolons, until one fails. Without -e or -f they come from standard input.",
                SqlCommand::run));
    }

    static CommandSpec declare(CommandSpec spec) {
        return SessionOptions.declare(
                spec.addOption(Subcommand.option("-e", "SQL", "Run this text.").build())
                        .addOption(Subcommand.option("-f", "FILE", "Run this UTF-8 file.")
                                .build())
                        .addOption(OutputFormat.option()));
    }

    static int run(Terminal terminal, ParseResult options) throws IOException {
        OutputFormat format = OutputFormat.of(options);
        SessionOptions sessionOptions = SessionOptions.of(options, terminal.environment());
        String script = script(options, terminal.in());
        GraftSession session = sessionOptions.open();
        try {
            for (ScriptStatement statement : session.split(script)) {
                try {
                    runStatement(session, statement.text(), format, terminal);
                } catch (GraftException e) {
                    terminal.err().println(ErrorReport.of(e, script, statement));
                    return Main.FAILURE;
                }
            }
            return Main.SUCCESS;
        } finally {
            session.closePlatform();
        }
    }

    static void runStatement(GraftSession session, String text, OutputFormat format, Terminal terminal)
            throws IOException {
        try (QueryResult result = session.prepare(text).execute()) {
            if (result.hasRows()) {
                try {
                    if (format == OutputFormat.TABLE && isReport(session, text, result.schema())) {
                        writeReport(result, terminal.out());
                    } else {
                        format.write(result, terminal.out());
                    }
                } finally {
                    terminal.out().flush();
                }
            }
            result.warnings().forEach(warning -> terminal.err().println("Warning: " + TextTable.escape(warning)));
        }
    }

    /** EXPLAIN and SHOW CREATE TABLE give one text of many lines, which nobody could read in a table's cell. */
    static boolean isReport(GraftSession session, String text, StructType schema) {
        if (!schema.types().equals(List.of(AtomicType.STRING))) {
            return false;
        }
        String opening = session.tokenize(text).stream()
                .filter(token -> token.kind() != SqlToken.Kind.COMMENT)
                .limit(2)
                .map(token -> text.substring(token.start(), token.end()).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining(" "));
        return opening.startsWith("EXPLAIN ") || opening.equals("SHOW CREATE");
    }

    static void writeReport(QueryResult result, Writer out) throws IOException {
        for (Row row : result.collect()) {
            for (String line : String.valueOf(row.get(0)).lines().toList()) {
                out.write(TextTable.escape(line) + "\n");
            }
        }
    }

    private static String script(ParseResult options, InputStream in) {
        if (options.hasMatchedOption("-e")) {
            if (options.hasMatchedOption("-f")) {
                throw Subcommand.wrongCall(options, "Give -e or -f, not both.");
            }
            return options.matchedOptionValue("-e", "");
        }
        boolean fromFile = options.hasMatchedOption("-f");
        String source = options.matchedOptionValue("-f", "on standard input");
        try {
            return ScriptText.read(source, () -> fromFile ? Files.readAllBytes(Path.of(source)) : in.readAllBytes());
        } catch (GraftException e) {
            throw Subcommand.wrongCall(options, ErrorReport.of(e));
        }
    }
}
