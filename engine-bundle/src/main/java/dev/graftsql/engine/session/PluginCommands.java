package dev.graftsql.engine.session;

import dev.graftsql.engine.format.file.FilePaths;
import dev.graftsql.error.GraftException;
import dev.graftsql.expression.Attribute;
import dev.graftsql.internal.PluginAdmin;
import dev.graftsql.internal.PluginInfo;
import dev.graftsql.plan.Command;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SHOW PLUGINS, INSTALL PLUGIN and UNINSTALL PLUGIN. No policy is asked about them: graft.admins decides. */
final class PluginCommands {
    private final StatementContext context;
    private final PluginAdmin plugins;

    PluginCommands(StatementContext context) {
        this.context = context;
        this.plugins = context.session.shared.startup.plugins();
    }

    Command show() {
        List<Attribute> columns = SessionCommand.texts("id", "version", "kind", "state", "provides", "error");
        return new SessionCommand("ShowPlugins", SessionCommands.DESCRIBE_SESSION, columns, _ -> {
            if (!context.session.isAdmin()) {
                context.checkRequiredPlugins();
            }
            Map<String, String> notes = context.session.isAdmin() ? PolicyNotes.byPlugin(context) : Map.of();
            return plugins.list().stream().map(plugin -> row(plugin, notes)).toList();
        });
    }

    Command install(String path) {
        return change(
                "InstallPlugin",
                new Access(Access.Action.CREATE, Access.Target.PLUGIN_OBJECT, List.of(), path),
                () -> plugins.install(FilePaths.of(path)));
    }

    Command uninstall(String id) {
        return change(
                "UninstallPlugin",
                new Access(Access.Action.DROP, Access.Target.PLUGIN_OBJECT, List.of(id)),
                () -> plugins.uninstall(id));
    }

    private Command change(String name, Access access, Runnable change) {
        return SessionCommand.of(name, access, _ -> {
            if (!context.session.isAdmin()) {
                throw new GraftException(
                        "INSUFFICIENT_PRIVILEGES", "Only the users in graft.admins may change plugins.");
            }
            change.run();
        });
    }

    private static List<@Nullable Object> row(PluginInfo plugin, Map<String, String> notes) {
        String error = Stream.of(plugin.lastError(), plugin.state().equals("active") ? notes.get(plugin.id()) : null)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return SessionCommand.textRow(
                plugin.id(),
                plugin.version(),
                plugin.kind(),
                plugin.state(),
                String.join(", ", plugin.provides()),
                error.isEmpty() ? null : Secrets.hide(error));
    }
}
