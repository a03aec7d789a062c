package dev.graftsql.cli;

import dev.graftsql.GraftSession;
import dev.graftsql.PluginControl;
import dev.graftsql.internal.GraftRuntime;
import dev.graftsql.internal.base.TextTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code graft plugin}: the plugin statements, run in a session so that {@code graft.admins} applies. */
final class PluginCommand {
    private PluginCommand() {}

    static CommandSpec spec() {
        return Subcommand.spec("plugin", "List, install and uninstall a home's plugins, or start a new one.")
                .addSubcommand(
                        "list",
                        SessionOptions.declare(Subcommand.spec("list", "List the plugins.", PluginCommand::list)
                                .addOption(OutputFormat.option())))
                .addSubcommand(
                        "install",
                        SessionOptions.declare(Subcommand.spec(
                                        "install",
                                        "Install a plugin, or replace the one of the same id.",
                                        PluginCommand::install))
                                .addPositional(operand("JAR", "The plugin's file.")))
                .addSubcommand(
                        "uninstall",
                        SessionOptions.declare(
                                        Subcommand.spec("uninstall", "Remove a plugin.", PluginCommand::uninstall))
                                .addPositional(operand("ID", "The plugin's id, as the list shows it.")))
                .addSubcommand(
                        "new",
                        Subcommand.spec(
                                        "new",
                                        "Write a Maven project for a plugin, with one extension and its test.",
                                        PluginCommand::create)
                                .addOption(Subcommand.option("--kind", "KIND", "osgi (the default) or pf4j.")
                                        .build())
                                .addOption(Subcommand.option(
                                                "--template",
                                                "NAME",
                                                "rule (the default), function, connector or policy.")
                                        .build())
                                .addOption(Subcommand.option(
                                                "--home", "DIR", "The home to name in the command that installs it.")
                                        .build())
                                .addPositional(
                                        operand("DIR", "A new or empty folder, whose name becomes the plugin's id.")));
    }

    private static PositionalParamSpec operand(String label, String description) {
        return PositionalParamSpec.builder()
                .index("0")
                .arity("1")
                .required(true)
                .type(String.class)
                .paramLabel(label)
                .description(description)
                .build();
    }

    private static int list(Terminal terminal, ParseResult options) throws IOException {
        OutputFormat format = OutputFormat.of(options);
        GraftSession session =
                SessionOptions.of(options, terminal.environment()).open();
        try {
            SqlCommand.runStatement(session, "SHOW PLUGINS", format, terminal);
            return Main.SUCCESS;
        } finally {
            session.closePlatform();
        }
    }

    private static int install(Terminal terminal, ParseResult options) {
        return change(terminal, options, "Installed", (plugins, jar) -> plugins.install(Path.of(jar)));
    }

    private static int uninstall(Terminal terminal, ParseResult options) {
        return change(terminal, options, "Uninstalled", PluginControl::uninstall);
    }

    private static int create(Terminal terminal, ParseResult options) {
        String kind = choice(options, "--kind", List.of("osgi", "pf4j"));
        String template = choice(options, "--template", List.of("rule", "function", "connector", "policy"));
        String home = options.hasMatchedOption("--home")
                ? "--home "
                        + shellWord(String.valueOf(SessionOptions.of(options, terminal.environment())
                                .home())) + " "
                : "";
        String folder = options.matchedPositionalValue(0, "");
        Path jar = GraftRuntime.find().newPluginProject(Path.of(folder), kind, template);
        terminal.err()
                .println("Wrote " + TextTable.escape(folder)
                        + ". Build it there with 'mvn verify', on a JDK 25. Then, from here:");
        terminal.err().println(TextTable.escape("  graft plugin install " + home + shellWord(jar.toString())));
        return Main.SUCCESS;
    }

    /** The first choice is the default. */
    private static String choice(ParseResult options, String option, List<String> choices) {
        String chosen = options.matchedOptionValue(option, choices.getFirst());
        if (!choices.contains(chosen)) {
            throw Subcommand.wrongCall(
                    options,
                    option + " is " + String.join(", ", choices.subList(0, choices.size() - 1)) + " or "
                            + choices.getLast() + ", not '" + chosen + "'.");
        }
        return chosen;
    }

    private static String shellWord(String text) {
        return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\"'\"'") + "'";
    }

    private static int change(
            Terminal terminal, ParseResult options, String done, BiConsumer<PluginControl, String> change) {
        String operand = options.matchedPositionalValue(0, "");
        GraftSession session =
                SessionOptions.of(options, terminal.environment()).open();
        try {
            change.accept(session.plugins(), operand);
            terminal.err().println(done + " " + TextTable.escape(operand) + ".");
            return Main.SUCCESS;
        } finally {
            session.closePlatform();
        }
    }
}
