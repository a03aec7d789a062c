package dev.graftsql.cli;

import dev.graftsql.internal.GraftRuntime;
import dev.graftsql.internal.base.TextTable;
import java.io.IOException;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Runs a subcommand. The exit status is 0, 1 for a failed statement, or 2 for a wrong call. */
public final class Main {
    static final int SUCCESS = 0;
    static final int FAILURE = 1;
    static final int WRONG_CALL = 2;

    private Main() {}

    /** Runs the command and ends the process. */
    public static void main(String[] arguments) {
        // Reading the command line takes as long as starting the framework, so the two overlap.
        if (arguments.length > 0 && startsPlatform(arguments)) {
            GraftRuntime.find().prepare();
        }
        // No option has one of these types, and picocli would load them all.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.exit(run(Terminal.ofProcess(), arguments));
    }

    private static boolean startsPlatform(String[] arguments) {
        return switch (arguments[0]) {
            case "sql", "run" -> true;
            case "server" -> arguments.length == 1 || !arguments[1].equals("user");
            default -> false;
        };
    }

    static int run(Terminal terminal, String... arguments) {
        try {
            int status = dispatch(terminal, commandLine().parseArgs(arguments));
            terminal.out().flush();
            return status;
        } catch (ParameterException e) {
            terminal.err().println(TextTable.escape(String.valueOf(e.getMessage())));
            terminal.err().println("See " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help.");
            return WRONG_CALL;
        } catch (IOException e) {
            terminal.err().println("[CANNOT_WRITE_OUTPUT] Standard output takes no more: " + e.getMessage());
            return FAILURE;
        } catch (RuntimeException e) {
            terminal.err().println(ErrorReport.of(e));
            return FAILURE;
        }
    }

    private static CommandLine commandLine() {
        CommandSpec graft = ShellCommand.spec()
                .addOption(OptionSpec.builder("--version")
                        .versionHelp(true)
                        .description("Print the version.")
                        .build())
                .addSubcommand("sql", SqlCommand.spec())
                .addSubcommand("plugin", PluginCommand.spec())
                .addSubcommand("server", ServerCommand.serverSpec())
                .addSubcommand("run", ServerCommand.runSpec())
                .addSubcommand("desktop", DesktopCommand.spec());
        return new CommandLine(graft).setExpandAtFiles(false).setPosixClusteredShortOptionsAllowed(false);
    }

    private static int dispatch(Terminal terminal, ParseResult parsed) throws IOException {
        CommandLine command = parsed.commandSpec().commandLine();
        if (parsed.isUsageHelpRequested()) {
            terminal.out().write(command.getUsageMessage(Ansi.OFF));
            return SUCCESS;
        }
        if (parsed.isVersionHelpRequested()) {
            String version =
                    Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
            terminal.out().write("Graft " + version + "\n");
            return SUCCESS;
        }
        if (parsed.hasSubcommand()) {
            if (!parsed.matchedOptions().isEmpty()) {
                throw Subcommand.wrongCall(
                        parsed,
                        "Put " + parsed.matchedOptions().getFirst().longestName() + " after the command's name.");
            }
            return dispatch(terminal, parsed.subcommand());
        }
        if (command.getCommandSpec().userObject() instanceof Subcommand subcommand) {
            return subcommand.run(terminal, parsed);
        }
        throw new ParameterException(
                command,
                "Name a command: " + String.join(", ", command.getSubcommands().keySet()) + ".");
    }
}
