package dev.graftsql.engine.session;

import dev.graftsql.engine.catalog.Variable;
import dev.graftsql.engine.session.setting.Declarations;
import dev.graftsql.engine.session.setting.SessionSettings;
import dev.graftsql.engine.session.setting.StatementSettings;
import dev.graftsql.error.GraftException;
import dev.graftsql.plan.Command;
import dev.graftsql.policy.Access;
import dev.graftsql.setting.Secrets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SET and RESET. */
final class SettingCommands {
    private static final String UNDEFINED = "<undefined>";

    private final SessionSettings session;
    private final StatementSettings settings;
    private final Declarations declarations;
    private final Map<String, Variable> variables;

    SettingCommands(StatementContext context) {
        this.session = context.session.settings;
        this.settings = context.settings();
        this.declarations = settings.declarations();
        this.variables = context.session.catalog.variables();
    }

    Command set(String key, String value) {
        return new SessionCommand("Set", access(Access.Action.USE, key), SessionCommand.texts("key", "value"), _ -> {
            if (Variable.key(List.of(key.split("\\.", -1)))
                    .filter(variables::containsKey)
                    .isPresent()) {
                throw new GraftException(
                        "UNSUPPORTED_FEATURE.SET_VARIABLE_USING_SET", key + " is a variable: write SET VAR.");
            }
            session.set(key, value, declarations);
            return List.of(SessionCommand.textRow(key, declarations.isSecret(key, value) ? Secrets.HIDDEN : value));
        });
    }

    Command reset(@Nullable String key) {
        return SessionCommand.of("Reset", access(Access.Action.USE, key), _ -> {
            if (key == null) {
                session.resetAll();
            } else {
                session.reset(key, declarations);
            }
        });
    }

    Command show(String key) {
        return new SessionCommand(
                "ShowSetting",
                access(Access.Action.DESCRIBE, key),
                SessionCommand.texts("key", "value"),
                _ -> List.of(row(key)));
    }

    Command showAll() {
        return new SessionCommand(
                "ShowSettings",
                access(Access.Action.DESCRIBE, null),
                SessionCommand.texts("key", "value"),
                _ -> settings.explicit().keySet().stream()
                        .sorted()
                        .map(this::row)
                        .toList());
    }

    Command showDeclared() {
        return new SessionCommand(
                "ShowSettings",
                access(Access.Action.DESCRIBE, null),
                SessionCommand.texts("key", "value", "meaning"),
                _ -> declarations.all().stream()
                        .map(setting -> SessionCommand.textRow(setting.key(), shown(setting.key()), setting.help()))
                        .toList());
    }

    private List<@Nullable Object> row(String key) {
        return SessionCommand.textRow(key, shown(key));
    }

    private String shown(String key) {
        return settings.shown(key).orElse(UNDEFINED);
    }

    private static Access access(Access.Action action, @Nullable String key) {
        return new Access(action, Access.Target.SETTING, key == null ? List.of() : List.of(key));
    }
}
